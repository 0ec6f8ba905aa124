"""Finding other ways to write a matrix, in which the laws give a better bound on it."""

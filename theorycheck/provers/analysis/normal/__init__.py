"""The normal form of a scalar: a rational function of independent atoms."""

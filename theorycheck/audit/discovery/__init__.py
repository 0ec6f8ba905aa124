"""Finding the files that define claims by reading them, so that no other file is ever run."""

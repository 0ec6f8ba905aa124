"""Immutable, shape-checked expressions. What each operation means is in `operations/`."""

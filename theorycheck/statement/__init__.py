"""Immutable, shape-checked expressions, the claims made of them, and their typesetting."""

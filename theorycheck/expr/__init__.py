"""Immutable, shape-checked expressions, and their typesetting."""

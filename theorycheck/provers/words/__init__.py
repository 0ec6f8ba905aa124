"""Proofs about words in matrices: by rewriting, and by sums of squares."""

from .determinants import by_determinants, by_invertibility
from .prover import by_equations, by_nearest_squares, prove

__all__ = ["by_determinants", "by_equations", "by_invertibility", "by_nearest_squares", "prove"]

"""Proofs about words in matrices: by rewriting, and by sums of squares."""

from .prover import by_equations, prove

__all__ = ["by_equations", "prove"]

"""Proofs by algebra, for all sizes and values. SymPy loads only when a proof is attempted."""

from .attempts import Attempt
from .prover import prove

__all__ = ["Attempt", "prove"]

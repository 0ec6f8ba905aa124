"""Real analysis: scalars with exponentials, logarithms, powers, sines and cosines."""

from .prover import at_once, prove

__all__ = ["at_once", "prove"]

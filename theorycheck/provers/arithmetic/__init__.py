"""Real arithmetic: comparisons of rational functions, whose atoms may be any real terms."""

from .prover import at_once, prove

__all__ = ["at_once", "prove"]

"""Claims about unknown functions, sets and operators, as sums of interpolation inequalities."""

from .prover import prove
from .writing_out import by_writing_out

__all__ = ["by_writing_out", "prove"]

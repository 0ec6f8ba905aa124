"""What solving an inner problem gives."""

from __future__ import annotations

from dataclasses import dataclass

from ....expr.nodes import Expr
from ....operations.logic import TRUE


@dataclass(frozen=True)
class Optimum:
    """The infimum is `value` where the truth value `finite` is 1, and is -∞ elsewhere.

    `inhabited` is the truth of the set having a point, or None if that is not known. With
    multipliers in them, `value` is a bound from below wherever `finite` is 1. Without
    them, `reached` is the truth of a finite infimum being a minimum, if the set is closed.
    """

    value: Expr
    finite: Expr = TRUE
    inhabited: Expr | None = TRUE
    reached: Expr = TRUE

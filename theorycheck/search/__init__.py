"""Looking for counterexamples in floats, and handing the suspects to exact arithmetic."""

from .budgets import PROBE, SHARES, SPOT_CHECK, Budget
from .campaign import Memory
from .findings import search
from .sizes import listed

__all__ = ["PROBE", "SHARES", "SPOT_CHECK", "Budget", "Memory", "listed", "search"]

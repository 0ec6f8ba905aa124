"""Looking for counterexamples in floats, and handing the suspects to exact arithmetic."""

from .budgets import BUDGETS, FURTHER, SPOT_CHECK, Budget
from .findings import search

__all__ = ["BUDGETS", "FURTHER", "SPOT_CHECK", "Budget", "search"]

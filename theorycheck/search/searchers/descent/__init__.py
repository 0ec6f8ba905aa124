"""Quasi-Newton descent on the margin, from many starts.

BFGS copes with the kinks of norms and eigenvalues, and gains the many digits needed to break a
constant that is wrong by 0.01%. Each lane of the machine carries one run, and takes the next start
as soon as that run has no more to give.
"""

from .descending import descend, step_cost
from .subspaces import free_subspaces, tied_subspaces
from .symmetries import Symmetries

__all__ = ["Symmetries", "descend", "free_subspaces", "step_cost", "tied_subspaces"]

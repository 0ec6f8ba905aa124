"""Closed forms for the least value of a linear, quadratic or concave function over a simple set."""

from .optimum import Optimum
from .polytopes import at_vertices
from .quadratic import on_a_space, on_a_sphere, on_an_interval
from .spectral import linear, of_low_rank

CLOSED_FORMS = (at_vertices, linear, on_a_space, on_a_sphere, on_an_interval, of_low_rank)

__all__ = ["CLOSED_FORMS", "Optimum"]

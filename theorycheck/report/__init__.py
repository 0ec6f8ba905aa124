"""Showing results: as Markdown pages with figures, in a terminal and in a notebook."""

from . import terminal
from .claims import notebook
from .files import render

__all__ = ["notebook", "render", "terminal"]

"""Showing results: as Markdown pages with figures, in a terminal and in a notebook."""

from . import terminal
from .files import render
from .pages.claims import notebook

__all__ = ["notebook", "render", "terminal"]

"""Float evaluation of expressions at many points at once, on a few fixed compiled kernels."""

from .layout import Floats, Layout
from .program import Program

__all__ = ["Floats", "Layout", "Program"]

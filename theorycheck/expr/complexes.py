"""Exact complex numbers, as a witness gives them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from .numbers import as_float, as_text, from_text


@dataclass(frozen=True)
class ComplexFraction:
    """A complex number whose parts are fractions."""

    real: Fraction
    imag: Fraction

    def __complex__(self) -> complex:
        return complex(as_float(self.real), as_float(self.imag))


Entry = Fraction | ComplexFraction


def entry_text(value: Entry) -> str:
    """`-97/100`, or `1/2-3/4j`."""
    if isinstance(value, ComplexFraction):
        return f"{as_text(value.real)}{'+' * (value.imag >= 0)}{as_text(value.imag)}j"
    return as_text(value)


def entry_from_text(text: str) -> Entry:
    """The inverse of `entry_text`."""
    if parts := re.fullmatch(r"(-?[\d/]+)(?:\+|(?=-))(-?[\d/]+)j", text):
        return ComplexFraction(*map(from_text, parts.groups()))
    return from_text(text)

"""Formulas in plain text and LaTeX at once, so that the two agree, and the usual notations."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from .nodes import Expr
from .numbers import format_number, radicand
from .sizes import Size
from .symbols import symbol


class Binding(IntEnum):
    """How tightly a formula holds together, which decides whether it needs parentheses."""

    SUM = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


@dataclass(frozen=True)
class Formula:
    """An expression in both notations. A sum has `terms`: its LaTeX, cut before each sign."""

    text: str
    tex: str
    binding: Binding = Binding.ATOM
    terms: tuple[str, ...] = ()

    def bound(self, binding: Binding) -> Formula:
        """The formula, in parentheses if it binds less tightly than `binding`."""
        if self.binding >= binding:
            return self
        return Formula(f"({self.text})", rf"\left({self.tex}\right)")


def number_formula(value: Fraction) -> Formula:
    """An exact number."""
    if square := radicand(value):
        root = filled("√(#1)", r"\sqrt{#1}", number_formula(square))
        return root if value > 0 else Formula(f"-{root.text}", f"-{root.tex}", Binding.SUM)
    text = format_number(value)
    tex = re.sub(r"e(-?\d+)$", r" \\cdot 10^{\1}", text).removeprefix(r"1 \cdot ")
    tex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", tex)
    binding = Binding.ATOM if tex == text else Binding.PRODUCT
    return Formula(text, tex, Binding.SUM if value < 0 else binding)


def size_formula(size: Size) -> Formula:
    """A size."""
    text = str(size)
    tex = re.sub(r"[^\W\d][\w'*]*", lambda name: symbol(name[0]), text)
    simple = text.isdigit() or text.isidentifier()
    return Formula(text, tex, Binding.ATOM if simple else Binding.SUM)


def name_formula(name: str) -> Formula:
    """A user's name."""
    return filled(name, symbol(name))


def filled(text: str, tex: str, *args: Formula) -> Formula:
    """Templates in which `#1`, `#2`, ... stand for `args`."""
    # A name with a superscript of its own needs parentheses under another.
    binding = Binding.POWER if "^" in tex else Binding.ATOM
    return Formula(
        re.sub(r"#(\d)", lambda slot: args[int(slot[1]) - 1].text, text),
        re.sub(r"#(\d)", lambda slot: args[int(slot[1]) - 1].tex, tex),
        binding,
    )


def template(text: str, tex: str) -> Callable[..., Formula]:
    """The notation given by templates, as for `filled`."""
    return lambda node, *args: filled(text, tex, *args)


def function(text: str, tex: str) -> Callable[..., Formula]:
    """The notation f(a, b)."""

    def rule(node: Expr, *args: Formula) -> Formula:
        texts, texs = ", ".join(a.text for a in args), ", ".join(a.tex for a in args)
        return Formula(f"{text}({texts})", rf"{tex}\left({texs}\right)")

    return rule


def raised(base: Formula, text: str, tex: str) -> Formula:
    """`base` with a superscript."""
    base = base.bound(Binding.ATOM)
    return Formula(base.text + text, f"{base.tex}^{{{tex}}}", Binding.POWER)

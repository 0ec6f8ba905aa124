"""Formulas in plain text and LaTeX at once, so that the two agree, and the usual notations."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import reduce
from operator import mul

from .indices import free_indices
from .nodes import Expr
from .numbers import format_number, radicand
from .operands import size_of
from .sizes import ONE, Compound, Dim, Index, Size, least_of
from .symbols import symbol

_LETTERS = re.compile(r"\\?[a-zA-Z]+")


class Binding(IntEnum):
    """How tightly a formula holds together, which decides whether it needs parentheses."""

    LOGIC = 0
    RELATION = 1
    SUM = 2
    SIGNED = 3
    """A product after a minus sign, which may take more factors to its right."""
    OPERATOR = 4
    """A sum over an index, which takes in any factor to its right."""
    PRODUCT = 5
    POWER = 6
    ATOM = 7


@dataclass(frozen=True)
class Formula:
    """An expression in both notations. A sum has `terms`: its LaTeX, cut before each sign."""

    text: str
    tex: str
    binding: Binding = Binding.ATOM
    terms: tuple[str, ...] = ()
    head: str = ""
    """The start of its LaTeX, if a subscript belongs there and not at the end."""
    defines: Mapping[str, str] = field(default_factory=dict)
    """The definitions that its notation needs, each with the symbol that it defines."""

    def bound(self, binding: Binding) -> Formula:
        """The formula, in parentheses if it binds less tightly than `binding`."""
        if self.binding >= binding:
            return self
        # An index counts from 0 in one form and from 1 in the other, so either may be a letter.
        text = self.text if _LETTERS.fullmatch(self.text) else f"({self.text})"
        tex = self.tex if _LETTERS.fullmatch(self.tex) else rf"\left({self.tex}\right)"
        return Formula(text, tex)


SIGNS = {
    "<=": Formula("≤", r"\le"),
    "<": Formula("<", r"\lt"),
    "=": Formula("=", "="),
    "loewner": Formula("⪯", r"\preceq"),
}


def joined(sign: Formula, parts: Sequence[Formula], binding: Binding) -> Formula:
    """Formulas with a sign between each and the next."""
    text, tex = (
        f" {sign.text} ".join(p.text for p in parts),
        f" {sign.tex} ".join(p.tex for p in parts),
    )
    return Formula(text, tex, binding)


def related(sign: Formula, sides: Sequence[Expr], formulas: Sequence[Formula]) -> Formula:
    """A relation. One between indices is shown between their places: s < t, not s - 1 < t - 1."""
    plain = joined(sign, formulas, Binding.RELATION)
    sizes = [size for side in sides if (size := size_of(side)) is not None]
    if len(sizes) < len(sides) or not any(map(free_indices, sides)):
        return plain
    placed = joined(sign, list(map(position_formula, sizes)), Binding.RELATION)
    return replace(plain, tex=min(plain.tex, placed.tex, key=len))


def number_formula(value: Fraction) -> Formula:
    """An exact number."""
    if square := radicand(value):
        root = filled("√(#1)", r"\sqrt{#1}", number_formula(square))
        return root if value > 0 else Formula(f"-{root.text}", f"-{root.tex}", Binding.SIGNED)
    text = format_number(value)
    tex = re.sub(r"e(-?\d+)$", r" \\cdot 10^{\1}", text).removeprefix(r"1 \cdot ")
    tex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", tex)
    binding = Binding.ATOM if tex == text else Binding.PRODUCT
    return Formula(text, tex, Binding.SIGNED if value < 0 else binding)


def size_formula(size: Size) -> Formula:
    """A size. In LaTeX an index counts from 1, so the value of `t` is shown as t - 1."""
    shown = _from_one(size)
    atomic = all(map(_is_one_symbol, (size, shown)))
    return Formula(str(size), shown.spelled(_dim_tex), Binding.ATOM if atomic else Binding.SUM)


def _is_one_symbol(size: Size) -> bool:
    if not size.terms:
        return size.offset >= 0
    dim = size.terms[0][0]
    return size == Size.of(dim) and not isinstance(dim, Compound)


def position_formula(position: Size) -> Formula:
    """A subscript: from 0 in text, as it is written, and from 1 in LaTeX."""
    return Formula(str(position), size_formula(position + ONE).tex)


def subscripted(base: Formula, *positions: Formula) -> Formula:
    """`base` with subscripts, in parentheses if they could be misread as part of it."""
    text, tex = (",".join(getattr(p, form) for p in positions) for form in ("text", "tex"))
    if base.head:
        tail = base.tex.removeprefix(base.head)
        return Formula(f"{base.text}[{text}]", f"{base.head}_{{{tex}}}{tail}", base.binding)
    whole = base.bound(Binding.ATOM)
    shown = whole.tex if whole is not base else rf"\left({base.tex}\right)"
    return Formula(f"{whole.text}[{text}]", f"{shown}_{{{tex}}}")


def marked(name: Formula, text: str, tex: str) -> Formula:
    """A name with a superscript that is part of it, such as a prime."""
    stem = f"{{{name.tex}}}" if "^" in name.tex else name.tex
    head = name.head if stem == name.tex else ""
    return Formula(name.text + text, f"{stem}^{{{tex}}}", Binding.POWER, head=head)


def _from_one(size: Size) -> Size:
    shifted = Size(size.offset)
    for dim, count in size.terms:
        term = Size.of(dim) - ONE if isinstance(dim, Index) else Size.of(dim)
        if isinstance(dim, Compound):
            parts = list(map(_from_one, dim.parts))
            term = least_of(*parts) if dim.function == "min" else reduce(mul, parts)
        shifted += term * count
    return shifted


def _dim_tex(dim: Dim) -> str:
    if not isinstance(dim, Compound):
        return symbol(dim.name)
    parts = [part.spelled(_dim_tex) for part in dim.parts]
    return rf"\min({', '.join(parts)})" if dim.function == "min" else " ".join(parts)


def name_formula(name: str) -> Formula:
    """A user's name."""
    return symbol_formula(name, symbol(name))


def symbol_formula(text: str, tex: str) -> Formula:
    """A symbol, which takes a subscript before its marks unless it has one already."""
    plain = re.fullmatch(r"((?:\\[a-zA-Z]+|[^\W_])(?:\{\w+\})?)(\^\{[^{}_]*\})?", tex)
    return replace(filled(text, tex), head=plain[1] if plain else "")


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


def as_subscript(formula: Formula) -> Formula:
    """A formula for a subscript, where LaTeX has braces but text needs parentheses."""
    return Formula(formula.bound(Binding.ATOM).text, formula.tex)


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


def spectrum_notation(text: str, tex: str) -> Callable[..., Formula]:
    """The notation λ(M), whose entries are λ_i(M)."""
    return lambda node, arg: replace(function(text, tex)(node, arg), head=tex)

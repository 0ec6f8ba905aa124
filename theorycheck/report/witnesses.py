"""A counterexample, typeset without rounding."""

from __future__ import annotations

from decimal import Decimal, localcontext
from fractions import Fraction

from ..expr.symbols import symbol
from ..results import Result, Witness
from . import markdown, wording
from .markdown import Dialect, text

# Past this many characters of entries, nobody checks a witness by eye.
_LONGEST_SHOWN = 400
# Browsers give up on a formula much longer than this.
_LONGEST_TYPESET = 4000
# About how many characters fit across a page.
_LINE = 90


def counterexample(result: Result, witness: Witness, math: Dialect) -> str:
    """The point, and the value of each side there."""
    link = f" to link {witness.link + 1}" if len(result.statement.conclusions) > 1 else ""
    sizes = [math.inline(f"{symbol(name)} = {size}") for name, size in witness.dims.items()]
    where = f" at {', '.join(sizes)}" if sizes else ""
    lead = f"**Counterexample**{link}{where}. "
    lead += "Its values are exact." if witness.values else "It has no variables."
    return markdown.blocks([lead, _values(witness, math), _sides(result, witness)])


def _values(witness: Witness, math: Dialect) -> str:
    rows = {name: [[v]] if isinstance(v, str) else v for name, v in witness.values.items()}
    formulas = {name: f"{symbol(name)} = {_value(v)}" for name, v in witness.values.items()}
    if sum(len(entry) for v in rows.values() for row in v for entry in row) <= _LONGEST_SHOWN:
        lines: list[list[str]] = []
        room = 0
        for name, formula in formulas.items():
            width = 8 + max((sum(len(entry) + 2 for entry in row) for row in rows[name]), default=0)
            if width > room:
                lines.append([])
                room = _LINE
            lines[-1].append(formula)
            room -= width
        return markdown.blocks(math.display(r", \quad ".join(line)) for line in lines)
    # GitHub typesets inline formulas inside a fold more reliably than displayed ones.
    parts = [
        math.inline(formula)
        if len(formula) <= _LONGEST_TYPESET
        else markdown.fenced("text", "\n".join([f"{name} =", *map("  ".join, rows[name])]))
        for name, formula in formulas.items()
    ]
    return markdown.folded("Show the values", markdown.blocks(parts))


def _sides(result: Result, witness: Witness) -> str:
    if not witness.lhs:
        return ""
    formula = "".join(result.statement.conclusions[witness.link : witness.link + 1])
    ordered = any(sign in formula for sign in (r" \le ", r" \lt "))
    norms = "" if ordered else "A side that is a matrix is shown by its spectral norm."
    row = [text(witness.lhs), text(witness.rhs), wording.margin(witness.margin)]
    header = ["Left side", "Right side", "Margin here"]
    return markdown.blocks([markdown.table(header, [row], right=range(3)), norms])


def _value(value: str | list[list[str]]) -> str:
    if isinstance(value, str):
        return _rational(value)
    rows = r" \cr ".join(" & ".join(map(_rational, row)) for row in value)
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def _rational(entry: str) -> str:
    """A decimal if a short one is exact, and otherwise the fraction."""
    value = Fraction(entry)
    with localcontext(prec=len(entry)):
        decimal = (Decimal(value.numerator) / value.denominator).normalize()
    if decimal != value:
        return str(value)
    if -5 <= decimal.adjusted() <= 5:
        return f"{decimal:f}"
    digits, _, exponent = f"{decimal:e}".partition("e")
    factor = {"1": "", "-1": "-"}.get(digits, rf"{digits} \cdot ")
    return f"{factor}10^{{{int(exponent)}}}"

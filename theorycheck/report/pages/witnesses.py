"""A counterexample, typeset. Its full values are always on the page."""

from __future__ import annotations

import re

from ...expr.symbols import symbol
from ...results import Distribution, Result, Witness
from .. import markdown, terminal, wording
from ..formulas import Dialect
from ..markdown import text

# Past this many characters of entries, nobody checks a witness by eye.
_LONGEST_SHOWN = 400
_MOST_IN_A_LINE, _LONGEST_IN_A_LINE = 8, 80
_NORMS = "A side that is a matrix is shown by its spectral norm, and a complex one by its modulus."


def counterexample(result: Result, witness: Witness, math: Dialect) -> str:
    """The point, and the value of each side there."""
    link = f" to link {witness.link + 1}" if len(result.statement.conclusions) > 1 else ""
    sizes = [math.inline(f"{symbol(name)} = {size}") for name, size in witness.dims.items()]
    sizes += [math.inline(f"{symbol(name)} = {at + 1}") for name, at in witness.indices.items()]
    lead = f"**Counterexample**{link}" + (f" at {', '.join(sizes)}. " if sizes else ". ")
    values = [*witness.values.values(), *(p for law in witness.laws for p in law.probabilities)]
    rows = [row for value in values for row in wording.rows(value, wording.number)]
    entries = "".join(entry for row in rows for entry in row)
    parts = [lead + (text(wording.exactness(witness)) if rows else "It has no variables.")]
    if len(entries) <= _LONGEST_SHOWN:
        formulas = (
            f"{symbol(name)} = {_tex(value)}".replace(r"= \approx", r"\approx")
            for name, value in wording.certain(witness).items()
        )
        parts.append(",&emsp; ".join(map(math.inline, formulas)))
        parts += [_law(law, math) for law in witness.laws]
    if len(entries) > _LONGEST_SHOWN or "≈" in entries:
        exact = markdown.fenced("text", terminal.values(witness, spell=str))
        parts.append(markdown.folded("Show the values in full", exact))
    return markdown.blocks([*parts, _sides(result, witness, math)])


def in_a_line(result: Result, witness: Witness, math: Dialect) -> str:
    """The sizes, the values if they are few and exact, and the two sides if they are numbers."""
    values = {name: wording.rows(value, wording.number) for name, value in witness.values.items()}
    spelled = "".join(entry for rows in values.values() for row in rows for entry in row)
    few = len(values) <= _MOST_IN_A_LINE and len(spelled) <= _LONGEST_IN_A_LINE
    whole = few and not (witness.radius or witness.laws or "≈" in spelled)
    formulas = [f"{symbol(name)} = {size}" for name, size in witness.dims.items()]
    formulas += [f"{symbol(name)} = {_flat(rows)}" for name, rows in values.items() if whole]
    clauses = [*map(math.inline, formulas), *["with the values on its page"] * (not whole)]
    if witness.lhs and not (witness.comparison or _has_matrices(result, witness)):
        lhs, rhs = (text(wording.abridged(side)) for side in (witness.lhs, witness.rhs))
        clauses.append(f"the left side is {lhs} and the right is {rhs}")
    return "at " * bool(formulas) + ", ".join(clauses)


def _flat(rows: list[list[str]]) -> str:
    entries = r";\ ".join(", ".join(map(typeset_number, row)) for row in rows)
    return entries if len(rows) == len(rows[0]) == 1 else f"[{entries}]"


def _law(law: Distribution, math: Dialect) -> str:
    header = ["Probability", *(math.inline(symbol(name)) for name in law.atoms[0])]
    rows = [
        [math.inline(_tex(value)) for value in (chance, *atom.values())]
        for chance, atom in zip(law.probabilities, law.atoms, strict=True)
    ]
    return markdown.table(header, rows, right=range(len(header)))


def _tex(value: str | list[list[str]]) -> str:
    rows = wording.rows(value, wording.number)
    tex = r" \cr ".join(" & ".join(map(typeset_number, row)) for row in rows)
    return tex if isinstance(value, str) else rf"\begin{{bmatrix}} {tex} \end{{bmatrix}}"


def typeset_number(spelled: str) -> str:
    """An entry as `wording` spells it, in LaTeX."""
    tex = re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", spelled)
    tex = re.sub(r"(?<![\d./])1( \\cdot |(?=j))", "", tex)
    tex = re.sub(r"(?<=[\d}])j", r"\\,j", tex).replace("j", r"\mathrm{i}")
    return tex.replace("≈", r"\approx ")


def _sides(result: Result, witness: Witness, math: Dialect) -> str:
    if not witness.lhs:
        return ""
    part, matrices = witness.comparison, _has_matrices(result, witness)
    lead = f"What fails is {math.inline(part.tex)}." if part else ""
    row = [text(wording.abridged(side)) for side in (witness.lhs, witness.rhs)]
    header = ["Left side", "Right side", "Margin here"]
    table = markdown.table(header, [[*row, wording.margin(witness.margin)]], right=range(3))
    return markdown.blocks([lead, table, _NORMS * matrices])


def _has_matrices(result: Result, witness: Witness) -> bool:
    sides, part = result.statement.sides, witness.comparison
    return part.matrices if part else not sides or sides[witness.link].matrices

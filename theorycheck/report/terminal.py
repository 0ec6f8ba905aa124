"""Results as plain text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import indent

from tabulate import tabulate

from ..results import Erratum, Math, Reasoning, Result, Table, Witness
from . import wording
from .proofs import PLAIN, faulty_lines, lines_of
from .wording import one_line


def summary(results: Iterable[Result]) -> str:
    """A table of verdicts and margins, and a line of counts."""
    results = list(results)
    rows = [
        [
            result.id,
            wording.outcome(result),
            wording.verdict(result),
            wording.margin(result.margin),
            f"{result.points:,}" if result.points else "–",
            _record(result),
        ]
        for result in results
    ]
    if not rows:
        return "No claims were checked."
    table = _aligned(["claim", "outcome", "verdict", "margin", "points", "record"], rows, {3, 4})
    surprises = sum(not result.as_recorded for result in results)
    record = f"{surprises:,} not as recorded" if surprises else "All as recorded"
    total = wording.counted(len(results), "claim")
    return f"{table}\n\n{total}: {wording.tally(results)}. {record}."


def headline(result: Result) -> str:
    """The id, verdict and margin on one line."""
    margin = "" if result.margin is None else f", margin {wording.margin(result.margin)}"
    return one_line(f"{result.id}: {wording.verdict(result)}{margin}")


def detail(result: Result) -> str:
    """One claim with its reason, its witness and its measurements."""
    return "\n".join([headline(result), *(indent(line, "  ") for line in _details(result))])


def values(witness: Witness, spell: Callable[[str], str]) -> str:
    """The value of each variable, with the columns of matrices aligned."""
    lines = [_assignment(name, value, spell) for name, value in wording.certain(witness).items()]
    for law in witness.laws:
        lines.append(f"the law of {', '.join(law.atoms[0])}:")
        for chance, atom in zip(law.probabilities, law.atoms, strict=True):
            parts = [_assignment(name, value, spell) for name, value in atom.items()]
            if any("\n" in part for part in parts):
                lines += [f"  with probability {spell(chance)},", indent("\n".join(parts), "    ")]
            else:
                lines.append(f"  {', '.join(parts)} with probability {spell(chance)}")
    return "\n".join(lines)


def _assignment(name: str, value: str | list[list[str]], spell: Callable[[str], str]) -> str:
    rows = wording.rows(value, spell)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    form = "{}" if isinstance(value, str) else "[{}]"
    body = (form.format("  ".join(map(str.rjust, row, widths))) for row in rows)
    return f"{name} = " + ("\n" + " " * len(f"{name} = ")).join(body)


def _record(result: Result) -> str:
    surprise = wording.surprise(result)
    known = "on one reading" if wording.is_reading(result) else "known erratum"
    record = f"NOT AS RECORDED: {surprise}" if surprise else result.erratum and known
    return "; ".join(filter(None, [record, wording.hypothesis_only(result), faulty_lines(result)]))


def _details(result: Result) -> Iterator[str]:
    facts = [
        ("Claim", result.statement.text),
        ("Source", "; ".join(wording.citations(result))),
        ("Not as recorded", wording.surprise(result)),
        ("Check the statement", wording.misreading(result)),
        ("Reason", result.reason),
        *wording.remarks(result, str, _correction),
        ("Evaluated", wording.effort(result)),
        ("Tried", "\n".join(result.tried)),
    ]
    for label, value in facts:
        if value:
            yield f"{label}: " + "\n  ".join(map(one_line, value.splitlines()))
    if len(result.links) > 1:
        yield "Links: " + ", ".join(f"({n}) {x.verdict}" for n, x in enumerate(result.links, 1))
    if result.witness:
        links = len(result.statement.conclusions)
        link = f" to link {result.witness.link + 1} of {links}" if links > 1 else ""
        sides = result.statement.sides
        broken = result.witness.comparison or (sides[result.witness.link] if sides else None)
        yield from _witness(result.witness, link, matrices=bool(broken and broken.matrices))
    if result.reasoning:
        yield from _reasoning(result, result.reasoning)
    for table in result.tables:
        yield one_line(table.title)
        yield indent(_measurements(table), "  ")


def _correction(erratum: Erratum) -> str:
    return wording.correction(erratum, lambda x: f'"{x.tex if isinstance(x, Math) else x}"')


def _reasoning(result: Result, reasoning: Reasoning) -> Iterator[str]:
    if reasoning.steps:
        yield f"Steps: {PLAIN.standing(result, reasoning)}"
        yield from (f"  {step}" for step in PLAIN.steps(reasoning))
    for number, step in enumerate(lines_of(result), 1):
        yield from _witness(step.witness, f" to line {number}") if step.witness else ()
    if (gap := reasoning.gap) and not reasoning.follows:
        yield "Gap: as unknown numbers, these meet every step and every scalar hypothesis,"
        yield from (f"  {PLAIN.formula(term)} = {wording.number(x)}" for term, x in gap.values)
        yield f"  yet {wording.gap_sides(gap)}."
    if reasoning.lines:
        yield "Proof:"
        yield from (f"  {line}" for line in PLAIN.lines(reasoning.lines))


def _witness(witness: Witness, link: str, *, matrices: bool = False) -> Iterator[str]:
    sizes = ", ".join(f"{name} = {size}" for name, size in (witness.dims | witness.indices).items())
    yield f"Counterexample{link}" + (f" at {sizes}:" if sizes else ":")
    shown = values(witness, lambda entry: entry if len(entry) <= 24 else wording.number(entry))
    yield from indent(shown, "  ").splitlines()
    if witness.radius:
        yield f"  {wording.exactness(witness)}"
    if "≈" in shown:
        yield "  (≈ marks a rounded value. The report and `witness.fractions` have it in full.)"
    if witness.comparison:
        yield f"  what fails {one_line(witness.comparison.text)}"
    if witness.lhs:
        lhs, rhs = map(wording.abridged, (witness.lhs, witness.rhs))
        if matrices:
            # Side by side, two norms would look like the comparison that fails.
            yield f"  The sides are matrices, with spectral norms {lhs} and {rhs}."
        else:
            yield from (f"  left side  {lhs}", f"  right side {rhs}")


def _measurements(table: Table) -> str:
    rows = [
        [cell.tex if isinstance(cell, Math) else wording.cell(cell) for cell in row]
        for row in table.rows
    ]
    return _aligned(*wording.rectangular(table.columns, rows), wording.numeric_columns(table))


def _aligned(header: Sequence[str], rows: Sequence[Sequence[str]], right: set[int]) -> str:
    sides = ["right" if column in right else "left" for column in range(len(header))]
    return tabulate(
        [[*map(one_line, row)] for row in rows],
        [*map(one_line, header)],
        disable_numparse=True,
        colalign=sides if rows else None,
    )

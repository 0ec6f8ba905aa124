"""The plain-text phrases that pages and terminals share."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context
from typing import get_args

from ..expr.complexes import ComplexFraction, entry_from_text
from ..expr.numbers import as_text, format_number, from_text
from ..results import Erratum, Gap, Math, Result, Table, Verdict, Witness

_LONGEST_NUMBER = 60
_SIX_DIGITS = Context(prec=6, Emin=MIN_EMIN, Emax=MAX_EMAX)


def verdict(result: Result) -> str:
    """The verdict. Statistics never pass for certainty, so their verdicts are marked."""
    marked = result.verdict == "refuted" or (result.passed and result.evidence == "statistical")
    return f"{result.verdict} ({result.evidence})" if marked else result.verdict


def outcome(result: Result) -> str:
    """Pass or fail. A claim without a decision is neither."""
    return "pass" if result.passed else "fail" if result.verdict == "refuted" else "undecided"


def is_reading(result: Result) -> bool:
    """Whether it is refuted only as the auditor read it, which does not make the source false."""
    return result.verdict == "refuted" and bool(result.cause and result.cause.reading)


def surprise(result: Result) -> str:
    """Why the outcome is not as recorded; empty if it is."""
    if result.as_recorded:
        return ""
    if result.passed:
        return "passed despite its erratum"
    if result.verdict == "refuted":
        return "refuted with no erratum"
    if result.verdict != "error":
        return "could not be decided"
    return "theorycheck contradicted itself" if result.witness else "its code raised an error"


def correction(erratum: Erratum, spell: Callable[[str | Math], str]) -> str:
    """`For 2 read 4.`; empty if the erratum gives none."""
    if erratum.printed:
        return f"For {spell(erratum.printed)} read {spell(erratum.read)}."
    return f"Read {spell(erratum.read)}." if erratum.read else ""


def remarks(
    result: Result, prose: Callable[[str], str], corrected: Callable[[Erratum], str]
) -> list[tuple[str, str]]:
    """What the claim's author recorded, each with its label."""

    def explained(erratum: Erratum) -> str:
        parts = [prose(erratum.reason), prose(erratum.detail), corrected(erratum)]
        return " ".join(filter(None, parts))

    cause = result.cause or Erratum(result.erratum or "")
    labelled = [
        ("Restriction", prose(result.restriction or "")),
        ("Erratum", explained(cause)),
        ("Refuted only on this reading", prose(cause.reading)),
        *(("Gap in its proof", explained(gap)) for gap in result.gaps),
        ("Note", prose(result.note or "")),
    ]
    return [(label, text) for label, text in labelled if text]


def certain(witness: Witness) -> dict[str, str | list[list[str]]]:
    """The values of the variables that are not random. The others are in its laws."""
    return {name: value for name, value in witness.values.items() if "@" not in name}


def exactness(witness: Witness) -> str:
    """Whether a witness's values are the counterexample, or the centre of a box that holds it."""
    if not witness.radius:
        return "Its values are exact."
    names = listed(list(witness.unknowns))
    return (
        f"Its values are a box, not an exact point: an exact counterexample is proved to exist "
        f"with {names} within {number(witness.radius)} of what is shown, in each entry."
    )


def gap_sides(gap: Gap) -> str:
    """`the left side of the conclusion is 2 and the right side is 1`."""
    witness = gap.witness
    link = f"link {witness.link + 1}" if witness.link else "the conclusion"
    sizes = ", ".join(f"{name} = {size}" for name, size in witness.dims.items())
    sides = f"is {abridged(witness.lhs)} and the right side is {abridged(witness.rhs)}"
    return f"{sizes and f'at {sizes} '}the left side of {link} {sides}"


def hypothesis_only(result: Result) -> str:
    """`x occurs only in the hypotheses`, if that may be why the claim was refuted."""
    names = result.statement.hypothesis_only if result.verdict == "refuted" else []
    verb = "occurs" if len(names) == 1 else "occur"
    return f"{listed(names)} {verb} only in the hypotheses" if names else ""


def misreading(result: Result) -> str:
    """The warning that a "for all" may have been lost, with the remedy; empty if none was."""
    names = listed(result.statement.hypothesis_only)
    return hypothesis_only(result) and (
        f'{hypothesis_only(result)}, so they are read as "for some {names}", not "for all '
        f'{names}". If you meant "for all", this is no counterexample: put the hypothesis under '
        'tc.forall, or state it in closed form, as "xᵀAx ≥ 0 for all x" is tc.eigmin(A) >= 0.'
    )


def number(entry: str) -> str:
    """A real entry of a witness in its shortest exact spelling, or after `≈` if none is short."""
    value = from_text(entry)
    decimal = format_number(value)
    exact = decimal if len(decimal) <= len(entry) + 2 else entry
    if len(exact) <= _LONGEST_NUMBER:
        return exact
    return f"≈{_SIX_DIGITS.divide(value.numerator, value.denominator):g}".replace("+", "")


def abridged(decimal: str) -> str:
    """A decimal without the middle of its digits, if they are too many to read."""
    long = rf"(\d{{12}})(\d{{{_LONGEST_NUMBER},}})(\d{{12}})"
    return re.sub(long, lambda run: f"{run[1]}…({len(run[2]):,} digits)…{run[3]}", decimal)


def rows(value: str | list[list[str]], spell: Callable[[str], str]) -> list[list[str]]:
    """A value of a witness as a matrix, in which `spell` gives each real or imaginary part."""
    matrix = [[value]] if isinstance(value, str) else value
    return [[_entry(entry, spell) for entry in row] for row in matrix]


def _entry(entry: str, spell: Callable[[str], str]) -> str:
    if not isinstance(value := entry_from_text(entry), ComplexFraction):
        return spell(entry)
    real, imag = (spell(as_text(part)) for part in (value.real, abs(value.imag)))
    # 3/4j would read as 3/(4j).
    imag = f"({imag})" if "/" in imag or "≈" in imag else imag
    imaginary = f"{'-' if value.imag < 0 else '+'}{imag}j" * bool(value.imag)
    return real + imaginary if value.real or not value.imag else imaginary.removeprefix("+")


def margin(value: float | None) -> str:
    """A margin to three digits, signed unless it is zero."""
    if value is None:
        return "–"
    return _tidied(f"{value:+.3g}") if value else "0"


def cell(value: str | float | None) -> str:
    """An entry of a table of measurements: a count in full, another number to four digits."""
    if value is None or isinstance(value, str | bool):
        return "–" if value is None else str(value)
    return f"{value:,}" if isinstance(value, int) else _tidied(f"{value:.4g}")


def numeric_columns(table: Table) -> set[int]:
    """The columns that hold numbers, which read best aligned to the right."""
    return {n for row in table.rows for n, x in enumerate(row) if isinstance(x, int | float)}


def rectangular(
    header: Sequence[str], rows: Sequence[Sequence[str]]
) -> tuple[list[str], list[list[str]]]:
    """The header and rows padded to one length, since a cell past the header would be lost."""
    width = max(1, *map(len, [header, *rows]))
    first, *rest = ([*row, *[""] * (width - len(row))] for row in [header, *rows])
    return first, rest


def counted(count: int, noun: str) -> str:
    """`3 claims`, or `1 claim`."""
    return agreeing(count, noun, f"{noun}s")


def agreeing(count: int, singular: str, plural: str) -> str:
    """`1 is false`, or `3 are false`."""
    return f"{count:,} {singular if count == 1 else plural}"


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def tally(results: Iterable[Result]) -> str:
    """`2 proved, 1 held, 3 refuted`."""
    counts = Counter(result.verdict for result in results)
    return ", ".join(f"{counts[word]:,} {word}" for word in get_args(Verdict) if counts[word])


def effort(result: Result) -> str:
    """How many points were evaluated; empty if none were."""
    if not (result.points or result.dropped):
        return ""
    unit = "trial" if result.evidence == "statistical" else "admissible point"
    dropped = f", and {result.dropped:,} dropped as not finite" if result.dropped else ""
    return counted(result.points, unit) + dropped


def citations(result: Result) -> list[str]:
    """Where each edition prints the claim."""
    return [f"{edition}: {place}" for edition, place in result.cite.items()]


def one_line(text: str) -> str:
    """`text` without line breaks, control codes or marks that reorder what follows them."""
    return "".join(char if char.isprintable() else "�" for char in " ".join(text.split()))


def first_sentence(text: str) -> str:
    """`text` up to the first full stop that a capital letter follows."""
    return re.split(r"(?<=\.) (?=[A-Z])", one_line(text))[0]


def shortened(text: str, length: int) -> str:
    """`text` on one line of at most `length` characters, for a label."""
    line = one_line(text)
    return line if len(line) <= length else line[: length - 1] + "…"


def _tidied(digits: str) -> str:
    return digits.replace("e-0", "e-").replace("e+0", "e+").replace("e+", "e")

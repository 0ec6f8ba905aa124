"""The plain-text phrases that pages and terminals share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

from ..results import Result, Table, Verdict


def verdict(result: Result) -> str:
    """The verdict. Statistics never pass for certainty, so their verdicts are marked."""
    marked = result.verdict == "refuted" or (result.passed and result.evidence == "statistical")
    return f"{result.verdict} ({result.evidence})" if marked else result.verdict


def outcome(result: Result) -> str:
    """Pass or fail. A claim without a decision is neither."""
    return "pass" if result.passed else "fail" if result.verdict == "refuted" else "undecided"


def surprise(result: Result) -> str:
    """Why the outcome is not as recorded; empty if it is."""
    if result.as_recorded:
        return ""
    if result.passed:
        return "passed despite its erratum"
    if result.verdict == "refuted":
        return "refuted with no erratum"
    return "its code raised an error" if result.verdict == "error" else "could not be decided"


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


def shortened(text: str, length: int) -> str:
    """`text` on one line of at most `length` characters, for a label."""
    line = one_line(text)
    return line if len(line) <= length else line[: length - 1] + "…"


def _tidied(digits: str) -> str:
    return digits.replace("e-0", "e-").replace("e+0", "e+").replace("e+", "e")

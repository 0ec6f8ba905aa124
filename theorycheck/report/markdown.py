"""Pieces of GitHub's Markdown. `text` and `paragraphs` take raw input; the rest take Markdown."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from .wording import one_line, rectangular

_SPECIAL = re.compile(
    r"""
      (?P<isolated> [$\\] | (?<=\S)@ | :(?=[\w+-]+:) )    # math, addresses and :emoji:
    | [`*\[\]<|~\#] | &(?=\#?\w+;)
    | (?<![^\W_])_ | _(?![^\W_])                          # inside a word it is harmless
    | :(?=//) | (?<=www)\.                                # autolinks
    | ^> | ^[-+=](?=[-+=\s]|$)                            # quotes, lists and rules
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")

ICONS = {"pass": "✅", "fail": "❌", "reading": "🔸", "undecided": "❔"}


def text(raw: str) -> str:
    """One line that shows `raw` as written. Only what could be markup is escaped."""

    def escape(match: re.Match[str]) -> str:
        # These are found after escapes are undone, so only an element of their own hides them.
        return rf"<span>\{match[0]}</span>" if match["isolated"] else "\\" + match[0]

    return _LIST_NUMBER.sub(r"\1\\\2", _SPECIAL.sub(escape, one_line(raw)))


def icon(judgement: str) -> str:
    """One of `ICONS`, tied to the next word by a kind of space that `text` never leaves."""
    return f"{ICONS[judgement]}&nbsp;"


def paragraphs(raw: str) -> str:
    """Longer text, such as a docstring. A blank line or a bullet starts a paragraph."""
    return blocks(map(text, re.split(r"\n\s*\n|\n(?=\s*[-*•] )", raw)))


def blocks(parts: Iterable[str]) -> str:
    """The parts that are not empty, with blank lines between."""
    return "\n\n".join(filter(None, parts))


def section(title: str, parts: Iterable[str]) -> str:
    """A second-level heading and its body, or nothing if there is no body."""
    body = blocks(parts)
    return body and f"## {title}\n\n{body}"


def bullets(items: Iterable[str]) -> str:
    """A list of one-line items."""
    return "\n".join(f"- {item}" for item in items)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], right: Collection[int] = ()) -> str:
    """A table, or nothing if it has no rows. Cells are not padded, so that diffs stay small."""
    header, body = rectangular(header, list(rows))
    rule = ["--:" if column in right else "---" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *body]) if body else ""


def columns(cells: dict[str, list[str]], right: Collection[str] = ()) -> str:
    """A table given by its columns, less those that are empty."""
    kept = {title: column for title, column in cells.items() if any(column)}
    aligned = [position for position, title in enumerate(kept) if title in right]
    return table(list(kept), zip(*kept.values(), strict=True), aligned)


def folded(label: str, body: str) -> str:
    """`body`, hidden until the reader opens it. `label` is HTML, and never a user's text."""
    return body and f"<details><summary>{label}</summary>\n\n{body}\n\n</details>"


def fenced(language: str, code: str) -> str:
    """A block of code, in a fence longer than any run of backticks in it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"

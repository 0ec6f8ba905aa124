"""One claim in Markdown: what it says, and what was found."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...results import Erratum, Link, Math, Result, Table
from .. import markdown, wording
from ..formulas import Dialect, broken
from ..markdown import text
from .preamble import Preamble
from .reasoning import argument
from .witnesses import counterexample

_EQUALITY = " (the sides meet, perhaps only in a trivial case)"


def notebook(result: Result) -> str:
    """A result complete in itself, as Markdown that Jupyter typesets."""
    math = Dialect()
    return markdown.blocks(
        [
            f"#### {text(result.id)}",
            status(result),
            *statement(result, Preamble([]), math),
            *finding(result, math),
            *argument(result, math),
            *(measurements(table, math) for table in result.tables),
            markdown.folded("What was tried", work(result)),
        ]
    )


def outcome(result: Result) -> str:
    """Pass or fail, with a mark that catches the eye, and a warning if it is not as recorded."""
    return icon(result) + judgement(result) + ("" if result.as_recorded else "&nbsp;⚠️")


def judgement(result: Result) -> str:
    """The outcome, in which a reading is kept apart from a failure."""
    return "reading" if wording.is_reading(result) else wording.outcome(result)


def icon(result: Result) -> str:
    """The mark of its judgement."""
    return markdown.icon(judgement(result))


def status(result: Result) -> str:
    """The verdict, the margin and the citations."""
    facts = [f"{icon(result)}**{wording.verdict(result).capitalize()}**"]
    facts[0] += " on one reading" * wording.is_reading(result)
    if result.margin is not None:
        facts.append(f"margin {wording.margin(result.margin)}" + _EQUALITY * _meets(result))
    facts += map(text, wording.citations(result))
    surprise = wording.surprise(result)
    warnings = [
        surprise and f"⚠️ **Not as recorded:** {surprise}.",
        _labelled("Check the statement", wording.misreading(result)),
    ]
    return markdown.blocks([" · ".join(facts), *warnings])


def conclusions(result: Result, math: Dialect) -> Iterator[str]:
    """Each link on its own line, numbered if there are several."""
    formulas = [
        broken(sides.lhs, [f"{sides.sign} {sides.rhs[0]}", *sides.rhs[1:]])
        for sides in result.statement.sides
    ] or result.statement.conclusions
    for number, formula in enumerate(formulas, 1):
        yield math.display(rf"({number}) \quad {formula}" if len(formulas) > 1 else formula)


def statement(result: Result, preamble: Preamble, math: Dialect) -> Iterator[str]:
    """The conclusions, then the hypotheses and notation that `preamble` does not show."""
    described = result.statement
    if not described.conclusions:
        yield markdown.paragraphs(described.text)
    yield from conclusions(result, math)
    given, readings = [], []
    for group in described.hypotheses:
        if group in preamble.regions:
            given.append(preamble.link(group))
        else:
            given += map(math.inline, group.formulas)
            readings.append(markdown.paragraphs(group.note))
    clauses = {
        "For": [*map(math.inline, preamble.own_variables(described))],
        "Given": given,
        "Where": [*map(math.inline, preamble.own_definitions(described))],
    }
    yield from (f"**{word}** {'; '.join(items)}." for word, items in clauses.items() if items)
    yield from readings


def finding(result: Result, math: Dialect) -> Iterator[str]:
    """Why the verdict is what it is, with the witness and what the claim's author recorded."""
    if result.verdict == "error":
        # A traceback needs its lines.
        yield markdown.fenced("text", "\n".join(map(wording.one_line, result.reason.splitlines())))
    else:
        yield _labelled("Finding", result.reason)
    remarks = wording.remarks(result, markdown.paragraphs, partial(correction, math=math))
    yield from (f"**{label}.** {remark}" for label, remark in remarks)
    if len(result.links) > 1:
        links = (f"({number}) {_link(link)}" for number, link in enumerate(result.links, 1))
        yield f"**Links.** {'; '.join(links)}."
    for number, link in enumerate(result.links, 1):
        if link.residual:
            which = f" of link {number}" * (len(result.links) > 1)
            yield f"**Residual**{which}. After expansion, the left side minus the right is"
            yield math.display(broken(link.residual_terms or [link.residual]))
    if result.witness:
        yield counterexample(result, result.witness, math)


def correction(erratum: Erratum, math: Dialect) -> str:
    """What to read for what, with words in quotation marks and formulas typeset."""
    return wording.correction(
        erratum, lambda x: math.inline(x.tex) if isinstance(x, Math) else f"“{text(x)}”"
    )


def measurements(table: Table, math: Dialect) -> str:
    """A table with its title and caption."""
    rows = [
        [math.inline(x.tex) if isinstance(x, Math) else text(wording.cell(x)) for x in row]
        for row in table.rows
    ]
    body = markdown.table([*map(text, table.columns)], rows, wording.numeric_columns(table))
    return markdown.blocks([caption(table.title), body, markdown.paragraphs(table.caption)])


def caption(title: str) -> str:
    """The title of a table or a figure."""
    return f"#### {text(title)}" if title.strip() else ""


def work(result: Result) -> str:
    """What was tried, as a list."""
    effort = wording.effort(result)
    return markdown.bullets([*map(text, result.tried), *([f"In all: {effort}."] if effort else [])])


def _meets(result: Result) -> bool:
    return result.passed and result.margin == 0 and result.kind == "inequality"


def _labelled(label: str, prose: str | None) -> str:
    return f"**{label}.** {markdown.paragraphs(prose)}" if prose else ""


def _link(link: Link) -> str:
    verdict = "**refuted**" if link.verdict == "refuted" else link.verdict
    return verdict if link.margin is None else f"{verdict}, margin {wording.margin(link.margin)}"

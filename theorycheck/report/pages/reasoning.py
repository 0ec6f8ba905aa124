"""A proof in Markdown, with the fate of each step that its author gave."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...results import Description, Formula, Gap, Line, Reasoning, Result
from .. import markdown, wording
from ..formulas import Dialect, broken
from ..markdown import text
from ..proofs import Voice
from .witnesses import counterexample, typeset_number

# A longer proof is folded, and one that is longer still is not typeset.
_MOST_OPEN, _MOST_TYPESET = 12, 40
_IDENTITIES = (
    "The right side of each line less its left expands as below, where ⟨k⟩ is that difference in "
    "line k. Side conditions are left out here; `theorycheck verify` rechecks the whole proof."
)


def argument(result: Result, math: Dialect, link: Callable[[str], str] = text) -> Iterator[str]:
    """The steps and the proof. `link` spells the id of a claim."""
    if not (reasoning := result.reasoning):
        return
    voice = Voice(lambda formula: math.inline(broken(*formula.parts)), link, text)
    if reasoning.steps:
        yield f"**Steps.** {voice.standing(result, reasoning)}"
        yield from _steps(result, reasoning, voice, math)
    if reasoning.lines:
        yield from _proof(reasoning.lines, voice)
    if reasoning.definitions:
        yield f"Here {'; '.join(map(math.inline, reasoning.definitions))}."


def _steps(result: Result, reasoning: Reasoning, voice: Voice, math: Dialect) -> Iterator[str]:
    if result.verdict != "proved" or any(step.fate != "proved" for step in reasoning.steps):
        yield markdown.bullets(voice.steps(reasoning))
    for number, step in enumerate((step for step in reasoning.steps if step.statement), 1):
        if step.witness:
            alone = replace(result, statement=Description(text=""))
            yield markdown.folded(
                f"Why line {number} is false", counterexample(alone, step.witness, math)
            )
    if reasoning.gap:
        shown = _gap(reasoning.gap, math)
        yield markdown.folded("What the steps leave open", shown) if reasoning.follows else shown


def _gap(gap: Gap, math: Dialect) -> str:
    values = [f"{term.tex} = {typeset_number(wording.number(x))}" for term, x in gap.values]
    lead = "**The gap.** Take each term below as an unknown number. These values meet every step"
    return markdown.blocks(
        [
            f"{lead} and every scalar hypothesis, yet {text(wording.gap_sides(gap))}.",
            ",&emsp; ".join(
                math.inline(value.replace(r"= \approx", r"\approx")) for value in values
            ),
        ]
    )


def _proof(lines: list[Line], voice: Voice) -> Iterator[str]:
    source = markdown.fenced("latex", _latex(lines))
    if len(lines) > _MOST_TYPESET:
        yield f"**Proof.** It has {len(lines):,} lines."
    else:
        body = "\n".join(f"{n}. {voice.line(line)}" for n, line in enumerate(lines, 1))
        if len(lines) == 1:
            yield f"**Proof.** {body.removeprefix('1. ')}"
        else:
            short = len(lines) <= _MOST_OPEN
            yield from (
                "**Proof.**",
                body if short else markdown.folded(f"{len(lines)} lines", body),
            )
    identities = [
        f"({n}) {wording.one_line(line.identity.text)}"
        for n, line in enumerate(lines, 1)
        if line.identity
    ]
    certificate = [_IDENTITIES, markdown.fenced("text", "\n".join(identities))] * bool(identities)
    label = "The certificate, and the proof in LaTeX" if identities else "The proof in LaTeX"
    yield markdown.folded(label, markdown.blocks([*certificate, source]))


def _latex(lines: list[Line]) -> str:
    def formula(shown: Formula) -> str:
        return rf"\({wording.one_line(shown.tex)}\)".replace(r"\lt", "<").replace(r"\cr", r"\\")

    def escaped(raw: str) -> str:
        return "".join(_ESCAPES.get(char, char) for char in wording.one_line(raw))

    items = (rf"  \item {Voice(formula, escaped, escaped).line(line)}" for line in lines)
    return "\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"])


_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
}

"""A proof in Markdown, with the fate of each step that its author gave."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ...results import Description, Gap, Line, Reasoning, Result
from .. import markdown, wording
from ..formulas import Dialect, broken
from ..markdown import text
from ..proofs import PLAIN, Voice, lines_of
from .witnesses import counterexample, typeset_number

# A longer proof is folded, and one that is longer still is not typeset.
_MOST_OPEN, _MOST_TYPESET = 20, 40
_DETAILS = (
    "A difference is the right side less the left, and ⟨k⟩ is that of line k. Side conditions are "
    "left out here. `results.json` has the whole proof, which `theorycheck verify` rechecks."
)
_ESCAPES = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
}


def argument(result: Result, math: Dialect, link: Callable[[str], str] = text) -> Iterator[str]:
    """The steps and the proof. `link` spells the id of a claim."""
    if not (reasoning := result.reasoning):
        return
    voice = Voice(lambda formula: math.inline(broken(*formula.parts)), link, text)
    if reasoning.steps:
        yield f"**Steps.** {voice.standing(result, reasoning)}"
        yield from _steps(result, reasoning, voice, math)
    if reasoning.lines:
        yield from _proof(reasoning, voice)
    if reasoning.definitions:
        yield f"Here {'; '.join(map(math.inline, reasoning.definitions))}."
    if reasoning.lines:
        yield _certificate(reasoning)


def _steps(result: Result, reasoning: Reasoning, voice: Voice, math: Dialect) -> Iterator[str]:
    if result.verdict != "proved" or any(step.fate != "proved" for step in reasoning.steps):
        yield markdown.bullets(voice.steps(reasoning))
    for number, step in enumerate(lines_of(result), 1):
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


def _proof(reasoning: Reasoning, voice: Voice) -> Iterator[str]:
    lines = reasoning.lines
    if len(lines) == 1:
        yield f"**Proof.** {voice.line(lines[0])}"
    elif len(lines) > _MOST_TYPESET:
        yield f"**Proof.** It has {len(lines):,} lines."
    else:
        body = "\n".join(f"{n}. {voice.line(line)}" for n, line in enumerate(lines, 1))
        yield "**Proof.**"
        yield body if len(lines) <= _MOST_OPEN else markdown.folded(f"{len(lines)} lines", body)


def _certificate(reasoning: Reasoning) -> str:
    details = markdown.fenced("text", "\n".join(PLAIN.lines(reasoning.details)))
    source = markdown.fenced("latex", _latex(reasoning.lines, reasoning.definitions))
    body = markdown.blocks([_DETAILS, details, source])
    return markdown.folded("The certificate, and the proof in LaTeX", body)


def _latex(lines: list[Line], definitions: list[str]) -> str:
    def inline(tex: str) -> str:
        # MathJax has these signs, and LaTeX has not.
        signs = re.sub(r"\\([lg])t\b", lambda sign: "<" if sign[1] == "l" else ">", tex)
        return rf"\({wording.one_line(signs)}\)"

    def escaped(raw: str) -> str:
        return "".join(_ESCAPES.get(char, char) for char in wording.one_line(raw))

    voice = Voice(lambda formula: inline(formula.tex), escaped, escaped)
    items = (rf"  \item {voice.line(line)}" for line in lines)
    here = [f"Here {'; '.join(map(inline, definitions))}."] * bool(definitions)
    return "\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}", *here])

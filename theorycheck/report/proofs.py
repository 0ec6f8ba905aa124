"""The sentences about a proof that pages and terminals share. Each spells formulas its own way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..results import Formula, Line, Reasoning, Result, Step
from .wording import listed, one_line

_MOST_REASONS = 4
_FATES = {
    "proved": "proved",
    "false": "false",
    "unproved": "not proved",
    "inapplicable": "proved, but its hypotheses were not shown to hold here",
    "untried": "not tried",
}


@dataclass(frozen=True)
class Voice:
    """How to spell a formula, the id of a claim, and other text."""

    formula: Callable[[Formula], str]
    claim: Callable[[str], str]
    text: Callable[[str], str]

    def lines(self, lines: list[Line]) -> list[str]:
        """The lines of a proof, with their numbers."""
        return [f"({number}) {self.line(line)}" for number, line in enumerate(lines, 1)]

    def line(self, line: Line) -> str:
        """A line of a proof, with its reason."""
        reasons = [
            *[self.claim(line.lemma)] * bool(line.lemma),
            *map(self.text, _gathered(line.reasons)),
        ]
        sources = [*(f"({n})" for n in line.cites), *["the hypotheses"] * line.hypotheses]
        if not (reasons or sources or line.identity or line.supposing):
            reasons = ["algebra"]
        clauses = [
            listed([*map(self.formula, line.supposing)]),
            "there is a contradiction" if line.absurd else self.formula(line.statement),
            f"by {listed(reasons)}" * bool(reasons),
            f"from {listed(sources)}" * bool(sources),
        ]
        if line.identity:
            form = (
                "as {} is positive and expands to 0" if line.absurd else "as the difference is {}"
            )
            clauses.append(form.format(self.formula(line.identity)))
        return "If " * bool(line.supposing) + ", ".join(filter(None, clauses)) + "."

    def steps(self, reasoning: Reasoning) -> Iterator[str]:
        """Each step that was tried, with its fate."""
        for name, step in self._named(reasoning):
            if step.fate != "untried":
                stated = f", {self.formula(step.statement)}" if step.statement else ""
                yield f"{name}{stated}: {_FATES[step.fate]}."

    def standing(self, result: Result, reasoning: Reasoning) -> str:
        """Whether a claim follows from its steps, and where an attempt to prove it stopped."""
        if not reasoning.steps:
            return ""
        if result.verdict == "proved":
            return f"It follows from its steps{', with further facts' * bool(reasoning.gap)}."
        sentences = [_follows(result, reasoning)]
        named, known = (
            self._named(reasoning),
            ["the hypotheses"] * bool(result.statement.hypotheses),
        )
        for name, step in named:
            if step.statement and step.fate != "proved":
                sentences.append(f"The first line that was not proved is {name}.")
                break
            known += [name] * (step.fate == "proved")
        else:
            if result.verdict == "refuted" or reasoning.follows or not lines_of(result):
                return sentences[0]
            sentences.append("Every line was proved, but not the conclusion.")
        return " ".join([*sentences, f"Known there: {listed(known) or 'only the declarations'}."])

    def _named(self, reasoning: Reasoning) -> list[tuple[str, Step]]:
        numbers = iter(range(1, len(reasoning.steps) + 1))
        return [
            (f"line {next(numbers)}" if step.statement else self.claim(step.lemma), step)
            for step in reasoning.steps
        ]


PLAIN = Voice(lambda formula: one_line(formula.text), one_line, one_line)


def _gathered(reasons: list[str]) -> list[str]:
    """Several definitions are one reason, and so is the end of a long list."""
    others = [reason for reason in reasons if not reason.startswith("the definition")]
    if len(reasons) - len(others) > 1:
        reasons = [*others, "the definitions"]
    return [*reasons[:_MOST_REASONS], "other facts"] if reasons[_MOST_REASONS + 1 :] else reasons


def _follows(result: Result, reasoning: Reasoning) -> str:
    if reasoning.follows:
        false = ", so one of them is false" * (result.verdict == "refuted")
        return f"It follows from its steps{false}."
    if reasoning.follows is None:
        return "A step is no inequality or identity of this run, so it cannot serve as a fact."
    if reasoning.gap:
        return "It does not follow from its steps by arithmetic."
    return "It was not shown to follow from its steps."


def follows(result: Result) -> str:
    """A cell of a table: whether a claim follows from its steps."""
    reasoning = result.reasoning
    if not reasoning or reasoning.follows is None:
        return ""
    return "yes" if reasoning.follows else "there is a gap" if reasoning.gap else "not shown"


def lines_of(result: Result) -> list[Step]:
    """The lines that its author gave."""
    return [step for step in result.reasoning.steps if step.statement] if result.reasoning else []


def faulty_lines(result: Result) -> str:
    """`line 2 is false; line 3 is not proved`."""
    numbered = enumerate(lines_of(result), 1)
    return "; ".join(f"line {n} is {_FATES[s.fate]}" for n, s in numbered if s.fate != "proved")

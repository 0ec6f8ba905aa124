"""What checking a claim yields. All of it is plain data, and is the schema of `results.json`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from .settings import Effort

if TYPE_CHECKING:
    from numpy.typing import NDArray

FORMAT = 1

Verdict = Literal["proved", "held", "refuted", "inconclusive", "error"]
Evidence = Literal["symbolic", "search", "statistical", "exact", "none"]
Role = Literal["result", "step", "repair", "aside"]
Severity = Literal["major", "moderate", "minor", "unrated"]
Fate = Literal["proved", "false", "unproved", "inapplicable", "untried"]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The part of a statement of logic that a witness breaks."""

    text: str
    tex: str
    matrices: bool


@dataclass(frozen=True)
class Distribution:
    """A law of finite support: for each atom, its probability and the value of each variable."""

    probabilities: list[str]
    atoms: list[dict[str, str | list[list[str]]]]


@dataclass(frozen=True, kw_only=True)
class Witness:
    """A rational point that meets every hypothesis and breaks link number `link` (from 0).

    `lhs` and `rhs` are the two sides there, in decimals; for matrices, their spectral norms.
    In a statement of logic they are those of `comparison`, at `indices`.
    A family has a value for each member, as `x[0]`. A random variable has one for each atom, as
    `X@0`, and `laws` has the same as tables.

    With a `radius` the values are not exact: the counterexample is proved to lie within that of
    them. It differs from them only in the `unknowns`, the rows and columns of some real entries.
    """

    dims: dict[str, int]
    values: dict[str, str | list[list[str]]]
    link: int = 0
    indices: dict[str, int] = field(default_factory=dict)
    comparison: Comparison | None = None
    lhs: str = ""
    rhs: str = ""
    margin: float | None = None
    radius: str = ""
    unknowns: dict[str, list[list[int]]] = field(default_factory=dict)
    proofs: dict[str, list[list[Any]]] = field(default_factory=dict, repr=False)
    """For each bound on an inner problem that was proved at these values, the record of that."""
    laws: list[Distribution] = field(default_factory=list)

    @property
    def fractions(self) -> dict[str, Any]:
        """The exact values: a `Fraction` for a scalar, a list of rows of them for a matrix.

        A complex entry has a `Fraction` for each of `real` and `imag`.
        """
        return self._converted(lambda value: value)

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """The values rounded to NumPy floats. Past their range, that is to infinity or to zero."""
        import numpy as np

        from .expr.numbers import as_float

        floats = self._converted(lambda x: as_float(x) if isinstance(x, Fraction) else complex(x))
        return {name: np.array(value) for name, value in floats.items()}

    def _converted(self, convert: Callable[[Any], Any]) -> dict[str, Any]:
        from .expr.complexes import entry_from_text

        return {
            name: convert(entry_from_text(value))
            if isinstance(value, str)
            else [[convert(entry_from_text(entry)) for entry in row] for row in value]
            for name, value in self.values.items()
        }


@dataclass(frozen=True, kw_only=True)
class FailedRun:
    """A run that breaks a trajectory claim, which `claim.replay(seed, setting)` makes again.

    `values` holds `t` and the quantities, unrounded, at the step that breaks link number `link`.
    """

    seed: int
    setting: dict[str, int | float | str | list[Any]]
    link: int
    values: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Link:
    """The outcome for one relation of a conclusion, in the order of `Description.conclusions`.

    `residual` is LaTeX for what is left of an unproved equation after expanding both sides,
    and `residual_terms` is the same cut before each sign.
    """

    verdict: Verdict
    margin: float | None = None
    residual: str | None = None
    residual_terms: list[str] = field(default_factory=list)


def least_margin(margins: Iterable[float | None]) -> float | None:
    """The worst of the margins that were measured."""
    return min((margin for margin in margins if margin is not None), default=None)


@dataclass(frozen=True)
class Math:
    """A table cell or a correction that is LaTeX. Any other string in a result is plain text."""

    tex: str


@dataclass(frozen=True, kw_only=True)
class Table:
    """Measurements to show beside a claim."""

    title: str
    columns: list[str]
    rows: list[list[str | int | float | Math | None]]
    caption: str = ""


@dataclass(frozen=True, kw_only=True)
class Series:
    """One curve of a plot, with an optional band from `low` to `high`."""

    label: str
    x: list[float]
    y: list[float]
    style: Literal["line", "dashed", "points"] = "line"
    low: list[float] | None = None
    high: list[float] | None = None


@dataclass(frozen=True, kw_only=True)
class Panel:
    """One pair of axes. `marks` labels vertical lines by their x value."""

    title: str = ""
    xlabel: str
    ylabel: str
    series: list[Series]
    xscale: Literal["linear", "log"] = "linear"
    yscale: Literal["linear", "log", "symlog"] = "linear"
    marks: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Figure:
    """Plots to show beside a claim."""

    title: str
    panels: list[Panel]
    caption: str = ""


Record = list[list[int | bool | str]]
"""The proof of one link, as the kernel replays it."""


@dataclass(frozen=True, kw_only=True)
class Proof:
    """A record for each link. `lemmas` has the same for each lemma that it rests on, by id.

    A file leaves out the lemmas that it holds as proved claims of their own.
    """

    links: list[Record]
    lemmas: dict[str, list[Record]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Formula:
    """As `text`, and in LaTeX as the terms of each side. A line may break between any two."""

    text: str
    parts: list[list[str]] = field(default_factory=list)

    @property
    def tex(self) -> str:
        """The whole of it in LaTeX."""
        return " ".join(term for side in self.parts for term in side)


@dataclass(frozen=True, kw_only=True)
class Line:
    """A line of a proof as it is shown. It `cites` earlier ones by their numbers, from 1.

    `reasons` name facts and methods. `identity` is what the right side less the left expands to,
    in which ⟨k⟩ stands for the same difference in line k. An `absurd` line is a contradiction.
    """

    statement: Formula
    supposing: list[Formula] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    lemma: str = ""
    cites: list[int] = field(default_factory=list)
    hypotheses: bool = False
    identity: Formula | None = None
    absurd: bool = False


@dataclass(frozen=True, kw_only=True)
class Step:
    """A `lemma` that a claim names, or a `statement` among its lines, and what became of it.

    A lemma is inapplicable if it is proved and its hypotheses are not. A false line has a witness.
    """

    fate: Fate
    lemma: str = ""
    statement: Formula | None = None
    witness: Witness | None = None


@dataclass(frozen=True, kw_only=True)
class Gap:
    """Values of terms, each taken as an unknown number, that meet the steps and break a link."""

    values: list[tuple[Formula, str]]
    witness: Witness


@dataclass(frozen=True, kw_only=True)
class Reasoning:
    """A proof in `lines`, and the author's `steps`, with the `definitions` that only they use.

    `details` has the proof at greater length, as text alone.
    `follows` is whether the claim was proved once its steps were granted. It is None if there are
    none, or if one could not be read as a fact and the others were not enough.
    """

    lines: list[Line] = field(default_factory=list)
    details: list[Line] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    follows: bool | None = None
    gap: Gap | None = None
    definitions: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What a checker found.

    `points` counts the admissible points (or trials) evaluated, and `dropped` the points at which
    floats gave no finite value. `reason` says why the verdict is what it is, and for an
    inconclusive one what to change. `tried` lists the work done, a sentence each,
    and `sizes` each choice of dimensions that was searched.
    """

    verdict: Verdict
    evidence: Evidence
    margin: float | None = None
    points: int = 0
    dropped: int = 0
    reason: str = ""
    tried: list[str] = field(default_factory=list)
    sizes: list[dict[str, int]] = field(default_factory=list)
    witness: Witness | None = None
    run: FailedRun | None = None
    links: list[Link] = field(default_factory=list)
    proof: Proof | None = None
    reasoning: Reasoning | None = None
    tables: list[Table] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Hypotheses:
    """A group of hypotheses in LaTeX, with the name and note of their region if they have one."""

    formulas: list[str]
    name: str = ""
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Sides:
    """A relation in LaTeX, each side cut before the signs of its terms."""

    lhs: list[str]
    sign: str
    rhs: list[str]
    matrices: bool


@dataclass(frozen=True, kw_only=True)
class Description:
    """A claim as it was checked: `text` for terminals, and the rest in LaTeX.

    `conclusions` has one formula for each link. `definitions` explains the named
    sub-expressions, each after those that it uses. `fingerprint` changes with the mathematics.

    `sides` takes the conclusions apart, if they are plain relations. `symbols` maps each of
    `variables` and `definitions` to the symbol that it introduces. `hypothesis_only` names the
    variables that the conclusion lacks and that may have been meant as "for all".
    """

    text: str
    conclusions: list[str] = field(default_factory=list)
    hypotheses: list[Hypotheses] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    definitions: list[str] = field(default_factory=list)
    constants: dict[str, str] = field(default_factory=dict)
    fingerprint: str = ""
    sides: list[Sides] = field(default_factory=list)
    symbols: dict[str, str] = field(default_factory=dict)
    hypothesis_only: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Erratum:
    """One mistake in the source. All errata with its title and reason make one finding."""

    reason: str
    _: KW_ONLY
    title: str = ""
    severity: Severity = "unrated"
    printed: str | Math = ""
    """What the source has, for which one should `read` something else."""
    read: str | Math = ""
    cite: dict[str, str] = field(default_factory=dict)
    """Where each edition has the mistake. By default, where it prints the claims."""
    reading: str = ""
    """The choice of a constant, or of a meaning for words, without which nothing is refuted."""
    detail: str = ""
    """How the mistake shows in one claim."""

    def here(self, detail: str = "", **changes: Any) -> Erratum:
        """The same mistake in one place, with its own `printed`, `read`, `cite` or `reading`."""
        return replace(self, detail=detail, **changes)


@dataclass(frozen=True, kw_only=True, repr=False)
class Result(Finding):
    """A claim with its finding. `page` is the name of the module's `Page`.

    `erratum` is the reason of its `cause`, which is None if the claim gave only that text.
    """

    id: str
    kind: str
    statement: Description
    role: Role = "result"
    main: bool = False
    page: str = ""
    erratum: str | None = None
    cause: Erratum | None = None
    gaps: list[Erratum] = field(default_factory=list)
    restriction: str | None = None
    note: str | None = None
    cite: dict[str, str] = field(default_factory=dict)
    uses: list[str] = field(default_factory=list)
    repairs: str | None = None
    revises: str | None = None

    @property
    def passed(self) -> bool:
        """Whether the claim was proved or held."""
        return self.verdict in ("proved", "held")

    @property
    def as_recorded(self) -> bool:
        """Whether it passed with no erratum, or was refuted with one."""
        return self.passed if self.erratum is None else self.verdict == "refuted"

    # The report imports this module, so the display hooks import the report when they are called.

    def __repr__(self) -> str:
        from .report import terminal

        return f"<Result {terminal.headline(self)}>"

    def __str__(self) -> str:
        from .report import console, terminal

        return console.legible(terminal.detail(self), getattr(sys.stdout, "encoding", None))

    def _repr_markdown_(self) -> str:
        from .report import notebook

        return notebook(self)


@dataclass(frozen=True)
class NotChecked:
    """A statement that the report lists without a verdict."""

    statement: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Page:
    """A module of claims. `title` and `intro` are the first line and the rest of its docstring.

    `source` is the path to give the command to audit it again; empty for the bundled paper.
    """

    name: str
    title: str
    intro: str = ""
    source: str = ""
    not_checked: list[NotChecked] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Audit:
    """A whole run. `title` and `intro` come from the docstring of the folder's `__init__.py`."""

    format: int = FORMAT
    seed: int
    effort: Effort
    constants: dict[str, str] = field(default_factory=dict)
    title: str = ""
    intro: str = ""
    pages: list[Page] = field(default_factory=list)
    claims: list[Result]

"""Replacing unknown functions, sets and operators by their values at the points of a claim."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, permutations

from ..errors import InputError
from ..expr.graph import Rewriter, walk
from ..expr.leaves import Variable
from ..expr.nodes import Expr, Relation
from ..expr.operands import number
from ..expr.sizes import Shape
from ..expr.symmetry import algebraic_key
from ..operations import unknowns as ops
from ..operations.entries import ENTRYWISE, ITEM
from ..operations.leaves import VARIABLE, eye
from ..operations.logic import any_of
from ..operations.norms import FROBENIUS, NORM
from ..operations.relations import Eq, loewner
from ..operations.unknowns import Unknown
from ..variables import kinds
from .interpolation import Sample, alone, between, same_where_equal, sample, square

# Each pair of samples has its conditions.
MOST_SAMPLES = 128
_STEMS = {
    ops.VALUE: "{}",
    ops.GRADIENT: "{}.grad",
    ops.PROX: "{}.prox",
    ops.PROJECT: "{}.project",
    ops.IMAGE: "{}",
    ops.ARGMIN: "{}.argmin",
    ops.FIXED_POINT: "{}.fixed",
    ops.ZERO: "{}.zero",
}


@dataclass(eq=False)
class Data:
    """All that a claim sees of one unknown. `questions` says what each new variable stands for."""

    unknown: Unknown
    samples: list[Sample] = field(default_factory=list)
    questions: dict[Expr, Expr] = field(default_factory=dict)
    asked: dict[Sample, None] = field(default_factory=dict)
    """The samples whose slope the claim itself asks for."""

    @property
    def exact(self) -> bool:
        """Whether the `necessary` conditions are enough, at points that differ."""
        words = self.unknown.words
        if self.unknown.kind == "function":
            return words != {"smooth", "lipschitz"}
        plain = "cocoercive" in words and self.unknown.constant("monotone") == number(0)
        return len(words) - plain < 2

    @property
    def pairs(self) -> list[tuple[Sample, Sample]]:
        """The pairs of samples that have conditions between them."""
        choose = combinations if self.unknown.kind == "operator" else permutations
        return list(choose(self.samples, 2))

    @cached_property
    def steps(self) -> list[Relation]:
        """That the steps of its proximal maps are positive."""
        proximal = (question for question in self.questions.values() if question.op is ops.PROX)
        return list(dict.fromkeys(r for question in proximal for r in ops.PROX.domain(question)))

    @cached_property
    def necessary(self) -> list[Relation]:
        """The interpolation inequalities."""
        return [r for a in self.samples for r in alone(self.unknown, a)] + [
            r for a, b in self.pairs for r in between(self.unknown, a, b)
        ]

    @cached_property
    def conditions(self) -> list[Relation]:
        """All that it takes for some member of the class to have these samples."""
        return [*self.steps, *self.necessary, *self._single_valued(), *self._explicit()]

    @property
    def variables(self) -> list[Expr]:
        """One for each question, and those that describe an explicit member."""
        return [*self.questions, *self.linear_part]

    @property
    def linear_part(self) -> list[Expr]:
        """For an operator with two properties: M and r, where x ↦ T(x) − Mx is r-Lipschitz."""
        if self.exact or self.unknown.kind != "operator":
            return []
        size = self.unknown.size
        return [self.variable("{}.linear", (size, size)), self.variable("{}.rest", None)]

    def variable(self, stem: str, shape: Shape, *place: int) -> Expr:
        """A new variable, such as f.grad[2], with a name that none of the claim's own can have."""
        subscripts = [*(index.offset for index in self.unknown.position), *(place or [0])]
        name = f"{stem.format(self.unknown.name)}[{','.join(map(str, subscripts))}]"
        return Expr(VARIABLE, (), shape, Variable(name, kinds.MATRIX if shape else kinds.SCALAR))

    def _single_valued(self) -> list[Relation]:
        """That equal points have equal answers, where the inequalities do not see to it."""
        words = self.unknown.words
        operator = self.unknown.kind == "operator"
        if words & ({"lipschitz", "cocoercive"} if operator else {"smooth"}):
            return []
        pairs = combinations(self.asked if self.unknown.kinked else self.samples, 2)
        return [
            same_where_equal(a, b, first, second)
            for a, b in pairs
            for first, second in [(a.slope, b.slope), (a.value, b.value)][: 2 - self.unknown.kinked]
            if first != second
        ]

    def _explicit(self) -> list[Relation]:
        """Conditions under which a member can be built, for the classes that have no theorem."""
        unknown = self.unknown
        L, G = unknown.constant("smooth"), unknown.constant("lipschitz")
        if self.linear_part:
            M, r = self.linear_part
            near = [
                square(a.slope - b.slope - M @ (u := a.point - b.point)) <= r**2 * square(u)
                for a, b in self.pairs
            ]
            return [*linear_bounds(unknown, M, r), *near]
        if unknown.kind != "function" or (self.exact and unknown.words - {"lipschitz"}):
            return []
        if L is not None:
            convex = replace(unknown, properties=(("smooth", L), ("strongly_convex", number(0))))
            flipped = {a: replace(a, slope=-a.slope, value=-a.value) for a in self.samples}
            up = [r for a, b in self.pairs for r in between(convex, a, b)]
            down = [r for a, b in self.pairs for r in between(convex, flipped[a], flipped[b])]
            return [any_of(up, down)]
        # With room to spare, a small cap gives each point its gradient.
        room = []
        for a, b in self.pairs if self.asked else ():
            if b.least:
                room.append(any_of(b.value < a.value, Eq(a.slope, 0)))
            if G is not None:
                rise = a.value - b.value < G * FROBENIUS(a.point - b.point)
                room.append(any_of(rise, Eq(a.point, b.point), Eq(G, 0)))
        return room


def linear_bounds(operator: Unknown, M: Expr, r: Expr) -> list[Relation]:
    """That x ↦ Mx, plus any r-Lipschitz map, has an operator's properties."""
    identity, found = eye(operator.size), [r >= 0]
    for word, constant in operator.properties:
        if word == "monotone":
            found.append(loewner(2 * (constant + r) * identity, M + M.T))
        elif word == "lipschitz":
            found.append(NORM(M) + r <= constant)
        else:
            found.append(NORM(2 * constant * M - identity) + 2 * constant * r <= 1)
    return found


class Sampling(Rewriter):
    """Rewrites unrolled expressions so that each question is a variable, and gathers the `data`."""

    def __init__(self) -> None:
        super().__init__(rule=self._answer)
        self.data: dict[Expr, Data] = {}
        self._answers: dict[object, Expr] = {}
        self._samples: dict[object, list[Sample]] = {}

    def frozen(self) -> Rewriter:
        """Rewrites what has been rewritten so far, and adds no samples."""
        return Rewriter(self._done)

    def _answer(self, node: Expr) -> Expr:
        if node.op is ENTRYWISE:
            self._check_entrywise(node)
        if node.op not in ops.QUESTIONS:
            return node
        unknown, *given = node.args
        if any(arg.complex for arg in (*given, *unknown.args)):
            raise InputError(f"{unknown!r} is defined over the reals. Use tc.real and tc.imag.")
        data = self.data.setdefault(unknown, Data(Unknown.of(unknown)))
        if node.op not in (ops.VALUE, ops.GRADIENT, ops.IMAGE):
            key = (node.op, unknown, *map(algebraic_key, given))
            if key not in self._answers:
                self._answers[key] = point = self._new(data, node)
                self._add(data, unknown, point, Rewriter({node: point})(sample(node).slope), node)
            return self._answers[key]
        known = self._samples.get((unknown, algebraic_key(given[0])), [])
        if node.op is not ops.VALUE and data.unknown.kinked:
            # The slope that a proximal step or a minimiser implies need not be the one chosen.
            known = [each for each in known if each.slope in data.questions]
        found = known[0] if known else self._visited(data, unknown, given[0])
        if node.op is ops.VALUE:
            return found.value
        data.asked[found] = None
        return found.slope

    def _visited(self, data: Data, unknown: Expr, point: Expr) -> Sample:
        question = (ops.GRADIENT if data.unknown.kind == "function" else ops.IMAGE)(unknown, point)
        return self._add(data, unknown, point, self._new(data, question), question)

    def _add(self, data: Data, unknown: Expr, point: Expr, slope: Expr, source: Expr) -> Sample:
        if len(data.samples) == MOST_SAMPLES:
            raise InputError(
                f"Written out, the claim uses {unknown!r} at more than {MOST_SAMPLES} points. "
                "Lower its number of steps: a proof by induction covers any number."
            )
        here = self._samples.setdefault((unknown, algebraic_key(point)), [])
        value = here[0].value if here else number(0)
        if not here and data.unknown.kind == "function":
            value = self._new(data, ops.VALUE(unknown, point))
        here.append(found := Sample(point, slope, value, least=source.op is ops.ARGMIN))
        data.samples.append(found)
        return found

    def _new(self, data: Data, question: Expr) -> Expr:
        variable = data.variable(_STEMS[question.op], question.shape, len(data.samples))
        data.questions[variable] = question
        return variable

    def _check_entrywise(self, node: Expr) -> None:
        body = set(walk(node.args[:1]))
        for data in self.data.values():
            for question in (q for variable, q in data.questions.items() if variable in body):
                if any(part.op is ITEM and part.data == node.data for part in walk([question])):
                    raise InputError(
                        f"tc.entrywise cannot apply {data.unknown!r} to each entry. Run over an "
                        "index, as in tc.sum(f(x[i]), over=i)."
                    )

"""The rules of algebra and of logic."""

from __future__ import annotations

from collections.abc import Sequence

from ... import operations as ops
from ...expr.graph import sides, walk
from ...expr.indices import free_indices, is_random
from ...expr.nodes import Expr, Relation
from ...expr.sizes import Size
from ...operations.binders import FORALL
from ...operations.logic import COMPARISON, IMPLIES, holds, truth
from ...operations.probability.expectations import ALMOST_SURELY
from ...operations.quantifiers import BINDERS, quantifies
from ..facts import FACTS
from .conditions import in_range, indices_of
from .limits import require
from .signs import Sign, Signs
from .tautologies import are_contradictory
from .theorems import Kernel, Sequent, Theorem, rule, well_formed
from .variables import finite

_SIGNS = {"<=": Sign.NOT_NEGATIVE, "loewner": Sign.NOT_NEGATIVE, "<": Sign.POSITIVE, "=": Sign.ZERO}


def _assumed_by(theorems: Sequence[Theorem]) -> frozenset[Relation]:
    return frozenset[Relation]().union(*(theorem.assumptions for theorem in theorems))


def _binds(node: Expr) -> bool:
    return bool(node.op.binds(node)) or node.op in BINDERS


@rule
def assume(kernel: Kernel, relation: Relation) -> Sequent:
    """A relation holds where it holds."""
    return relation, [relation]


@rule
def cut(kernel: Kernel, theorem: Theorem, lemmas: tuple[Theorem, ...]) -> Sequent:
    """An assumption that is proved gives way to the assumptions of its proof."""
    proved = {lemma.statement for lemma in lemmas}
    return theorem.statement, (theorem.assumptions - proved) | _assumed_by(lemmas)


@rule
def suppose(kernel: Kernel, premise: Relation, theorem: Theorem) -> Sequent:
    """An assumption becomes the premise of an implication."""
    implication = IMPLIES.unchecked(truth(well_formed(premise)), truth(theorem.statement))
    return holds(implication), theorem.assumptions - {premise}


@rule
def logic(kernel: Kernel, goal: Relation, theorems: tuple[Theorem, ...]) -> Sequent:
    """What follows by propositional logic, in which a < b is the negation of b ≤ a."""
    formulas = [(truth(theorem.statement), True) for theorem in theorems]
    follows = are_contradictory([*formulas, (truth(goal), False)], kernel.budget)
    require(follows, "a step does not follow by logic")
    return goal, _assumed_by(theorems)


@rule
def algebra(
    kernel: Kernel, goal: Relation, certificate: Expr, theorems: tuple[Theorem, ...]
) -> Sequent:
    """A relation holds if the gap between its sides expands as a certificate of that sign does."""
    cited = sorted(theorems, key=lambda theorem: _SIGNS[theorem.statement.kind])
    sign = Signs({theorem.gap: _SIGNS[theorem.statement.kind] for theorem in cited})
    residual = kernel.form.gap(goal) - kernel.form(certificate)
    require(residual.is_zero, "a certificate does not expand to the gap between the sides")
    needed, found = _SIGNS[goal.kind], sign(certificate)
    enough = found is needed or (needed is Sign.NOT_NEGATIVE and found)
    require(enough, "the sign of a certificate is not evident")
    divisors = (node.args[1] for node in walk([certificate]) if node.op is ops.DIV)
    evident = {abs(divisor) > 0 for divisor in divisors if sign(divisor) is Sign.POSITIVE}
    conditions = frozenset[Relation]().union(*map(kernel.conditions, [*sides([goal]), certificate]))
    return goal, (conditions - evident) | _assumed_by(theorems)


@rule
def fact(kernel: Kernel, name: str, terms: tuple[object, ...]) -> Sequent:
    """A named fact, for terms that meet its premises and have values."""
    require(name in FACTS, f"there is no fact {name!r:.40}")
    kernel.budget.spend(100)
    premises, conclusion = FACTS[name].instance(terms)
    hermitian = [Relation("=", H, H.H) for H in FACTS[name].hermitian(terms)]
    unseen = [equation for equation in hermitian if not kernel.form.gap(equation).is_zero]
    roots = sides(map(well_formed, [*premises, conclusion, *hermitian]))
    # Those of a comparison count too if it is a part of a statement of logic.
    parts = walk(roots, children=lambda n: n.args * (n.op.logical and not _binds(n)))
    conditions = (kernel.conditions(part) for part in parts if part.op is not COMPARISON)
    return conclusion, frozenset([*premises, *unseen]).union(*conditions)


@rule
def generalise(kernel: Kernel, goal: Relation, theorem: Theorem) -> Sequent:
    """What holds for any indices in range, of which nothing else is assumed, holds for all."""
    require(goal.rhs.op is FORALL, "a generalisation is not for all indices")
    (body, condition), indices = goal.rhs.args, indices_of(goal.rhs)
    require(truth(theorem.statement) == body, "a generalisation is of another statement")
    ranges = (bound for index in indices for bound in in_range(index, Size.of(index)))
    rest = {each for each in theorem.assumptions - {*ranges} if truth(each) != condition}
    free = (index for side in sides(rest) for index in free_indices(side))
    require({*indices}.isdisjoint(free), "an index of a generalisation is not arbitrary")
    return goal, rest


@rule
def every_outcome(kernel: Kernel, theorem: Theorem) -> Sequent:
    """What holds at an outcome of which nothing is assumed holds almost surely."""
    require(not any(map(is_random, sides(theorem.assumptions))), "an outcome is not arbitrary")
    return holds(ALMOST_SURELY(truth(theorem.statement))), theorem.assumptions


@rule
def lemma(
    kernel: Kernel, id: str, link: int, values: tuple[Expr, ...], sizes: tuple[Size, ...]
) -> Sequent:
    """A link of a proved claim, with a value for each variable and a size for each dimension."""
    goal = kernel.lemmas(id, link)
    given, conclusion = goal.instance(values, sizes)
    quantified = any(map(quantifies, sides([goal.conclusion, *goal.given])))
    return conclusion, given + finite(values) * quantified

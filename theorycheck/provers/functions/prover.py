"""Taking a goal apart until it is linear in inner products and values, for a certificate."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...expr.sizes import ONE
from ...kernel.facts import inverses, scalars
from ...kernel.proofs import rules
from ...kernel.proofs.forms import SCALAR, Form
from ...kernel.proofs.theorems import Theorem
from ...lowering.interpolation import essential_laws, laws
from ...operations import ABS, MAX, MIN, POW
from ...operations.logic import holds
from ...operations.unknowns import QUESTIONS, VALUE
from .. import words
from ..context import Context, subterms, terms_of
from ..rewriting import rewritten
from ..words.lemmas import Lemma, known
from ..words.roots import by_squaring, has_norms, squared
from .certificates import Combination
from .inequalities import Choice, Inequalities, without_lengths, without_values
from .multipliers import is_parameter

_FEW_SAMPLES, _FEW_PIECES = 6, 3


def prove(context: Context, goal: Relation) -> Theorem | None:
    """A comparison that follows from the properties of unknown functions, sets and operators."""
    if goal.logical or goal.kind != "<=" or not _speaks_of_points(gap := context.form.gap(goal)):
        return None
    roots = sides(context.around(goal))
    if not any(node.op in QUESTIONS for node in subterms(roots)):
        return None
    if equation := _last_factor(context, goal):
        return rewritten(context, goal, equation)
    found, pieces = Inequalities(context, roots), _piecewise(goal)
    moduli = [node for node in pieces if node.op is ABS and _speaks_of_points(context.form(node))]
    if has_norms(gap) and not moduli and (theorem := by_squaring(context, goal, prove)):
        return theorem
    plain = _is_linear(gap) and all(_speaks_of_points(context.form(node)) for node in pieces)
    if plain and (theorem := _by_combination(context, goal, found)):
        return theorem
    if few := [node for node in pieces if len(node.args) <= _FEW_PIECES]:
        return _by_pieces(context, goal, few[0])
    return _by_other_provers(context, goal, found)


def _is_linear(form: Form) -> bool:
    """Whether no term has more than one inner product, norm or value."""
    ring = form.ring
    return all(sum(abs(e) for a, e in m if not is_parameter(ring, a)) <= 1 for m, _ in form.terms)


def _by_combination(context: Context, goal: Relation, found: Inequalities) -> Theorem | None:
    """Try the inequalities between samples that are ever further apart."""
    facts = [known(context, theorem) for theorem in context.known]
    facts = [lemma for lemma in facts if _speaks_of_points(lemma.form)]
    equations = [lemma for lemma in facts if lemma.theorem.statement.kind == "="]
    given = [lemma for lemma in facts if lemma.theorem.statement.kind in ("<=", "<")]
    given += [
        *filter(None, (squared(context, lemma) for lemma in given)),
        *_extremes(context, goal),
    ]
    gap, tried = context.form.gap(goal), set[tuple[Form, ...]]()
    stages: list[tuple[int | None, Choice]] = [(1, essential_laws), (None, essential_laws)]
    # Laws that others imply keep the degrees low, and serve where μ = L.
    if found.count <= _FEW_SAMPLES:
        stages = [(None, laws if has_norms(gap) else without_lengths)]
    elif not any(node.op is VALUE for node in terms_of(goal)):
        stages.insert(0, (0, without_values))
    for stage in stages:
        lemmas = list(found.lemmas(*stage))
        if (forms := tuple(lemma.form for lemma in lemmas)) not in tried:
            tried.add(forms)
            search = Combination(context, goal, [*given, *lemmas], [*found.equations, *equations])
            if theorem := search.run():
                return theorem
    return None


def _speaks_of_points(form: Form) -> bool:
    """Whether it is a combination of vectors, or a scalar that is not made of parameters alone."""
    if form.sides != SCALAR:
        return form.sides[1] == ONE and all(len(word) == 1 for _, word in form.terms)
    return not all(is_parameter(form.ring, atom) for m, _ in form.terms for atom, _ in m)


def _last_factor(context: Context, goal: Relation) -> Theorem | None:
    """That ρ^(t + 1) = ρ ρ^t, where a step of an induction has the one and knows of the other."""
    assumed = terms_of(*(theorem.statement for theorem in context.known))
    for node in terms_of(goal):
        if node.op is POW and node.shape is None and node.data.terms:
            for other in (n for n in assumed if n.op is POW and n.args == node.args):
                steps = node.data - other.data
                if not steps.terms and steps.offset > 0:
                    return context.fact(inverses.next_power, *node.args, node.data - ONE, 1)
    return None


def _bounds(context: Context, node: Expr) -> Iterator[Lemma]:
    """That a maximum, a minimum or an absolute value bounds each of its pieces."""
    whole, pieces = context.form(node), list(map(context.form, node.args))
    if node.op is ABS:
        yield Lemma(whole - pieces[0], partial(context.fact, scalars.absolute_above, *node.args))
        yield Lemma(whole + pieces[0], partial(context.fact, scalars.absolute_below, *node.args))
        return
    fact, sign = (scalars.minimum_below, 1) if node.op is MIN else (scalars.maximum_above, -1)
    for place, piece in enumerate(pieces):
        yield Lemma((piece - whole) * sign, partial(context.fact, fact, place, *node.args))


def _piecewise(goal: Relation) -> list[Expr]:
    nodes = terms_of(goal)
    return [node for node in nodes if node.op in (ABS, MAX, MIN) and not node.args[0].complex]


def _extremes(context: Context, goal: Relation) -> Iterator[Lemma]:
    for node in _piecewise(goal):
        yield from _bounds(context, node) if _speaks_of_points(context.form(node)) else ()


def _by_pieces(context: Context, goal: Relation, node: Expr) -> Theorem | None:
    """Split on which piece a maximum, a minimum or an absolute value is equal to."""
    facts = {ABS: scalars.absolute_cases, MAX: scalars.maximum_cases, MIN: scalars.minimum_cases}
    if not (exhaustive := context.fact(facts[node.op], *node.args)):
        return None
    cases = list(map(holds, exhaustive.statement.rhs.args))

    def in_case(inner: Context, goal: Relation) -> Theorem | None:
        case = next(case for case in cases if case in inner.assumed)
        return rewritten(inner, goal, rules.assume(inner.kernel, case))

    informed = context.knowing(*(lemma.theorem for lemma in _bounds(context, node)))
    return informed.cases(goal, cases, exhaustive, prover=in_case)


def _by_other_provers(context: Context, goal: Relation, found: Inequalities) -> Theorem | None:
    """A goal that needs Cauchy-Schwarz or a matrix too, if it has only a few inequalities."""
    if found.count > _FEW_SAMPLES // 2:
        return None
    lemmas = [*found.equations, *found.lemmas(None, essential_laws)]
    return words.prove(context, goal, [lemma.theorem for lemma in lemmas if lemma.form.terms])

"""Chernoff's method, for sums of independent variables that are bounded or sub-Gaussian."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import add, mul

from ... import operations as ops
from ...expr.indices import is_random
from ...expr.nodes import Expr, Relation
from ...kernel.facts import Fact
from ...kernel.facts import probability as facts
from ...kernel.proofs.chance import has_means
from ...kernel.proofs.forms import Form, Monomial
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import SUM
from ...operations.elementary import exp
from ...operations.leaves import meaning
from ...operations.logic import COMPARISON, WHERE, where
from ...operations.probability.expectations import MEAN
from ...operations.probability.subgaussian import SUBGAUSSIAN
from ...operations.relations import Eq
from ..context import Context
from ..indices.quantifiers import within
from ..indices.sums import factors_of, range_of
from ..samples import Samples
from ..terms import bare
from .outcomes import averaged, compared_means, plainly


def by_chernoff(context: Context, goal: Relation) -> Theorem | None:
    """Bound each probability by an exponential moment, and each of those by its variance proxy."""
    found: list[Theorem | None] = []
    for node in compared_means(goal):
        if not context.is_new(by_chernoff, node):
            continue
        (body,) = node.args
        if body.op is ops.EXP and not body.complex:
            found += _moment(context, body.args[0])
        elif (
            body.op is WHERE and body.args[0].op is COMPARISON and body.args[0].data in ("<=", "<")
        ):
            found += _tail(context, body)
    theorems = list(filter(None, found))
    return context.knowing(*theorems).prove(goal) if theorems else None


def _tail(context: Context, event: Expr) -> Iterator[Theorem | None]:
    low, high = map(meaning, event.args[0].args)
    two_sided = high.op is ops.ABS and not high.args[0].complex
    ends = [high.args[0], -high.args[0]] if two_sided else [high]
    # The expectations in the threshold are taken to centre the sum.
    terms = context.form(low - ends[0]).terms.items()
    parts = (context.ring.expr(Form(context.ring, {term: c})) for term, c in terms)
    fixed = [part for part in parts if not (is_random(part) or has_means([part]))]
    if not fixed or (proxy := _proxy(context, ends[0] - low)) is None:
        return
    distance = reduce(add, fixed)
    if not any(map(range_of, factors_of(context.form(proxy)))):
        proxy = context.ring.expr(context.form(proxy))
    if not ((above := context.prove(distance >= 0)) and (below := context.prove(proxy >= 0))):
        return
    tilt = distance / proxy
    sign = filter(None, [context.algebra(tilt >= 0, above.gap / below.gap, above, below)])
    inner = context.knowing(below, *sign)
    # Samples are sub-Gaussian only by an estimate, and would break a bound that is tight.
    inner.samples = Samples()
    for end in ends:
        yield (bound := inner.fact(facts.chernoff, low, end, distance, tilt, proxy))
        if not bound:
            return
    yield averaged(context, event <= reduce(add, (where(low <= end, 1, 0) for end in ends)))


def _moment(context: Context, exponent: Expr) -> Iterator[Theorem | None]:
    """That E exp(Z) is exp(E Z) times a factor for each independent part, and a bound on each."""
    if _proxy(context, exponent) is None:
        return
    factors = []
    for tilt, value in _parts(context, exponent):
        if found := _bound(context, value):
            rule, terms, _ = found
            yield context.fact(rule, value, *terms, tilt)
        else:
            term = tilt * (value.args[0] - MEAN(value.args[0]))
            if (proxy := _proxy(_inside(context, value), term)) is not None:
                total = SUM(term, value.args[1], data=value.data)
                yield context.fact(facts.exponential_of_sum, total, proxy / 2)
        factors.append(exp(tilt * (value - MEAN(value))))
    if context.form(exp(exponent)) != context.form(factors[0]):
        yield averaged(context, Eq(exp(exponent), reduce(mul, factors, exp(MEAN(exponent)))))


def _parts(context: Context, value: Expr) -> list[tuple[Expr, Expr]]:
    """The random terms of a scalar, each as a coefficient and the rest."""
    ring, parts = context.ring, dict[Monomial, list[Form]]()
    for (monomial, _), c in context.form(value).terms.items():
        random = tuple(f for f in monomial if is_random(ring.atoms[f[0]].expr))
        fixed = tuple(f for f in monomial if f not in random)
        parts.setdefault(random, []).append(Form(ring, {(fixed, ()): c}))
    return [
        (ring.expr(ring.total(forms)), ring.expr(bare(ring, (random, ()))))
        for random, forms in parts.items()
        if random
    ]


def _proxy(context: Context, value: Expr) -> Expr | None:
    """A variance proxy, if the parts are independent."""
    proxies = []
    for coefficient, part in _parts(context, value):
        if found := _bound(context, part):
            proxies.append(coefficient**2 * found[2])
        elif range_of(part) and (each := _proxy(_inside(context, part), part.args[0])) is not None:
            proxies.append(coefficient**2 * SUM(each, part.args[1], data=part.data))
        else:
            return None
    return reduce(add, proxies) if proxies else None


def _inside(context: Context, node: Expr) -> Context:
    inner = within(context, node)
    plainly(inner, node.args[1] >= 0)
    return inner


def _bound(context: Context, value: Expr) -> tuple[Fact, tuple[Expr, ...], Expr] | None:
    """The fact that makes something sub-Gaussian, its other terms, and the variance proxy."""
    own = context.form(value)
    for theorem in context.compound:
        formula = theorem.statement.rhs
        if formula.op is SUBGAUSSIAN and context.form(formula.args[0]) == own:
            return facts.subgaussian_tilt, formula.args[1:], formula.args[1] ** 2
    lows, highs = [], []
    for known in (t.statement for t in context.known if t.statement.kind in ("<=", "<")):
        lhs, rhs = known.lhs, known.rhs
        if not is_random(lhs) and context.form(rhs) == own:
            lows.append(lhs)
        elif not is_random(rhs) and context.form(lhs) == own:
            highs.append(rhs)
        elif not is_random(rhs) and lhs.op is ops.ABS and context.form(lhs.args[0]) == own:
            lows, highs = [*lows, -rhs], [*highs, rhs]
    if lows and highs:
        return facts.bounded_tilt, (lows[-1], highs[-1]), (highs[-1] - lows[-1]) ** 2 / 4
    return None

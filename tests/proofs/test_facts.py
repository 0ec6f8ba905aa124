"""Every fact that the kernel trusts holds at random exact points, real and complex."""

from contextlib import suppress
from inspect import Parameter, signature
from itertools import cycle, islice

import numpy as np
import pytest
from exact_points import outcomes
from fact_examples import EXAMPLES

import theorycheck as tc
from theorycheck.expr.sizes import Size
from theorycheck.kernel.facts import FACTS, Fact
from theorycheck.kernel.facts.registry import Hermitian, Matrix, Real, given
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.theorems import Kernel

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 3)


def term(sort, name, earlier, rng):
    def any_of(*options):
        return options[rng.integers(len(options))]

    field = any_of("real", "real", "complex")
    if sort == "Term":
        return term(any_of("Scalar", "Matrix", "Square"), name, earlier, rng)
    if sort in ("Size", "int"):
        return any_of(0, 1, 2, 3) if sort == "int" else any_of(Size(), Size(1), Size(2), k.data)
    if sort in ("Real", "Scalar"):
        norms = [tc.norm(X, "fro") for X in earlier if getattr(X, "shape", None)]
        x = tc.scalar(name, field=field if sort == "Scalar" else "real")
        return any_of(x, x, abs(x), tc.integer(name), *norms)
    if sort == "Matrix":
        return tc.matrix(name, *any_of((n, n), (n, k), (k, n), (n, 1), (n, k)), field=field)
    side = any_of(n, n, n, k)
    X, P = tc.matrix(name, side, side, field=field), tc.psd(name, side, field=field)
    below = [Y + P for Y in earlier if getattr(Y, "shape", None) == P.shape]
    return any_of(X, X, P) if sort == "Square" else any_of(X + X.H, P, P, *below)


def random_terms(fact, rng):
    kinds = [each.kind for each in signature(fact.state).parameters.values()]
    while True:
        terms, more = [], int(rng.integers(3)) * (Parameter.VAR_POSITIONAL in kinds)
        for place, sort in enumerate(fact.sorts + fact.sorts[-1:] * more):
            terms.append(term(sort, "abcdefghlm"[place], terms, rng))
        yield tuple(terms)


def trials(fact, wanted=40):
    """The outcomes at points that meet the premises, with the terms, until there are enough."""
    rng, kernel, found = np.random.default_rng(0), Kernel(Budget(10**9)), []
    examples = EXAMPLES.get(fact.name)
    for tried, terms in enumerate(
        islice(cycle(examples) if examples else random_terms(fact, rng), 300)
    ):
        with suppress(*[Rejected] * (not examples)):
            theorem = rules.fact(kernel, fact.name, terms)
            found += [(outcome, theorem) for outcome in outcomes(theorem, rng, 4)]
        if len(found) >= wanted and tried >= len(examples or ()):
            break
    return found


@pytest.mark.parametrize("name", sorted(FACTS))
def test_a_fact_holds_wherever_its_premises_do(name):
    found = trials(FACTS[name])
    assert len(found) >= 10, "Give it terms in fact_examples/ that meet its premises more often."
    assert not [theorem for outcome, theorem in found if outcome is False]


def no_transpose(A: Matrix):
    return tc.real(tc.trace(A.T @ A)) >= 0


def monotone_square(A: Hermitian, B: Hermitian):
    return given(tc.loewner(A, B), then=tc.loewner(A @ A, B @ B))


def no_zero(a: Real):
    return a**2 > 0


@pytest.mark.parametrize(
    ("state", "sorts"),
    [(no_transpose, ["Matrix"]), (monotone_square, ["Hermitian"] * 2), (no_zero, ["Real"])],
)
def test_a_false_fact_would_be_caught(state, sorts, monkeypatch):
    false = Fact(state, "", "")
    vars(false)["sorts"] = sorts
    monkeypatch.setitem(FACTS, false.name, false)
    assert False in [outcome for outcome, _ in trials(false)]

"""What unknown functions, sets and operators mean, and what a counterexample to one shows."""

import pickle
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.kernel.certificates import certify
from theorycheck.kernel.facts.interpolation import BETWEEN
from theorycheck.kernel.proofs import rules
from theorycheck.kernel.proofs.limits import Budget, Rejected
from theorycheck.kernel.proofs.theorems import Kernel
from theorycheck.lowering.interpolation import lower_bound
from theorycheck.operations.unknowns import FIXED_POINT, PROX
from theorycheck.provers.driver import attempt
from theorycheck.search import SPOT_CHECK, search

n, T = tc.dim("n", 1, 3), tc.dim("T", 1, 4)
x, y, u = (tc.vector(name, n) for name in "xyu")
L, mu, t = tc.scalar("L", 0), tc.scalar("mu", 0), tc.index("t", T)
f = tc.function("f", n, smooth=L, strongly_convex=mu)
h, C = tc.function("h", n, convex=True), tc.convex_set("C", n)
descent = tc.recurrence("z", x, lambda t, z: z - f.grad(z) / L)


def sq(vector):
    return tc.norm(vector) ** 2


def checked(conclusion, *given, **options):
    return tc.Inequality("claim", conclusion, given=given, **options).check(effort="quick")


@pytest.mark.parametrize(
    ("mistake", "remedy"),
    [
        (lambda: tc.function("f", n, smooth=1, strongly_convex=2), "class of f is empty"),
        (lambda: tc.function("f", n, smooth=tc.scalar("L", 0, 1), strongly_convex=2), "is empty"),
        (lambda: tc.function("f", n, smooth=-1), "is empty"),
        (lambda: tc.function("f", n, strongly_convex=mu, lipschitz=1), "Drop `lipschitz`"),
        (lambda: tc.operator("T", n, monotone=2, lipschitz=1), "is empty"),
        (lambda: tc.operator("T", n, monotone=2, cocoercive=1), "is empty"),
        (lambda: tc.function("f", n, concave=True), "no property 'concave'.*strongly_convex"),
        (lambda: tc.operator("T", n, smooth=1), "no property 'smooth'.*cocoercive"),
        (lambda: tc.convex_set("C", n, diameter=1), "no property 'diameter'"),
        (lambda: tc.operator("T", n, monotone=True), "monotone=0 is plain"),
        (lambda: tc.function("f", n, smooth=t), "nor depend on an index"),
        (lambda: tc.function("f", n, smooth=1).prox(x, 1), "convex=True"),
        (lambda: h.prox(x, 0), "give a positive one"),
        (lambda: h(tc.vector("w", 2)), "takes a vector of size n"),
        (lambda: tc.family(h, T)(x), r"Take one member, as in h\[i\]"),
        (lambda: checked(f(descent[130]) <= f(x)), "more than 128 points"),
        (lambda: h[0], "Too many subscripts"),
        (lambda: checked(h(tc.vector("w", n, field="complex")) >= 0), "over the reals"),
        (lambda: checked(h(x) <= tc.function("h", n)(x)), "two different things named 'h'"),
        (lambda: checked(tc.norm(tc.entrywise(lambda a: h(a * x), x)) >= 0), "Run over an index"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(mistake, remedy):
    with pytest.raises(tc.InputError, match=remedy):
        mistake()


def test_constants_that_leave_the_class_empty_give_no_pass():
    result = checked(f(x) <= f(y), mu > L)
    assert (result.verdict, result.points) == ("inconclusive", 0)


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        (h.grad, {"h[0]": 0, "h[1]": 0, "h.grad[0]": [[0]], "h.grad[1]": [[1]]}),
        (tc.operator("A", n, monotone=0), {"A[0]": [[0]], "A[1]": [[1]]}),
        (tc.function("g", n), {"g[0]": 0, "g[1]": 1, "g.grad[0]": [[0]], "g.grad[1]": [[0]]}),
    ],
)
def test_equal_points_have_equal_answers(answer, values):
    claim = tc.Inequality("same", tc.Eq(answer(x), answer(y)))
    if "h[0]" in values:
        assert certify(claim, {"n": 1}, values | {"x": [[-1]], "y": [[0]]})
    with pytest.raises(NotCertified, match="hypothesis"):
        certify(claim, {"n": 1}, values | {"x": [[0]], "y": [[0]]})


def test_a_subgradient_at_a_minimiser_need_not_vanish_but_a_gradient_does():
    assert checked(tc.Eq(h.grad(h.argmin), 0)).verdict == "refuted"
    assert checked(tc.Eq(f.grad(f.argmin), 0)).verdict == "proved"


def test_a_witness_is_the_data_of_a_convex_function():
    """On a line, that is for the chords to rise, with each slope between its two."""
    result = checked(h(x) + h(y) >= 2 * h(u), tc.Eq(3 * u, x + 2 * y))
    (table,), (figure,) = result.tables, result.figures
    assert (result.witness.dims, table.columns) == ({"n": 1}, ["Point", "x", "h(x)", "Subgradient"])
    rows = sorted(tuple(map(Fraction, row[1:])) for row in table.rows)
    assert all(g <= (fb - fa) / (b - a) <= k for (a, fa, g), (b, fb, k) in pairwise(rows))
    assert sorted(figure.panels[0].series[0].x) == [float(row[0]) for row in rows]


def test_values_that_no_member_takes_are_no_witness():
    claim = tc.Inequality("bound", sq(f.grad(x)) <= L * (f(x) - f(f.argmin)))
    witness = claim.check(effort="quick").witness
    assert certify(claim, witness.dims, witness.fractions)
    steeper = {**witness.fractions, "f.grad[0]": [[100 * witness.fractions["f.grad[0]"][0][0]]]}
    with pytest.raises(NotCertified, match="hypothesis"):
        certify(claim, witness.dims, steeper)


def test_two_properties_of_an_operator_are_refuted_by_an_explicit_member():
    A = tc.operator("A", n, monotone=0, lipschitz=1)
    witness = checked(sq(x - A(x) / 10 - A.zero) <= sq(x - A.zero)).witness
    M, rest = witness.arrays["A.linear[0]"], witness.arrays["A.rest[0]"]
    assert witness.dims["n"] >= 2
    assert all(M.diagonal() >= rest)
    assert all((M**2).sum(axis=0) ** 0.5 + rest <= 1)


def test_a_witness_names_the_step_that_fails():
    gap = tc.forall(f(descent[t + 1]) < f(descent[t]) - sq(f.grad(descent[t])) / L, over=t)
    assert checked(gap).witness.indices == {"t": 0}


@pytest.mark.parametrize(
    "invariant",
    [
        sq(descent[T] - f.argmin) <= (1 - mu / L) ** (2 * T) * sq(x - f.argmin),
        f(descent[T]) - f(f.argmin) <= (1 - mu / L) ** T * (f(x) - f(f.argmin)),
        tc.sum(sq(f.grad(descent[t])), over=t) <= 2 * L * (f(x) - f(descent[T])),
    ],
)
def test_an_invariant_is_proved_for_every_number_of_steps(invariant):
    assert attempt(tc.Inequality("invariant", invariant)).proved


def test_what_the_steps_need_is_known_under_an_extreme():
    """Only the recurrence divides by L."""
    s = tc.index("s", 4)
    least = tc.inf(sq(f.grad(descent[s])), over=s)
    assert attempt(tc.Inequality("least", least <= 4 * L * (f(x) - f(f.argmin)) / 11)).proved


def test_a_minimiser_may_be_stated_by_a_quantifier():
    optimal = [C.contains(x), tc.forall(f(x) + h(x) <= f(u) + h(u), over=u, given=C.contains(u))]
    slope = tc.inner(f.grad(x), y - x) + h(y) - h(x)
    inside = tc.Inequality("inside", slope >= 0, given=[optimal, C.contains(y)])
    assert search(inside, SPOT_CHECK, np.random.default_rng(0)).verdict == "held"
    assert checked(slope >= 0, optimal).verdict == "refuted"


def test_an_infimum_of_a_function_is_its_least_value():
    gap = f(x) - tc.inf(f(u), over=u)
    assert checked(sq(f.grad(x)) <= Fraction(1999, 1000) * L * gap).verdict == "refuted"


def test_a_proof_cannot_assume_a_minimiser_that_the_claim_lacks():
    """An affine function with a minimiser is constant."""
    affine = tc.function("f", n, smooth=0)
    flat = sq(affine.grad(x)) <= 0
    assert attempt(tc.Inequality("with", flat, given=affine(affine.argmin) <= 0)).proved
    lines = [affine(affine.argmin) <= affine(x)]
    assert not attempt(tc.Inequality("without", flat, by=lines)).proved


@pytest.mark.parametrize(
    "question",
    [
        FIXED_POINT(h.node),
        PROX(tc.function("h", n, smooth=1).node, x, 1),
        replace(h.grad(y), args=(h.node, y, y)),
        f.grad(y),
    ],
)
def test_a_fact_refuses_a_sample_that_the_unknown_does_not_have(question):
    first = question if question.args[0] != f.node else h.grad(x)
    with pytest.raises(Rejected):
        rules.fact(Kernel(Budget(10**6)), BETWEEN[lower_bound].name, (first, question))


def test_a_claim_is_typeset_with_its_classes_and_survives_a_pickle():
    claim = tc.Inequality("shown", h(C.project(h.prox(x, 2))) <= f(f.argmin))
    described = pickle.loads(pickle.dumps(claim)).describe()
    assert described.text == "h(P_C(prox[2 h](x))) ≤ f(x_f*)"
    assert any(r"\mu\text{-strongly convex}" in line for line in described.definitions)
    assert described.fingerprint == claim.fingerprint

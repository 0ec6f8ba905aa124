"""Sums, quantifiers, families and recurrences mean what Python's loops do."""

import math
from fractions import Fraction

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.expr.graph import variables
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.kernel.reals import OutsideDomain
from theorycheck.lowering.real_form import RealForm
from theorycheck.symbolic import prove

T, n = tc.dim("T", 0, 4), tc.dim("n", 2, 2)
t, k = tc.index("t", T), tc.index("k", T)
s, later = tc.index("s", t), tc.index("j", t + 1, T)
a, A = tc.family(tc.scalar("a"), T), tc.family(tc.matrix("A", n, n), T)
b = tc.family(tc.family(tc.scalar("b"), T), 2)
x, M = tc.vector("x", n), tc.matrix("M", n, n)

RNG = np.random.default_rng(0)
a_, b_ = RNG.permutation([-3.0, -1, 2, 5]), RNG.integers(-4, 5, (2, 4)) * 1.0
A_, x_, M_ = (RNG.integers(-2, 3, shape) * 1.0 for shape in [(4, 2, 2), (2, 1), (2, 2)])
VALUES = {"x": x_, "M": M_} | {f"b[{i},{j}]": value for (i, j), value in np.ndenumerate(b_)}
VALUES |= {
    f"{name}[{i}]": v for name, values in (("a", a_), ("A", A_)) for i, v in enumerate(values)
}


def value(item, count):
    expr = tc.where(item, 1, 0) if isinstance(item, tc.Relation) else item
    lowered = RealForm()(Unroller({"T": count, "n": 2})(expr))
    point = {
        v: [list(map(Fraction, row)) for row in np.atleast_2d(VALUES[v.data.name]).tolist()]
        for v in variables([lowered])
    }
    return np.array(Evaluator({}, point).rows(lowered), dtype=float)


def iterated(first, step, count):
    for number in range(count):
        first = step(number, first)
    return first


descent = tc.recurrence("y", x, lambda t, y: y - tc.grad(tc.norm(M @ y - x) ** 2, y) / (t + 2))
driven = tc.recurrence("z", x, lambda t, z: A[t] @ z + a[t] * x)
_, second = tc.recurrence(("f", "g"), (1, 1), lambda t, f, g: (g, f + g))

LOOPS = [
    (tc.sum(a[t] * t, over=t), lambda T: sum(a_[t] * t for t in range(T))),
    (tc.sum(A[t], over=t), lambda T: A_[:T].sum(0)),
    (
        tc.sum(a[t] * a[s] / (t - s), over=[t, s]),
        lambda T: sum(a_[t] * a_[s] / (t - s) for t in range(T) for s in range(t)),
    ),
    (
        tc.sum(a[t] * tc.prod(a[later], over=later), over=t),
        lambda T: sum(a_[t] * math.prod(a_[t + 1 : T]) for t in range(T)),
    ),
    (
        tc.sum(a[t], over=t) * tc.sum(a[t] ** t, over=t),
        lambda T: a_[:T].sum() * (a_[:T] ** np.arange(T)).sum(),
    ),
    (tc.sum(a[t - 1], over=t, given=[t > 0]), lambda T: a_[: max(T - 1, 0)].sum()),
    (tc.sum(tc.where(t < T - 1, a[t + 1], 7), over=t), lambda T: a_[1:T].sum() + 7 * (T > 0)),
    (tc.sum(tc.log(a[t]) * 0 + a[t], over=t, given=[a[t] > 0]), lambda T: a_[:T].clip(0).sum()),
    (tc.sum(b[1][t] * b[0, T - 1 - t], over=t), lambda T: b_[1, :T] @ b_[0, :T][::-1]),
    (tc.prod(A[t], over=t), lambda T: iterated(np.eye(2), lambda t, X: X @ A_[t], T)),
    (tc.forall(a[t] <= a[k], over=[t, k], given=[t < k]), lambda T: all(np.diff(a_[:T]) >= 0)),
    (tc.forall(tc.exists(a[k] < a[t], over=k), over=t), lambda T: T == 0),
    (tc.exists(a[t] > 1, over=t, given=[a[t] < 3]), lambda T: 2 in a_[:T]),
    (second[T], lambda T: [1, 2, 3, 5, 8][T]),
    (driven[T], lambda T: iterated(x_, lambda t, z: A_[t] @ z + a_[t] * x_, T)),
    (descent[T], lambda T: iterated(x_, lambda t, y: y - 2 * M_.T @ (M_ @ y - x_) / (t + 2), T)),
    (tc.sum(second[t + 1] - second[t], over=t), lambda T: [0, 1, 2, 4, 7][T]),
    (tc.grad(tc.sum(x.T @ A[t] @ x, over=t), x), lambda T: (A_ + A_.mT)[:T].sum(0) @ x_),
    (
        tc.sum(tc.grad(tc.sum(a[k] * a[t] ** 2, over=k), a[t]), over=t),
        lambda T: 2 * a_[:T].sum() ** 2 + (a_[:T] ** 2).sum(),
    ),
    (
        tc.hessian(tc.sum(x[0] ** t * x[1], over=t), x, x),
        lambda T: sum(t * (t + 1) * x_[0] ** t * x_[1] for t in range(T)),
    ),
]


@pytest.mark.parametrize(("item", "loop"), LOOPS, ids=[repr(item) for item, _ in LOOPS])
@pytest.mark.parametrize("count", range(5))
def test_the_value_is_that_of_the_loop(item, loop, count):
    assert value(item, count) == pytest.approx(np.atleast_2d(loop(count)) * 1.0)


@pytest.mark.parametrize(("extreme", "builtin"), [(tc.sup, max), (tc.inf, min)])
@pytest.mark.parametrize("floor", [-9, 0, 9])
@pytest.mark.parametrize("count", range(5))
def test_an_extreme_has_a_value_unless_it_is_empty(extreme, builtin, floor, count):
    item, chosen = extreme(a[t], over=t, given=[a[t] > floor]), [v for v in a_[:count] if v > floor]
    if chosen:
        assert value(item, count) == builtin(chosen)
    else:
        with pytest.raises(OutsideDomain):
            value(item, count)


def test_the_count_is_searched_and_the_witness_shows_each_member_and_the_index():
    N = tc.dim("N", 1, 12)
    u, i = tc.family(tc.scalar("u", 0, 1), N), tc.index("i", N)
    j = tc.index("j", i + 1)
    witness = tc.Inequality("c", tc.forall(tc.sum(u[j], over=j) <= 10.5, over=i)).check().witness
    assert (witness.dims, witness.indices) == ({"N": 11}, {"i": 10})
    assert list(witness.values) == [f"u[{i}]" for i in range(11)]
    assert float(witness.lhs) == pytest.approx(sum(witness.fractions.values()))


@pytest.mark.parametrize(
    "relation",
    [
        tc.sum(tc.sqrt(-1 - a[t] ** 2), over=t) >= 1,
        tc.where(x[0] > 0, tc.sqrt(x[0]), 0) * 0 <= x[0],
        tc.Eq(
            tc.sum(A[t], over=t) @ tc.sum(A[t].T @ A[t], over=t),
            tc.sum(A[t] @ A[t].T @ A[t], over=t),
        ),
        tc.scalar("z", field="complex") ** 2 + tc.conj(tc.scalar("z", field="complex")) ** 2 >= 0,
        tc.Eq(tc.hermitian("H", n).T, tc.hermitian("H", n)),
        tc.prod(a[t], over=t) >= 0,
    ],
    ids=repr,
)
def test_the_prover_learns_nothing_false_from_the_new_operations(relation):
    assert not prove(tc.Inequality("c", relation))[0].proved


def test_an_equation_between_variables_does_not_equate_their_derivatives():
    y = tc.vector("y", n)
    claim = tc.Identity("c", *(tc.grad(x[0] * y[1], v) for v in (x, y)), given=[tc.Eq(x, y)])
    assert not prove(claim)[0].proved
    assert claim.check(effort="quick").verdict == "refuted"


def test_a_sum_of_thousands_of_whole_numbers_is_unrolled():
    i = tc.index("i", 3000)
    assert tc.Identity("c", 2 * tc.sum(i, over=i), 3000 * 2999).check().passed

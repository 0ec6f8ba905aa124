"""Closed forms and dual bounds against brute force, at data with zeros, ties and empty sets.

The bound variable runs over a grid, and the statement is evaluated there as it was written.
"""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.lowering.inner.exact import Assumptions, least, posed
from theorycheck.lowering.inner.reductions import Solver
from theorycheck.lowering.inner.supply import Supply
from theorycheck.lowering.real_form import RealForm
from theorycheck.numeric import Layout, Program
from theorycheck.operations.logic import TRUE, truth
from theorycheck.variables.kinds import domain

a, r, y, w = tc.scalar("a"), tc.scalar("r"), tc.vector("y", 2), tc.vector("w", 2)
A, H = tc.matrix("A", 2, 2), tc.symmetric("H", 2)
t, u, k = tc.scalar("t"), tc.scalar("u", 0, 2), tc.integer("k")
x, p, X = tc.vector("x", 2), tc.simplex("p", 2), tc.matrix("X", 2, 2)
S, P, E = tc.symmetric("S", 2), tc.psd("P", 2), tc.projection("E", 2)
Q = tc.orthonormal("Q", 2, 2)
DATA = [a, r, y, w, A, H]


def fro(M):
    return tc.norm(M, "fro")


def of_a_number(z):
    bodies = [a * z**2 + y[0] * z, abs(z - a), a * tc.exp(z), tc.min(z, a * z), z * (z + 1)]
    sets = [[], [z >= r], [z > r, 2 * z < w[0]], [abs(z - w[0]) <= r], [tc.Eq(r * z, w[0])]]
    return product([z], bodies, sets)


def of_a_vector(z, *sets):
    bodies = [y.T @ z, z.T @ H @ z, z.T @ H @ z + y.T @ z, tc.norm(A @ z - y), z[0] * z[1]]
    return product([z], [*bodies, a * tc.norm(A @ z, 1), tc.norm(z - y, "inf")], sets)


def of_a_matrix(Z, *sets):
    return product([Z], [tc.inner(A, Z), fro(Z - H), tc.norm(Z - A), fro(A @ Z) ** 2], sets)


PROBLEMS = {
    "real": of_a_number(t),
    "bounded": of_a_number(u),
    "whole": of_a_number(k),
    "simplex": of_a_vector(p, [], [p[0] <= r]),
    "vector": of_a_vector(
        x,
        [],
        [tc.norm(x) <= r],
        [tc.norm(x) ** 2 < r],
        [tc.Eq(tc.norm(x), r)],
        [tc.norm(x - w) <= r],
        [tc.norm(x, 1) <= r],
        [tc.Eq(tc.norm(x, "inf"), r)],
        [tc.Eq(w.T @ x, r)],
        [tc.Eq(w.T @ x, 0), tc.norm(x) <= r],
        [tc.rank(tc.diag(x)) <= 1, tc.norm(x) <= r],
        [-1 <= x[0], x[0] < r, abs(x[1]) <= a],
        [w.T @ x <= r, tc.norm(x) <= 2],
    ),
    "matrix": of_a_matrix(X, [tc.norm(X) <= r], [tc.norm(X, "max") <= r], [tc.rank(X) <= 1]),
    "symmetric": of_a_matrix(S, [], [tc.norm(S, "nuc") <= r], [tc.rank(S) <= 1, fro(S) <= r]),
    "semidefinite": of_a_matrix(P, [], [tc.Eq(tc.trace(P), r)], [tc.loewner(P, tc.eye(2))]),
    "projection": of_a_matrix(E, [], [tc.Eq(tc.rank(E), 1)]),
    "orthonormal": of_a_matrix(Q, []),
}


def grid(z, reach):
    """Points of a variable's kind, with its entries up to `reach` where it has no bound."""
    angles = np.linspace(0, 2 * np.pi, 73)[:-1]
    cos, sin = np.cos(angles), np.sin(angles)
    if z in (E, Q):
        lines = np.column_stack([cos**2, cos * sin, sin**2])
        turns = [np.column_stack([cos, -sign * sin, sin, sign * cos]) for sign in (1, -1)]
        return np.vstack([lines, [[0, 0, 0], [1, 0, 1]]] if z == E else turns)
    if z == p:
        return np.column_stack([line := np.linspace(0, 1, 65), 1 - line])
    width = Layout([z], {}).width
    line = np.arange(
        -reach, reach + 1e-9, 1 if z == k else reach / {1: 256, 2: 32, 3: 8, 4: 4}[width]
    )
    points = np.array([*product(line, repeat=width)])
    if z == x:
        return np.vstack([points, *(size * np.column_stack([cos, sin]) for size in (1, 2))])
    if z in (S, P):
        lines = np.column_stack([cos**2, cos * sin, sin**2])[:36]
        return np.vstack([points, *(size * lines for size in (-2, -1, 1, 2))])
    return points


def values(outputs, variables, first, second):
    """Of each output, at each row of `first` followed by each row of `second`."""
    program = Program(list(map(RealForm(), outputs)), Layout([*DATA, *variables], {}), {})
    rows = np.hstack([np.repeat(first, len(second), axis=0), np.tile(second, (len(first), 1))])
    return program(rows).reshape(len(outputs), len(first), len(second))


def is_met(relation):
    slack = relation.rhs - relation.lhs
    if relation.kind == "=":
        return truth((fro(slack) if slack.shape else abs(slack)) <= 1e-12)
    least = tc.eigmin(slack) if slack.shape else slack
    return truth(least > 1e-12 if relation.kind == "<" else least >= -1e-12)


def brute_force(z, body, given, data):
    """For each row of data, the least value on fine grids, and with a wide one too, or ∞."""
    unroll, fine = Unroller({}), np.vstack([grid(z, 2), grid(z, 8)])
    conditions = [is_met(unroll.relation(each)) for each in [*given, *domain(z)]]
    value, *met = values(
        [unroll(body), TRUE, *conditions], [z], data, np.vstack([fine, grid(z, 512)])
    )
    found = np.where(np.all(met, axis=0), value, np.inf)
    return found[:, : len(fine)].min(axis=1), found.min(axis=1)


def check(z, body, given, rng):
    """Compare what the solver finds with brute force, and tell which kind of answer that was."""
    binder, supply = Unroller({})(tc.inf(body, over=z, given=given)), Supply(DATA, [])
    optimum = least(posed(binder, Assumptions()), Assumptions(), Solver(supply.multiplier))
    if optimum is None:
        return "none"
    data = rng.choice([-2, -1, -1, 0, 0, 1, 1, 2], (12, Layout(DATA, {}).width))
    fine, wide = brute_force(z, body, given, data)
    if multipliers := [*supply.variables.values()]:
        drawn = rng.choice([-1, -0.5, 0, 0, 0.5, 1], (1000, Layout(multipliers, {}).width))
        needs = [optimum.finite, *(truth(each) for m in multipliers for each in domain(m))]
        bound, *met = values([optimum.value, *needs], multipliers, data, drawn)
        best = np.where(np.all(np.equal(met, 1), axis=0), bound, -np.inf).max(axis=1)
        assert (best <= wide + 1e-7).all(), binder
        return "bound" if np.isfinite(best).any() else "none"
    parts = [optimum.value, optimum.finite, optimum.inhabited]
    points = (Layout(DATA, {}).unpack([*map(Fraction, row)]) for row in data.tolist())
    parts, exactly = [*map(RealForm(), parts)], (Evaluator({}, point) for point in points)
    value, finite, inhabited = np.array([[float(at(part)) for part in parts] for at in exactly]).T
    assert (inhabited == (wide < np.inf)).all(), binder
    assert (wide < -3)[inhabited > finite].all(), binder
    near = (value - 1e-7 <= wide) & (fine <= value + 0.25 * (1 + abs(value)))
    assert near[inhabited * finite == 1].all(), binder
    return "closed form"


@pytest.mark.parametrize("family", PROBLEMS)
def test_closed_forms_are_the_least_values_and_bounds_lie_below_them(family):
    rng = np.random.default_rng(0)
    with np.errstate(all="ignore"):
        assert "closed form" in [check(*problem, rng) for problem in PROBLEMS[family]]


TRUE_CLAIMS = {
    "a namesake has no sign": (tc.inf(t, over=t, given=t <= 1) <= 0, t >= 0),
    "a positive product is not convex": (tc.sup(p[0] * p[1], over=p) >= 0.2, []),
    "an infimum is not reached": (tc.where(tc.forall(tc.exp(t) > 0, over=t), 1, 0) >= 1, []),
}


@pytest.mark.parametrize("name", TRUE_CLAIMS)
@pytest.mark.usefixtures("search_alone")
def test_a_closed_form_refutes_no_true_claim(name):
    conclusion, given = TRUE_CLAIMS[name]
    assert tc.Inequality("claim", conclusion, given=given).check(effort="quick").passed

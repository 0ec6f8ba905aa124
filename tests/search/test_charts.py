"""Hypotheses are met by construction, out to their boundaries."""

from itertools import pairwise

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.numeric import Layout
from theorycheck.search.charts import solved_chart
from theorycheck.search.charts.cases import flattened
from theorycheck.search.screening.measures import outputs
from theorycheck.search.screening.space import Space
from theorycheck.search.searchers.sampling import Sampler

I = tc.eye(3)
A, B, S, D = tc.psd("A", 3), tc.psd("B", 3), tc.symmetric("S", 3), tc.diagonal("D", 3)
M, N, F, U = (
    tc.matrix("M", 3, 3),
    tc.matrix("N", 3, 3),
    tc.matrix("F", 3, 2),
    tc.orthonormal("U", 3, 2),
)
mu, L, count = tc.scalar("mu", 0), tc.scalar("L", 0), tc.integer("count", 1, 10**18)
i, j = tc.index("i", 3), tc.index("j", 3)


def sample(*given, mention=(), points=4000):
    """The values of the variables, by name, at points of the chart."""
    claim = tc.Inequality("c", sum(map(tc.norm, mention), tc.constant("c", 0)) >= 0, given=given)
    chart = solved_chart(flattened(claim.instance({})), {})
    space, layout = Space(chart, outputs(chart), {}), Layout(claim.variables, {})
    points = Sampler(space)(np.random.default_rng(0), points)
    with np.errstate(all="ignore"):
        admissible = space.read(points).admissible
    assert admissible.mean() > 0.4
    packed = np.pad(space.variables(points[admissible], layout), ((0, 0), (0, 1)))
    values = {v.data.name: packed[:, places] for v, places in layout.places.items()}
    # NumPy's own rounding would blur the comparison at extreme scales.
    sizes = np.array(
        [abs(value).max(axis=(1, 2)) for name, value in values.items() if name != "count"]
    )
    moderate = ((sizes < 1e3) & ((sizes > 1e-3) | (sizes == 0))).all(axis=0)
    return {name: value[moderate] for name, value in values.items()}


def low(X):
    return np.linalg.eigvalsh(X)[:, 0]


def size(X, kind=2):
    return np.linalg.norm(X, kind, axis=(1, 2))


@pytest.mark.parametrize(
    ("given", "slacks"),
    [
        (
            [tc.loewner(I, A), tc.loewner(A, B), tc.loewner(B, 2 * I)],
            lambda A, B: [low(A) - 1, low(B - A), low(-B) + 2],
        ),
        (
            [tc.loewner(mu * I, S), tc.loewner(S, L * I)],
            lambda mu, S, L: [low(S) - mu[:, 0, 0], low(-S) + L[:, 0, 0]],
        ),
        ([tc.eigmin(D) >= -1, tc.eigmax(D) <= 3], lambda D: [low(D) + 1, low(-D) + 3]),
        ([tc.norm(M - N) <= tc.svmin(N) / 2], lambda M, N: [size(N, -2) / 2 - size(M - N)]),
        ([tc.norm(S - I, "fro") ** 2 <= 4], lambda S: [2 - size(S - np.eye(3), "fro")]),
        ([tc.norm(M - M) <= 1, tc.norm(M - N) <= 1], lambda M, N: [1 - size(M - N)]),
        ([tc.norm(I - M @ N) <= 0.5], lambda M, N: [0.5 - size(np.eye(3) - M @ N)]),
        (
            [tc.chain(0, "<=", tc.block([[A, M], [M.T, S]]), "<=", tc.eye(6))],
            lambda A, M, S: [low(W := np.block([[A, M], [M.mT, S]])), low(-W) + 1],
        ),
        ([tc.norm(M, "nuc") <= 1], lambda M: [1 - size(M, "nuc")]),
        ([tc.forall(M[i, j] >= 0, over=[i, j])], lambda M: [M[:, 0, 1], M[:, 2, 2]]),
        ([tc.inf(S[i, j], over=[i, j]) >= -1], lambda S: [S.min(axis=(1, 2)) + 1]),
        (
            [tc.norm(I - 2 * S, "max") <= 1, S[1, 0] <= 0.25],
            lambda S: [S[:, 0, 0], 1 - S[:, 1, 1], 0.25 - S[:, 0, 1], S[:, 0, 1] + 0.5],
        ),
        (
            [tc.forall(S[i, j] >= 0, over=[i, j]), tc.norm(S) <= 2],
            lambda S: [S.min(axis=(1, 2)), 2 - size(S)],
        ),
        (
            [tc.norm(M, "max") <= 1, tc.norm(M, "fro") <= 2],
            lambda M: [1 - abs(M).max(axis=(1, 2)), 2 - size(M, "fro")],
        ),
        ([tc.trace(A @ A) >= 5], lambda A: [size(A, "fro") ** 2 - 5]),
        ([tc.sqrt(9 / count) <= mu], lambda count, mu: [(mu - 3 / count**0.5)[:, 0, 0]]),
    ],
    ids=lambda item: repr(item) if isinstance(item, list) else "",
)
def test_inequalities_are_met_with_room_and_without(given, slacks):
    for slack in slacks(**sample(*given)):
        assert -1e-9 < slack.min() < 1e-6
        assert slack.max() > 0.3


@pytest.mark.parametrize(
    ("given", "residual"),
    [
        ([tc.Eq(M.T @ N, N.T @ M)], lambda M, N: M.mT @ N - N.mT @ M),
        ([tc.Eq(A @ S, S @ A)], lambda A, S: A @ S - S @ A),
        ([tc.Eq(A @ M + M @ A, N)], lambda A, M, N: A @ M + M @ A - N),
        ([tc.Eq(tc.trace(A), 1)], lambda A: np.linalg.trace(A) - 1),
        (
            [tc.Eq(tc.trace(M), 2), tc.Eq(M, M.T)],
            lambda M: size(M - M.mT) + abs(np.linalg.trace(M) - 2),
        ),
        ([tc.Eq(tc.diag(A), tc.ones(3, 1))], lambda A: np.linalg.diagonal(A) - 1),
        ([tc.Eq(A[1, 1], 2), tc.Eq(A[2, 2], 0)], lambda A: np.linalg.diagonal(A)[:, 1:] - [2, 0]),
        ([tc.Eq(tc.diag(S), 0), tc.norm(S, "max") <= 1], lambda S: np.linalg.diagonal(S)),
        ([tc.Eq(tc.norm(F, "fro"), 2)], lambda F: size(F, "fro") - 2),
        ([tc.Eq(F.T @ F, tc.eye(2))], lambda F: F.mT @ F - np.eye(2)),
    ],
    ids=lambda item: repr(item) if isinstance(item, list) else "",
)
def test_equations_are_met_at_generic_points(given, residual):
    values = sample(*given)
    assert abs(residual(**values)).max() < 1e-5
    assert all(len(np.unique(value.round(6), axis=0)) > 300 for value in values.values())


def test_orthonormal_matrices_have_both_orientations():
    values = sample(mention=[U, tc.orthonormal("Q", 3, 3)])
    assert abs(values["U"].mT @ values["U"] - np.eye(2)).max() < 1e-11
    assert set(np.linalg.det(values["Q"]).round()) == {-1, 1}


def test_a_circular_parametrisation_is_refused():
    region = tc.Region("loop", [], parametrisation={M: N.T, N: 2 * M})
    with pytest.raises(tc.InputError, match="circular in M and N"):
        solved_chart(tc.Inequality("c", tc.norm(M) >= 0, given=region).instance({}), {})


def test_a_large_linear_equation_is_solved_without_a_system_in_all_its_entries():
    L, X, C = tc.matrix("L", 12, 16), tc.matrix("X", 16, 16), tc.matrix("C", 12, 16)
    values = sample(tc.Eq(2 * L @ X.T, C @ C.T @ C), mention=[X], points=300)
    L, X, C = (values[name] for name in "LXC")
    assert len(X) > 10
    assert np.allclose(2 * L @ X.mT, C @ C.mT @ C, rtol=1e-6, atol=1e-6 * abs(C).max() ** 3)


def test_bounds_on_every_entry_of_a_large_matrix_leave_it_one_block():
    W, n = tc.symmetric("W", 20), tc.index("n", 20)
    given = [tc.forall(abs(W[n, m := tc.index("m", 20)] - 2) <= 1, over=[n, m])]
    claim = tc.Inequality("c", tc.norm(W) <= 1, given=given)
    chart = solved_chart(flattened(claim.instance({})), {})
    assert not chart.tested
    assert [coordinate.shape for coordinate in chart.coordinates] == [W.shape]


def test_thousands_of_hypotheses_are_each_met_by_construction():
    x = [tc.scalar(f"x{i}") for i in range(2000)]
    claim = tc.Inequality("c", x[0] <= x[-1], given=[a <= b for a, b in pairwise(x)])
    chart = solved_chart(claim.instance({}), {})
    assert not chart.tested
    assert {*chart.built} == {*claim.hypotheses}

"""Sample points meet the hypotheses, never cast doubt on a truth, and expose most falsehoods."""

import numpy as np
import pytest
from textbook import FALSE, TRUE

import theorycheck as tc
from theorycheck.provers.samples import Samples, samples

n, T = tc.dim("n", 1, 3), tc.dim("T", 1, 4)
A, B, x = tc.psd("A", n), tc.psd("B", n), tc.family(tc.vector("x", n), T)
t = tc.index("t", T)


@pytest.fixture(scope="module")
def points():
    bounded = tc.forall(tc.norm(x[t]) <= 1, over=t)
    conclusion = tc.trace(A) <= tc.trace(B)
    return samples(tc.Inequality("c", conclusion, given=[tc.loewner(A, B), bounded]))


def test_true_lemmas_are_plausible_and_nearly_all_their_neighbours_are_not():
    def plausible(claim):
        return all(map(samples(claim).plausible, claim.links))

    assert all(map(plausible, [*TRUE.values()][::4]))
    assert sum(map(plausible, [*FALSE.values()][::4])) <= 2


def test_consequences_of_the_hypotheses_are_plausible(points):
    assert points.plausible(tc.loewner(tc.inv(B), tc.inv(A)))
    assert points.plausible(tc.Eq((A + B) ** 2 - A @ A - A @ B - B @ A - B @ B, 0))
    assert points.plausible(tc.norm(x[t]) <= 1)
    assert not points.plausible(tc.norm(x[t]) <= 0.5)
    assert not points.plausible(tc.loewner(A @ A, B @ B))
    assert not points.plausible(tc.forall(tc.any_of(n <= 1, tc.norm(x[t]) <= 0.5), over=t))


def test_values_agree_with_one_another_at_several_sizes(points):
    total = points.values(tc.sum(tc.eigenvalues(A)[(i := tc.index("i", n))], over=i))
    assert total == pytest.approx(points.values(tc.trace(A)))
    assert len({*points.values(n)}) > 1
    assert np.isnan(points.values(tc.log(-1 - tc.trace(A)))).all()


def test_nothing_is_known_of_a_new_variable(points):
    new = tc.scalar("new") + tc.trace(A)
    assert np.isnan(points.values(new)).tolist() == [True] * len(points)
    assert points.plausible(new < 0)
    assert not points.where(new < 0)


def test_where_keeps_the_points_of_a_case(points):
    case = points.where(tc.trace(A) > 1)
    assert 0 < len(case) < len(points)
    assert case.values(tc.trace(A)).min() > 1
    assert case.plausible(tc.trace(B) > 1)
    assert not points.plausible(tc.trace(B) > 1)


def test_with_no_points_everything_is_plausible():
    assert Samples().where(n > 0).plausible(n < 0)
    assert Samples().values(n).shape == (0,)

"""Descent among symmetric points finds optima that hide among very many local ones."""

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.numeric import Layout
from theorycheck.search.searchers.descent import Symmetries

pytestmark = pytest.mark.usefixtures("search_alone")


def starts(variable):
    layout = Layout([variable], {})
    symmetries, rng = Symmetries(layout), np.random.default_rng(0)
    points = np.concatenate([symmetries(rng, 16).starts for _ in range(10)])
    return points[:, layout.places[variable]]


def test_some_starts_are_circulant_and_some_are_constant_on_blocks():
    matrices = starts(tc.matrix("A", 12, 12))
    assert any(np.array_equal(M, np.roll(M, 1, axis=(0, 1))) for M in matrices)
    assert any(np.ptp(M[:6, 6:]) == 0 != np.ptp(M[:, 6:]) for M in matrices)


def test_a_small_claim_has_no_symmetry_worth_a_descent():
    assert Symmetries(Layout([tc.matrix("A", 3, 3)], {}))(np.random.default_rng(0), 16) is None


@pytest.mark.parametrize("seed", range(2))
def test_a_hadamard_matrix_is_found(seed):
    H = tc.matrix("H", 12, 12)
    claim = tc.Inequality("claim", tc.det(H) <= 0.99 * 12**6, given=tc.norm(H, "max") <= 1)
    assert claim.check(seed=seed).verdict == "refuted"

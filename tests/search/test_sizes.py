"""Sizes are searched, and the result says which were tried."""

import pytest

import theorycheck as tc
from theorycheck.search import listed

pytestmark = pytest.mark.usefixtures("search_alone")

d, r, t = tc.dim("d", 2, 12), tc.dim("r", 1, 11), tc.scalar("t", 0)
i, j, k = (tc.dim(name, 1, 30) for name in "ijk")
wide = tc.dim("n", 1, 10**6)


@pytest.mark.parametrize(
    ("conclusion", "dims"),
    [
        (r * (d - r) * t <= 35 * t, {"d": 12, "r": 6}),
        (abs(wide - 123_457) * t >= t / 2, {"n": 123_457}),
        (abs(wide - 654_321) >= 0.5, {"n": 654_321}),
        (((i - 17) ** 2 + (j - 9) ** 2 + (k - 23) ** 2) * t >= t / 2, {"i": 17, "j": 9, "k": 23}),
        (tc.min(1, abs(k - 19)) * t >= t / 2, {"k": 19}),
    ],
)
def test_the_one_size_that_fails_is_found(conclusion, dims):
    assert tc.Inequality("c", conclusion).check().witness.dims == dims


def test_matrices_are_searched_at_interior_sizes():
    (U, V), S = tc.basis(U=r, V=d - r), tc.symmetric("S", d)
    claim = tc.Inequality("c", tc.norm(U.T @ S @ V, "fro") ** 2 <= 4 * tc.norm(S) ** 2)
    dims = claim.check().witness.dims
    assert min(dims["r"], dims["d"] - dims["r"]) >= 5


@pytest.mark.parametrize("effort", ["quick", "deep"])
def test_the_sizes_that_were_tried_are_listed_once(effort):
    claim = tc.Inequality("c", tc.log(1 + i * t) ** 2 <= j * t, given=[i <= j])
    result = claim.check(effort=effort)
    assert result.verdict == "held"
    assert all(dims["i"] <= dims["j"] for dims in result.sizes)
    assert [line for line in result.tried if line.startswith("Sizes")] == [
        f"Sizes tried ({len(result.sizes)}): {listed(result.sizes)}."
    ]


def test_a_list_of_sizes_shows_its_gaps():
    sizes = [{"d": d, "r": r} for d, r in [(5, 1), (2, 1), (5, 2), (5, 3), (5, 5)]]
    assert listed(sizes) == "d = 2, r = 1; d = 5, r = 1–3, 5"


def test_any_hypothesis_on_sizes_alone_chooses_the_sizes():
    T, h = tc.dim("T", 1, 9), tc.dim("h", 1, 9)
    x, t = tc.family(tc.scalar("x", 0, 1), T), tc.index("t", h)
    odd = tc.sum(x[2 * t + 1], over=t)
    half = [tc.Eq(h, tc.floor(T / 2))]
    assert tc.Inequality("half", odd <= T / 2, given=half).check(effort="quick").passed
    witness = tc.Inequality("few", odd <= 3, given=half).check(effort="quick").witness
    assert witness.dims == {"T": 8, "h": 4}

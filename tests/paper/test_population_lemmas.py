"""The verdicts on Lemmas 1, 2 and 6, against a working of their 1×1 case in fractions."""

from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from theorycheck.lemmas import lemma1, lemma2
from theorycheck.lemmas.experiments import basin
from theorycheck.lemmas.notation.setting import BASIN, D_S, D_T, M_S, M_T, S, T, eta
from theorycheck.lemmas.repairs import lemma2 as lemma2_repairs
from theorycheck.lemmas.repairs import lemma6 as lemma6_repairs

import theorycheck as tc
from theorycheck.errors import NotCertified
from theorycheck.kernel.certificates import certify
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.sensing import block_step, population_step

pytestmark = pytest.mark.usefixtures("search_alone")

LEMMAS = {claim.id: claim for claim in (lemma1.blocks, *basin.PRINTED)}
REPAIRS = {
    claim.repairs: claim
    for module in (lemma2_repairs, lemma6_repairs)
    for claim in vars(module).values()
    if isinstance(claim, tc.Claim) and claim.repairs
}
SMALLEST = {"d": 2, "r": 1, "k": 2}
ETA, RHO = Fraction(1, 100), Fraction(7, 100)


def dot(u, v):
    return u[0] * v[0] + u[1] * v[1]


def within(radius, s, t, tail):
    """Whether both eigenvalues of the 2×2 matrix FFᵀ − diag(1, tail) lie within ±radius."""
    a, b, c = dot(s, s) - 1, dot(t, t) - tail, dot(s, t)
    return max(abs(a), abs(b)) <= radius and all(
        (radius + sign * a) * (radius + sign * b) >= c**2 for sign in (1, -1)
    )


def sides(s, t, tail):
    """Both sides of each lemma, for D_S = 1, D_T = tail, and S and T the rows s and t."""
    p, q, c = dot(s, s), dot(t, t), dot(s, t)
    new_s = [x - ETA * ((p - 1) * x + c * y) for x, y in zip(s, t, strict=True)]
    new_t = [y - ETA * ((q - tail) * y + c * x) for x, y in zip(s, t, strict=True)]
    new_q = dot(new_t, new_t)
    return {
        "lemma1": (max(abs(tail - q), abs(1 - p), abs(c)), RHO),
        "lemma2a": (abs(1 - dot(new_s, new_s)), (1 - ETA) * abs(1 - p) + 3 * ETA * c**2),
        "lemma2b": (abs(dot(new_s, new_t)), (1 - ETA) * abs(c)),
        "lemma2c": (new_q, q * (1 - ETA * q + 2 * ETA * abs(tail))),
        "lemma2d": (abs(new_q - tail), abs(q - tail) * abs(1 - 2 * ETA * q) + 3 * ETA * c**2),
        "lemma6a": (abs(1 - dot(new_s, s)), (1 - ETA) * abs(1 - p) + ETA * c**2),
        "lemma6b": (abs(dot(new_s, t)), abs(c)),
        "lemma6c": (abs(dot(new_t, s)), abs(c)),
        "lemma6d": (abs(dot(new_t, t)), q + ETA * c**2),
    }


@cache
def violations():
    """For each lemma, the points of a grid over its hypotheses at which it fails."""
    signals = [Fraction(x, 1000) for x in (965, 980, 1000, 1020, 1034)]
    along = [Fraction(x, 1000) for x in (0, 1, 10, 60)]
    across = [Fraction(x, 10_000) for x in (0, 1, 100, 1000, 2600)]
    tails = [Fraction(x, 100) for x in (-1, 0, 1)]
    found = {name: [] for name in LEMMAS}
    for x, y, z, tail in product(signals, along, across, tails):
        point = (x, Fraction(0)), (y, z), tail
        for name, (lhs, rhs) in sides(*point).items():
            if lhs > rhs and within(RHO * 7 / 10 if name == "lemma1" else RHO, *point):
                found[name].append(point)
    return found


def values(s, t, tail):
    return {"D_S": [[Fraction(1)]], "D_T": [[tail]], "S": [list(s)], "T": [list(t)]}


def test_the_hand_example_against_lemma_2b_certifies():
    zero, s, t = Fraction(0), Fraction(97, 100), Fraction(1, 100)
    witness = certify(lemma2.cross, SMALLEST, values((s, zero), (t, zero), zero), 0)
    assert float(witness.lhs) / (s * t) == pytest.approx(0.9911744481, abs=1e-10)
    assert float(witness.rhs) / (s * t) == pytest.approx(0.99, abs=1e-10)


@pytest.mark.parametrize("name", LEMMAS)
def test_each_lemma_gets_the_verdict_of_its_scalar_case(name):
    result = LEMMAS[name].check(effort="quick")
    assert result.verdict == ("refuted" if violations()[name] else "held")
    assert result.as_recorded


def test_exactly_the_false_lemmas_have_a_repair():
    assert REPAIRS.keys() == {name for name, points in violations().items() if points}


@pytest.mark.parametrize("name", REPAIRS)
def test_a_repair_survives_the_points_that_break_its_lemma(name):
    for point in violations()[name]:
        witness = certify(LEMMAS[name], SMALLEST, values(*point), 0)
        expected = [float(side) for side in sides(*point)[name]]
        assert [float(witness.lhs), float(witness.rhs)] == pytest.approx(expected, rel=1e-9)
        with pytest.raises(NotCertified):
            certify(REPAIRS[name], SMALLEST, values(*point), 0)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["lemma2c", "lemma2d"])
def test_failures_below_one_in_a_million_are_found(name, seed):
    result = LEMMAS[name].check(seed=seed, effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact")
    assert -1e-6 < result.margin < 0


# For 1×1 blocks the rate of Lemma 2(a) is 2(1 − ρ) = 1.86 and its cross term is 2η‖STᵀ‖², to
# first order. Lemma 1 is sharp with no shrinkage at all.
@pytest.mark.parametrize(
    ("name", "constant", "sharp", "past"),
    [
        ("lemma1", "c_init", 1, 1.001),
        ("lemma2a", "alpha_2a", 1.86, 1.862),
        ("lemma2a", "c_2a", 2, 1.998),
    ],
)
def test_a_true_lemma_is_caught_just_past_its_sharp_constant(name, constant, sharp, past):
    verdicts = [
        LEMMAS[name].check(effort="quick", constants={constant: value}).verdict
        for value in (sharp, past)
    ]
    assert verdicts == ["held", "refuted"]


@pytest.mark.parametrize(("sign", "verdict"), [(1, "held"), (-1, "refuted")])
def test_a_step_with_a_flipped_sign_is_caught(sign, verdict):
    moved, _ = block_step(S, T, D_S, D_T, sign * eta)
    bound = lemma2.signal.links[0].rhs
    claim = tc.Inequality("signed", tc.norm(D_S - moved @ moved.T) <= bound, given=BASIN)
    assert claim.check(effort="quick").verdict == verdict


def test_the_symbolic_blocks_are_the_simulators_population_step():
    rng = np.random.default_rng(0)
    d, r, k = 5, 2, 3
    spectrum = np.array([3, 1, 0.01, 0, -0.005])
    basis, _ = np.linalg.qr(rng.normal(size=(d, d)))
    factor = rng.normal(size=(d, k))
    blocks = basis.T @ factor
    arrays = {S: blocks[:r], T: blocks[r:], D_S: np.diag(spectrum[:r]), D_T: np.diag(spectrum[r:])}
    point = {v: [[Fraction(x) for x in row] for row in array] for v, array in arrays.items()}
    at = Evaluator({"d": d, "r": r, "k": k}, point)
    symbolic = np.array([*at.rows(M_S), *at.rows(M_T)], dtype=float)
    stepped = population_step(factor, basis @ np.diag(spectrum) @ basis.T, 1 / 300)
    np.testing.assert_allclose(basis @ symbolic, stepped, atol=1e-12)


def test_the_picture_of_the_basin_shows_the_scalar_margins():
    (figure,) = basin.margins(tc.Settings(effort="quick"))
    panels = {panel.title: panel for panel in figure.panels}
    assert panels["lemma6b"].marks == {"Assumption 1": 0.07}
    for kappa, growth, rate in zip(
        (1, 100), panels["lemma6b"].series, panels["lemma2a"].series, strict=True
    ):
        # Lemma 6(b) fails by ηρσ_r, and Lemma 2(a) holds only up to ρ = ½.
        assert growth.y == pytest.approx([-x / (100 * kappa) for x in growth.x], rel=0.05)
        assert [y > 0 for y in rate.y] == [x < 0.5 for x in rate.x]

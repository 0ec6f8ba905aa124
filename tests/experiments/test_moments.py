"""Exact moments against textbook values, and their certificates."""

from dataclasses import replace
from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck.errors import NotCertified

d = tc.dim("d", 1, 3)
x, M, z = tc.matrix("x", d, 1), tc.symmetric("M", d), tc.scalar("z")
GAUSSIAN = {x: tc.Law("gaussian")}


@pytest.mark.parametrize(
    ("entries", "fourth", "sixth"),
    [("gaussian", 3, 15), ("rademacher", 1, 1), ("uniform", Fraction(9, 5), Fraction(27, 7))],
)
def test_each_law_has_its_moments_and_its_sampler_agrees(entries, fourth, sixth):
    moments = {1: 0, 2: 1, 3: 0, 4: fourth, 6: sixth}
    result = tc.Moment(
        "powers",
        lambda E: [tc.Eq(E(z**power), value) for power, value in moments.items()],
        laws={z: tc.Law(entries)},
    ).check()
    assert (result.verdict, result.margin) == ("held", 0)
    assert result.tables[1].rows[0][-1] < 5


def quadratic_form(entries):
    return tc.Moment(
        "isserlis",
        lambda E: tc.Eq(E((x.T @ M @ x - E(x.T @ M @ x)) ** 2), 2 * tc.norm(M, "fro") ** 2),
        laws={x: tc.Law(entries)},
    )


def test_a_formula_checked_at_a_few_sizes_is_held_and_not_proved():
    assert quadratic_form("gaussian").check().verdict == "held"


def test_a_false_formula_gets_a_witness_and_the_right_value():
    claim = quadratic_form(["gaussian", "uniform"])
    result = claim.check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact")
    assert "uniform" in result.reason
    assert float(result.witness.lhs) / float(result.witness.rhs) == pytest.approx(0.4)
    assert tc.Math(r"\frac{4 {M}_{11}^{2}}{5}") in [row[2] for row in result.tables[0].rows]
    claim.recheck(result.witness)
    with pytest.raises(NotCertified):
        quadratic_form("gaussian").recheck(result.witness)


@pytest.mark.parametrize(
    "change", [{"values": {"M": [["0"]]}}, {"dims": {"d": 9}}, {"dims": {}}, {"link": 1}]
)
def test_a_changed_witness_is_rejected(change):
    claim = quadratic_form("uniform")
    witness = tc.Witness(dims={"d": 1}, values={"M": [["1"]]})
    claim.recheck(witness)
    with pytest.raises(NotCertified):
        claim.recheck(replace(witness, **change))


def test_an_inequality_fails_at_the_first_size_that_breaks_it():
    c = tc.constant("c", 14)
    claim = tc.Moment("length", lambda E: E((x.T @ x) ** 2) <= c, laws=GAUSSIAN)
    witness = claim.check(effort="quick").witness
    assert (witness.dims, witness.lhs) == ({"d": 3}, "15")
    assert claim.check(effort="quick", constants={"c": 15}).verdict == "held"


def test_hypotheses_limit_the_sizes_and_the_values():
    def verdict(given):
        claim = tc.Moment("trace", lambda E: E(x.T @ M @ x) <= 2, laws=GAUSSIAN, given=given)
        return claim.check(effort="quick").verdict

    assert verdict([tc.norm(M) <= 1, d <= 2]) == "held"
    assert verdict([tc.norm(M) <= 1]) == "refuted"
    assert verdict([d >= 4]) == "inconclusive"


def test_a_random_variable_outside_an_expectation_is_refused():
    with pytest.raises(tc.InputError, match="outside E"):
        tc.Moment("loose", lambda E: E(x.T @ x) <= tc.norm(x), laws=GAUSSIAN)


@pytest.mark.parametrize(
    ("conclusion", "laws", "cause"),
    [
        (lambda E: E(tc.norm(x)) <= d, GAUSSIAN, "not a polynomial"),
        (lambda E: tc.Eq(E(M), 0), {M: tc.Law()}, "does not build a symmetric"),
    ],
)
def test_what_cannot_be_expanded_is_an_error(conclusion, laws, cause):
    result = tc.Moment("bad", conclusion, laws=laws).check()
    assert result.verdict == "error"
    assert cause in result.reason


@pytest.mark.parametrize(("excess", "verdict"), [(0, "held"), (1, "refuted")])
def test_a_moment_takes_families_sums_and_entries(excess, verdict):
    side, count = tc.dim("side", 1, 2), tc.dim("count", 1, 3)
    steps, t = tc.family(tc.vector("step", side), count), tc.index("t", count)
    end = tc.sum(steps[t], over=t)
    claim = tc.Moment(
        "walk",
        lambda E: [
            tc.Eq(E(tc.norm(end) ** 2), side * count),
            tc.Eq(E(end[0] ** 4), 3 * count**2 - 2 * count + excess * (count - 1) * (count - 2)),
        ],
        laws={steps: tc.Law("rademacher")},
    )
    assert claim.check().verdict == verdict


def test_a_witness_that_is_a_box_is_confirmed():
    a = tc.scalar("a")
    claim = tc.Moment(
        "box", lambda E: E((a * z) ** 2) <= 1, laws={z: tc.Law()}, given=tc.Eq(a**2, 2)
    )
    witness = claim.check(effort="quick").witness
    assert witness.radius
    claim.recheck(witness)
    with pytest.raises(NotCertified):
        claim.recheck(replace(witness, values={"a": "3/2"}))

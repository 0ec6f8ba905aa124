"""The kernel accepts a box only if it holds an exact counterexample."""

import json
from fractions import Fraction
from math import isqrt
from pathlib import Path

import pytest

import theorycheck as tc
from theorycheck import Eq
from theorycheck.errors import NotCertified
from theorycheck.kernel.certificates import certify

x, y, k, P = tc.scalar("x"), tc.scalar("y"), tc.integer("k"), tc.symmetric("P", 2)
ROOT, RADIUS, TINY = Fraction(isqrt(2 * 10**80), 10**40), Fraction(1, 10**30), Fraction(1, 10**90)
TWO = Eq(x * x, 2)


def boxed(conclusion, *given, radius=RADIUS, **values):
    claim = tc.Inequality("claim", conclusion, given=given)
    values = values or {"x": ROOT}
    return certify(claim, {}, values, 0, radius, {name: [[0, 0]] for name in values})


@pytest.mark.parametrize(
    "statement",
    [
        [x <= 1, TWO],
        [x * x < 2],
        [x <= 1, x * x <= 2, x * x >= 2],
        [x <= 1, TWO, Eq(x**4, 4)],
        [tc.implies(TWO, x <= 1)],
        [x <= 1, Eq(tc.max(x * x, 1), 2), Eq(3 * x * x, 6)],
    ],
    ids=repr,
)
def test_a_box_that_holds_a_counterexample_is_accepted(statement):
    assert Fraction(boxed(*statement).radius) == RADIUS


@pytest.mark.parametrize(
    "statement",
    [
        [x <= 2, TWO],
        [x * x <= 2, TWO],
        [Eq(x**4, 4), TWO],
        [x <= 1, TWO, x * x < 2],
        [x <= 1, TWO, Eq(x * x, 2 + TINY)],
        [x <= 1, TWO, Eq(x**4, 4 + TINY)],
        [x <= 1, TWO, Eq(x * x + TINY * tc.exp(x), 2)],
        [x <= 1, Eq((x * x - 2) ** 2, -TINY)],
        [x <= 1, Eq(abs(x * x - 2), -TINY)],
        [x <= 1, Eq(tc.floor(x * x), 1.5)],
        [x <= 1, Eq(tc.where(x < ROOT, -1, 1), 0)],
        [x <= 1, Eq(1 / (x * x - 2), 0)],
    ],
    ids=repr,
)
def test_a_box_without_one_is_rejected(statement):
    with pytest.raises(NotCertified):
        boxed(*statement)


def test_the_box_must_reach_the_solution():
    # The box is wide enough for balls to leave the equation open, yet misses its root.
    with pytest.raises(NotCertified):
        boxed(x <= 1, Eq(x * x + 100 * x - 100 * x, 2), x=ROOT + 2 * RADIUS)


def test_two_equations_cannot_share_one_change_of_sign():
    with pytest.raises(NotCertified):
        boxed(x <= 1, Eq(x + y, 2 * ROOT), Eq(y + x, 2 * ROOT + TINY), x=ROOT, y=ROOT)


def test_an_integer_cannot_be_irrational():
    with pytest.raises(NotCertified):
        boxed(k <= 1, Eq(k * k, 2), k=ROOT)


@pytest.mark.parametrize(("shift", "valid"), [(0, True), (TINY, False)])
def test_a_redundant_entry_must_follow_from_the_others(shift, valid):
    given = Eq(P @ P, P + tc.block([[0, 0], [0, shift]]))
    claim = tc.Inequality("claim", P[0, 1] <= 0, given=[given, Eq(P[0, 0] + P[1, 1], 1)])
    values = {"P": [[Fraction(1, 3), ROOT / 3], [ROOT / 3, Fraction(2, 3)]]}
    try:
        accepted = bool(certify(claim, {}, values, 0, RADIUS, {"P": [[0, 1], [1, 1]]}))
    except NotCertified:
        accepted = False
    assert accepted == valid


@pytest.mark.parametrize("cells", [[], [[1, 0]], [[0, 2]], [[0, 1], [0, 1]]])
def test_unknowns_must_be_distinct_free_entries(cells):
    claim = tc.Inequality("claim", tc.trace(P) <= 0)
    with pytest.raises(NotCertified, match="free entries"):
        certify(claim, {}, {"P": [[Fraction(1)] * 2] * 2}, 0, RADIUS, {"P": cells})


CLAIM = """
import theorycheck as tc

x = tc.scalar("x")
omega = tc.Inequality("omega", x <= 0.5, given=[tc.Eq(x * tc.exp(x), 1)], erratum="It is 0.567.")
"""


def test_a_box_is_reported_as_one_and_verifies_only_as_it_was_found(project):
    project.write("lemmas/a.py", CLAIM)
    assert project.audit("lemmas").returncode == 0
    assert any("a box, not an exact point" in p.read_text("utf-8") for p in Path().rglob("*.md"))
    file = Path("reports/results.json")
    original = file.read_bytes()

    def verified(claim=(), **witness):
        audit = json.loads(original)
        audit["claims"][0].update(claim)
        audit["claims"][0]["witness"].update(witness)
        file.write_text(json.dumps(audit))
        return project.command("verify", file, "lemmas").stdout

    assert "omega: verified (a box of radius 1e-37)" in verified()
    assert "REJECTED" in verified(radius="", unknowns={})
    assert "REJECTED" in verified(radius=f"1/{10**60}")
    assert "fault of theorycheck" in verified({"verdict": "error", "evidence": "none"})


def test_an_equation_that_jumps_over_its_root_is_refused():
    step = RADIUS / 10
    gap = tc.where(tc.loewner(0, x * tc.eye(2)), x + step, x - step)
    with pytest.raises(NotCertified, match="not smooth"):
        boxed(x >= 1, Eq(gap, 0), x=Fraction(0))

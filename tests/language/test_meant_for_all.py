"""A hypothesis that was meant "for all x" is pointed out beside a refutation."""

import pytest

import theorycheck as tc
from theorycheck.audit.collecting import collect

A, x, y = tc.symmetric("A", 2), tc.matrix("x", 2, 1), tc.matrix("y", 2, 1)
a, c, eps = tc.scalar("a"), tc.scalar("c", 0), tc.scalar("eps", 0)
BOUNDED = tc.norm(A) <= c

MISREAD = {
    "semidefinite": (tc.eigmin(A) >= 0, [tc.inner(x, A @ x) >= 0], ["x"]),
    "operator norm": (BOUNDED, [tc.norm(A @ x) <= c * tc.norm(x)], ["x"]),
    "unit vectors": (BOUNDED, [tc.Eq(tc.norm(x), 1), tc.norm(A @ x) <= c], ["x"]),
    "Lipschitz": (BOUNDED, [tc.norm(A @ x - A @ y) <= c * tc.norm(x - y)], ["x", "y"]),
}


@pytest.mark.parametrize("in_region", [False, True])
@pytest.mark.parametrize("name", MISREAD)
def test_the_lost_quantifier_is_found(name, in_region):
    conclusion, given, names = MISREAD[name]
    claim = tc.Inequality("c", conclusion, given=tc.Region(name, given) if in_region else given)
    assert claim.describe().hypothesis_only == names


def test_a_mere_bound_counts_only_outside_a_region():
    own = tc.Inequality("own", a <= c, given=a <= c + eps)
    shared = tc.Inequality("shared", a <= c, given=tc.Region("Setting", a <= c + eps))
    assert (own.describe().hypothesis_only, shared.describe().hypothesis_only) == (["eps"], [])


def test_a_variable_that_constrains_nothing_is_passed_over():
    assert not tc.Inequality("c", a <= c, given=eps < 1).describe().hypothesis_only


def test_no_erratum_of_the_paper_is_taken_for_a_misreading():
    errata = [entry.claim for entry in collect([]).entries if entry.claim.erratum]
    assert errata
    assert [claim.id for claim in errata if claim.describe().hypothesis_only] == []


def test_a_refutation_has_the_warning_and_a_pass_does_not():
    conclusion, given, _ = MISREAD["semidefinite"]
    refuted = tc.Inequality("c", conclusion, given=given).check(effort="quick")
    passed = tc.Inequality("c", tc.eigmin(A) <= tc.eigmax(A), given=given).check(effort="quick")
    assert (refuted.verdict, passed.passed) == ("refuted", True)
    for show in (str, lambda result: result._repr_markdown_()):
        assert "x occurs only in the hypotheses" in show(refuted)
        assert "tc.eigmin(A)" in show(refuted)
        assert "only in the hypotheses" not in show(passed)


def test_the_command_pytest_and_the_report_warn(project):
    project.write(
        "claims/psd.py",
        """
        import theorycheck as tc

        A, v = tc.symmetric("A", 2), tc.matrix("v", 2, 1)
        psd = tc.Inequality("psd", tc.eigmin(A) >= 0, given=tc.inner(v, A @ v) >= 0)
        """,
    )
    outputs = [project.audit("claims").stdout, project.pytest("claims").stdout]
    pages = [project.files()[name].decode() for name in ("README.md", "psd.md")]
    for shown in outputs + pages:
        assert 'read as "for some v", not "for all v"' in shown

"""Witnesses with members, complex entries and indices: how they show, and that they verify."""

import json

import pytest

import theorycheck as tc

CLAIMS = """
import theorycheck as tc

T = tc.dim("T", 1, 3)
z, t = tc.family(tc.scalar("z", field="complex"), T), tc.index("t", T)
given = [tc.Eq(z[0], 0.5 - 0.75j), tc.forall(abs(z[t]) <= 2, over=t)]
tc.Inequality("upper", tc.forall(tc.implies(t > 0, tc.imag(z[t]) <= 1), over=t), given=given)
"""
a, T = tc.scalar("a"), tc.dim("T", 4, 4)
t = tc.index("t", T)


@pytest.mark.parametrize(
    ("statement", "shown", "indices", "sides"),
    [
        (tc.implies(a > 1, [a > 0, a < 1]), "a < 1", {}, ("2", "1")),
        (tc.iff(a < 0, a > 1), "a < 0", {}, ("2", "0")),
        (tc.Ne(a, 2), "a ≠ 2", {}, ("2", "2")),
        (tc.forall(t < 3, over=t), "t < 3", {"t": 3}, ("3", "3")),
        (tc.forall(t < 1, over=t, given=[t >= a]), "t < 1", {"t": 2}, ("2", "1")),
        (tc.exists(a < -t, over=t, given=[t > 0]), "a < -t", {"t": 1}, ("2", "-1")),
        (tc.exists(a > 0, over=t, given=[t > 5]), None, {}, ("", "")),
    ],
)
def test_the_sides_are_those_of_the_comparison_that_is_named(statement, shown, indices, sides):
    witness = tc.Inequality("c", statement, given=[tc.Eq(a, 2)]).check(effort="quick").witness
    assert (witness.comparison and witness.comparison.text) == shown
    assert (witness.indices, (witness.lhs, witness.rhs)) == (indices, sides)


@pytest.fixture
def audited(project):
    project.write("lemmas/upper.py", CLAIMS)
    return project.audit("lemmas")


def test_the_terminal_counts_from_zero_and_the_page_from_one(project, audited):
    for line in ("at T = 2, t = 1:", "z[0] = 1/2-(3/4)j", "what fails Im(z[t]) ≤ 1"):
        assert line in audited.stdout
    page = project.files()["upper.md"].decode()
    for part in ("$`t = 2`$", r"z_{1} = 0.5-0.75\,\mathrm{i}", r"What fails is $`\mathop"):
        assert part in page


@pytest.mark.parametrize(
    ("edit", "objection"),
    [
        (lambda witness: None, None),
        (lambda witness: witness["values"].update({"z[0]": "1/2+3/4j"}), "hypothesis"),
        (lambda witness: witness["values"].update({"z[1]": "2+0j"}), "conclusion"),
        (lambda witness: witness["values"].pop("z[1]"), "the variables are"),
        (lambda witness: witness["indices"].update(t=0), "has changed"),
        (lambda witness: witness["dims"].update(T=3), "the variables are"),
    ],
)
def test_verify_accepts_it_only_as_it_was(project, audited, edit, objection):
    saved = json.loads(project.files()["results.json"])
    edit(saved["claims"][0]["witness"])
    project.write("edited.json", json.dumps(saved))
    done = project.command("verify", "edited.json", "lemmas")
    assert done.returncode == bool(objection)
    assert objection is None or objection in done.stdout

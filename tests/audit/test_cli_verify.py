"""`theorycheck verify` accepts what an audit wrote, and nothing else."""

import json
from pathlib import Path

import pytest

CLAIMS = """
import theorycheck as tc

x, A = tc.scalar("x", 0, 2), tc.psd("A", tc.dim("n", 1, 2))
false = tc.Inequality("false", x * tc.trace(A) <= tc.trace(A), given=[x >= 0.5], erratum="x > 1.")
"""


@pytest.fixture
def audited(project):
    project.write("lemmas/a.py", CLAIMS)
    assert project.audit("lemmas").returncode == 0
    return project


def verify(project, edit=None):
    file = Path("reports/results.json")
    if edit:
        audit = json.loads(file.read_bytes())
        edit(audit, audit["claims"][0])
        file.write_text(json.dumps(audit))
    return project.command("verify", file, "lemmas")


def value(**values):
    return lambda _, claim: claim["witness"]["values"].update(values)


def test_a_certificate_verifies_with_no_search(audited, monkeypatch):
    monkeypatch.delattr("theorycheck.decide.decide")
    done = verify(audited)
    assert done.returncode == 0
    assert "1 certificate verified, 0 rejected" in done.stdout


def test_sides_are_compared_as_numbers(audited):
    def padded(_, claim):
        lhs = claim["witness"]["lhs"]
        claim["witness"]["lhs"] = lhs + "." * ("." not in lhs) + "000"

    assert verify(audited, padded).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_verifies_as_windows_saves_it(audited, encoding):
    file = Path("reports/results.json")
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert verify(audited).returncode == 0


@pytest.mark.parametrize(
    ("edit", "objection"),
    [
        (value(x="1"), "holds there"),
        (value(x="3"), "hypothesis"),
        (value(x="1999/1001"), "witness has changed"),
        (lambda _, claim: claim["witness"].update(rhs="1e-3"), "witness has changed"),
        (lambda _, claim: claim["witness"].update(rhs="one"), "witness has changed"),
        (value(A="1"), "A is not a"),
        (value(y="1"), "variables"),
        (lambda _, claim: claim["witness"].update(dims={"n": 10**15}), "outside"),
        (lambda _, claim: claim["witness"].update(link=-1), "no link"),
        (lambda _, claim: claim.pop("witness"), "no witness"),
        (lambda _, claim: claim.update(witness=None, evidence="statistical"), "no witness"),
        (lambda _, claim: claim.update(verdict="held"), "not recorded as an exact refutation"),
        (lambda _, claim: claim.update(id="other"), "no claim has this id"),
        (lambda _, claim: claim["statement"].update(text="0 ≤ 1"), "statement has changed"),
    ],
)
def test_a_changed_result_is_rejected(audited, edit, objection):
    done = verify(audited, edit)
    assert done.returncode == 1
    assert objection in done.stdout


@pytest.mark.parametrize(("old", "new"), [("x >= 0.5", "x >= 0.25"), ("0, 2)", "0, 3)")])
def test_a_changed_statement_is_rejected_though_the_witness_breaks_it_too(audited, old, new):
    audited.write("lemmas/a.py", CLAIMS.replace(old, new))
    done = verify(audited)
    assert done.returncode == 1
    assert "statement has changed" in done.stdout


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (value(x="1e999999999"), "malformed"),
        (value(x="1/0"), "malformed"),
        (value(x="9" * 100_000), "malformed"),
        (value(x="open('evaluated', 'w')"), "malformed"),
        (value(x=1.5), "malformed"),
        (value(A=[["1"] * 65] * 65), "limit"),
        (value(A=[["1" * 300] * 64] * 64), "limit"),
        (lambda audit, _: audit.update(constants={"c": "1e999999999"}), "malformed"),
        (lambda audit, claim: audit["claims"].append(claim), "2 results"),
        (lambda audit, _: audit.pop("claims"), "`claims`"),
        (lambda audit, _: audit.pop("format"), "`format`"),
        (lambda audit, _: audit.update(format=2, claims=None), "newer format 2"),
    ],
)
def test_an_unusable_file_is_named(audited, edit, fault):
    done = verify(audited, edit)
    assert done.returncode == 2
    assert fault in done.stderr
    assert "reports/results.json" in done.stderr
    assert not Path("evaluated").exists()


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b'{"format": 1, "seed": 0, "cla', "truncated"),
        (b"", "truncated"),
        (b"[]", "malformed"),
        (b"\x89PNG\xff", "malformed"),
        (b'{"a":' * 100_000, "malformed"),
    ],
    ids=["cut", "empty", "list", "binary", "nested"],
)
def test_a_file_that_is_no_audit_is_named(project, content, fault):
    Path("results.json").write_bytes(content)
    done = project.command("verify", "results.json")
    assert done.returncode == 2
    assert f"results.json is {fault}" in done.stderr


def test_an_exact_refutation_of_an_experiment_is_rechecked_too(project):
    project.write(
        "lemmas/a.py",
        """
        import theorycheck as tc

        x, g = tc.scalar("x", 0, 2), tc.scalar("g")
        laws = {g: tc.Law()}
        moment = tc.Moment("moment", lambda E: E((x * g) ** 2) <= 1, laws=laws, erratum="x > 1.")
        """,
    )
    assert project.audit("lemmas").returncode == 0
    assert "1 certificate verified" in verify(project).stdout
    assert "REJECTED" in verify(project, value(x="1")).stdout
    assert "no witness" in verify(project, lambda _, claim: claim.pop("witness")).stdout


def test_other_latex_is_remarked_on(audited):
    assert "false: verified\n" in verify(audited).stdout
    done = verify(audited, lambda _, claim: claim["statement"].update(conclusions=[r"0 \le 1"]))
    assert done.returncode == 0
    assert "prints it differently, and what is refuted is x " in done.stdout


def test_a_witness_past_pythons_limit_on_digits_verifies(audited):
    def lengthen(_, claim):
        values = {"x": f"3{'0' * 6000}1/2{'0' * 6001}", "A": [["1"]]}
        claim["witness"].update(dims={"n": 1}, values=values, lhs="1.5", rhs="1")

    assert "false: verified" in verify(audited, lengthen).stdout


def test_the_sources_that_a_file_names_are_not_run(audited):
    audited.write("lemmas/a.py", CLAIMS + "open('ran', 'w').close()")
    done = audited.command("verify", "reports/results.json")
    assert done.returncode == 2
    assert not Path("ran").exists()

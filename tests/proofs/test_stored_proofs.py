"""An audit stores proofs wherever it runs, and `verify` accepts them only as they were."""

import json

import pytest

LEMMAS = """
import theorycheck as tc

x, y = tc.scalar("x"), tc.scalar("y")
square = tc.Inequality("square", tc.constant("c", 2) * x * y <= x**2 + y**2)
same = tc.Inequality("same", square.links, uses=[square])
false = tc.Inequality("false", x <= y, erratum="It is false.")
"""
USERS = """
import theorycheck as tc

x, y = tc.scalar("x"), tc.scalar("y")
c = tc.constant("c", 2)
user = tc.Inequality("user", 3 * c * x * y <= 3 * x**2 + 3 * y**2, uses=["same"])
spare = user.at(x=y)
"""


@pytest.fixture
def lemmas(project):
    project.write("lemmas/base.py", LEMMAS)
    project.write("lemmas/users.py", USERS)
    project.write("lemmas/unrelated.py", "import theorycheck as tc\nNOTE = tc.NotChecked('a', 'b')")
    return project


@pytest.fixture
def audited(lemmas):
    assert lemmas.audit("lemmas").returncode == 0
    return lemmas


def rejections(project, edit=lambda claims: None):
    file = project.root / "reports/results.json"
    audit = json.loads(file.read_bytes())
    edit({claim["id"]: claim for claim in audit["claims"]})
    file.write_text(json.dumps(audit))
    run = project.command("verify", "reports", "lemmas")
    found = dict(line.split(": REJECTED: ") for line in run.stdout.splitlines() if "REJ" in line)
    assert run.returncode == bool(found), run
    return found


def test_each_proof_is_stored_once_and_verified_with_no_solver_or_search(audited):
    assert [claim["proof"]["lemmas"] for claim in audited.results().values() if claim["proof"]] == [
        {}
    ] * 3
    script = (
        "import sys; from theorycheck.cli import main; main(['verify', 'reports', 'lemmas']);"
        "print(*{name.removeprefix('theorycheck.').split('.')[0] for name in sys.modules})"
    )
    *lines, loaded = audited.python("-c", script).stdout.splitlines()
    assert lines[-1] == "4 certificates verified, 0 rejected."
    untrusted = {"provers", "search", "numeric", "numba", "scipy", "sympy", "clarabel", "highspy"}
    assert not untrusted & {*loaded.split()}


def test_a_claim_that_is_audited_alone_carries_the_proofs_of_its_lemmas(lemmas):
    lemmas.write("lemmas/bystander.py", LEMMAS.replace('"same"', '"other"') + "open('ran', 'w')")
    assert lemmas.audit("lemmas/users.py", "--out", "one", "--set", "c=1").returncode == 0
    assert [*lemmas.results("one")["user"]["proof"]["lemmas"]] == ["same", "square"]
    assert "user: verified" in lemmas.command("verify", "one", "lemmas/users.py").stdout
    assert not (lemmas.root / "ran").exists()


def test_workers_find_the_same_lemmas_and_proofs(audited):
    audited.pytest("lemmas", "--theorycheck-jobs=2", "--theorycheck-out=again")
    assert audited.files("again") == audited.files()


def test_a_check_finds_a_lemma_in_its_package(lemmas):
    lemmas.write("lemmas/__init__.py")
    script = "from lemmas.users import user; print(*user.check(effort='quick').proof.lemmas)"
    assert lemmas.python("-c", script).stdout.split() == ["same", "square"]


def test_an_altered_proof_is_rejected_with_all_that_rests_on_it(audited):
    found = rejections(audited, lambda claims: claims["square"]["proof"]["links"][0].pop())
    assert [*found] == ["square", "same", "user"]
    assert "rests on 'square'" in found["same"]


def test_a_circular_proof_is_rejected(audited):
    def circle(claims):
        rows = json.dumps(claims["same"]["proof"]).replace('"square"', '"same"')
        claims["square"]["proof"] = json.loads(rows)

    assert "circular: square uses same uses square" in rejections(audited, circle)["square"]


@pytest.mark.parametrize("borrowed", [None, "square"])
def test_a_forged_verdict_is_rejected(audited, borrowed):
    def forge(claims):
        proof = borrowed and claims[borrowed]["proof"]
        claims["false"].update(verdict="proved", evidence="symbolic", witness=None, proof=proof)

    assert [*rejections(audited, forge)] == ["false"]


def test_a_proof_of_a_changed_statement_is_rejected_whatever_its_fingerprint(audited):
    audited.write("lemmas/users.py", USERS.replace("3 * c", "4 * c"))
    assert rejections(audited) == {"user": "the statement has changed since the audit"}
    audited.audit("lemmas", "--out", "fresh")
    statement = audited.results("fresh")["user"]["statement"]
    found = rejections(audited, lambda claims: claims["user"].update(statement=statement))
    assert [*found] == ["user"]


def test_a_file_from_before_proofs_were_stored_still_verifies(audited):
    def strip(claims):
        for claim in claims.values():
            del claim["proof"], claim["reasoning"]

    assert not rejections(audited, strip)
    assert "3 proofs" in audited.command("verify", "reports", "lemmas").stdout

"""What an earlier release wrote still opens, and verifies against the claims it was made from."""

import json
from pathlib import Path

import pytest

from theorycheck import report
from theorycheck.audit.publishing import storage
from theorycheck.audit.verifying import verify
from theorycheck.experiments.parametric import Parametric

SAVED = Path(__file__).parent / "saved" / "format1"
IDS = [claim["id"] for claim in json.loads((SAVED / "results.json").read_bytes())["claims"]]


@pytest.fixture(scope="module")
def objections():
    return {recheck.id: recheck.objection for recheck in verify(SAVED, [SAVED])}


@pytest.mark.parametrize("id", IDS)
def test_a_certificate_of_format_1_verifies(objections, id):
    assert objections[id] == ""


def test_stored_proofs_verify():
    folder = SAVED.with_name("format1_proofs")
    assert [recheck.objection for recheck in verify(folder, [folder])] == [""] * 9


def test_its_refutations_are_findings_in_a_new_report():
    audit = storage.read(SAVED / "results.json")
    findings = report.render(audit)["all--findings.md"].decode()
    refuted = [claim.id for claim in audit.claims if claim.verdict == "refuted"]
    assert refuted
    assert all(f"#claim.{id})" in findings for id in refuted)


def test_they_verify_when_typesetting_changes(monkeypatch):
    described = Parametric.description

    def retypeset(claim, typeset, text, conclusions, *rest):
        return described(claim, typeset, text, [f"{{{tex}}}" for tex in conclusions], *rest)

    monkeypatch.setattr(Parametric, "description", retypeset)
    rechecks = {recheck.id: recheck for recheck in verify(SAVED, [SAVED])}
    for id in ("moment", "matrix_moment", "tail"):
        assert (rechecks[id].objection, bool(rechecks[id].remark)) == ("", True)


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("moment", "** 2) <= c", "** 2) < c"),
        ("moment", "{g: tc.Law()}", "{g: tc.Law('uniform')}"),
        ("tail", "normal > s", "normal >= s"),
        ("tail", "-0.255", "-0.256"),
    ],
)
def test_a_changed_experiment_is_rejected(tmp_path, id, old, new):
    text = (SAVED / "claims.py").read_text("utf-8")
    (tmp_path / "claims.py").write_text(text.replace(old, new), "utf-8")
    rejected = {r.id: r.objection for r in verify(SAVED, [tmp_path]) if r.objection}
    assert rejected == {id: "the statement has changed since the audit"}

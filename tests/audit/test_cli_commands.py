"""The commands, their options and their exit statuses."""

import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest


@pytest.fixture
def example(project):
    assert project.command("init").returncode == 0
    return project


def test_the_example_shows_proofs_and_a_counterexample(example):
    done = example.audit("lemmas")
    assert (done.returncode, done.stderr) == (0, "")
    outcomes = {id: (r["verdict"], r["evidence"]) for id, r in example.results().items()}
    assert outcomes == {
        "expansion": ("proved", "symbolic"),
        "amgm": ("proved", "symbolic"),
        "monotone": ("refuted", "exact"),
    }
    assert all(id in done.stdout for id in outcomes)
    assert {"README.md", "example.md"} < example.files().keys()
    assert example.command("verify", "reports", "lemmas").returncode == 0


def test_init_never_overwrites(example):
    example.write("lemmas/example.py", "mine")
    assert example.command("init").returncode == 2
    assert Path("lemmas/example.py").read_text() == "mine"


def test_list_shows_ids_and_statements_and_writes_nothing(example):
    lines = example.command("list", "lemmas").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["expansion", "amgm", "monotone"]
    assert "tr(A B) ≤" in lines[1]
    assert not Path("reports").exists()


def test_no_path_means_the_bundled_paper_even_beside_a_users_lemmas(example):
    done = example.command("list", "--select", "lemma2[ab]")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["lemma2a", "lemma2b"]
    assert "the bundled paper" in done.stderr


def test_set_changes_a_constant_and_leaves_the_report(example):
    done = example.audit("lemmas", "--set", "c=2.1")
    assert done.returncode == 1
    assert "Counterexample" in done.stdout
    assert not Path("reports").exists()
    example.audit("lemmas", "--set", "c=21/10", "--seed", 7, "--out", "other")
    audit = json.loads(Path("other/results.json").read_text())
    assert (audit["constants"], audit["seed"], audit["effort"]) == ({"c": "2.1"}, 7, "quick")
    assert example.command("verify", "other/results.json", "lemmas").returncode == 0


def test_sharpen_brackets_the_constant(example):
    done = example.command("sharpen", "amgm", "c", "--effort", "quick", "lemmas")
    assert done.returncode == 0
    assert re.search(r"\b2\.00", done.stdout)


@pytest.mark.parametrize(
    ("verdict", "erratum", "status"),
    [
        ("held", None, 0),
        ("refuted", "Known.", 0),
        ("refuted", None, 1),
        ("held", "Known.", 1),
        ("inconclusive", None, 1),
        ("inconclusive", "Known.", 1),
    ],
)
def test_the_status_says_whether_all_is_as_recorded(project, verdict, erratum, status):
    project.script("lemmas/a.py", f"c = Scripted('c', lambda: {verdict!r}, erratum={erratum!r})")
    assert project.audit("lemmas").returncode == status


def test_a_claim_that_raises_names_its_line_and_the_others_still_run(project):
    project.write(
        "lemmas/data.py",
        """
        def read():
            return open(__file__ + ".csv")
        """,
    )
    project.script("lemmas/a.py", "from data import read\nc = [Scripted('a', read), Scripted('b')]")
    assert project.audit("lemmas").returncode == 1
    a, b = project.results().values()
    assert (a["verdict"], b["verdict"]) == ("error", "held")
    assert a["reason"].startswith("lemmas/data.py:2: FileNotFoundError")
    assert not any(b"pytest-" in content for content in project.files().values())


def test_progress_shows_on_a_terminal(project):
    project.script("lemmas/a.py", "claim = Scripted('a')")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "theorycheck", "audit", "lemmas"]
    shown = b""
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        with suppress(OSError):  # Linux raises where other systems give an empty read.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert b"Checking claims" in shown
    assert b"1/1" in shown


def test_help_loads_no_mathematics(project):
    done = project.python("-X", "importtime", "-m", "theorycheck", "audit", "--help")
    assert "--scheduler" in done.stdout
    assert not re.search(r"\| +(numpy|rich|msgspec|pytest)$", done.stderr, re.MULTILINE)


def test_a_terminal_without_unicode_is_no_obstacle(example):
    done = example.python("-m", "theorycheck", "list", "lemmas", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")

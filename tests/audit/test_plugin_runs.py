"""`pytest lemmas/` in a project with no configuration."""

import re
from pathlib import Path

import pytest

TRAP = "open('sprung', 'w').close()\n"


@pytest.fixture
def draft(project):
    project.script("lemmas/lemma10.py", "claim = Scripted('ten')")
    project.script(
        "lemmas/lemma2.py",
        """
        true = Scripted("two")
        false = Scripted("two.false", lambda: "refuted", erratum="A sign is wrong.")
        """,
    )
    return project


def outcomes(done):
    return re.findall(r"^lemmas/\w+\.py::(\S+) ([A-Z]+)", done.stdout, re.MULTILINE)


def test_each_claim_is_a_test_and_an_erratum_is_a_strict_xfail(draft):
    draft.script(
        "lemmas/lemma11.py",
        """
        claims = [
            Scripted("new", lambda: "refuted"),
            Scripted("mended", erratum="No longer so."),
            Scripted("unsure", lambda: "inconclusive", erratum="False."),
            Scripted("raises", lambda: 1 / 0, erratum="False."),
        ]
        """,
    )
    done = draft.pytest("lemmas/", "-v")
    assert outcomes(done) == [
        *[("two", "PASSED"), ("two.false", "XFAIL"), ("ten", "PASSED")],
        *[(id, "FAILED") for id in ("new", "mended", "unsure", "raises")],
    ]
    assert done.returncode == 1
    assert re.search(r"claim .* verdict +margin", done.stdout)
    assert "lemmas/lemma11.py:6: ZeroDivisionError" in done.stdout
    assert len(draft.results()) == 7


def test_runxfail_turns_an_erratum_red_and_last_failed_finds_it(draft):
    assert ("two.false", "FAILED") in outcomes(draft.pytest("lemmas", "-v", "--runxfail"))
    full = draft.files()
    done = draft.pytest("lemmas", "-v", "--lf")
    assert (done.returncode, outcomes(done)) == (0, [("two.false", "XFAIL")])
    assert draft.files() == full


@pytest.mark.parametrize(
    ("arguments", "ids"),
    [
        ("lemmas/lemma2.py", ["two", "two.false"]),
        ("lemmas/lemma2.py::two.false", ["two.false"]),
        ("lemmas -k ten", ["ten"]),
        ("lemmas --ignore=lemmas/lemma2.py", ["ten"]),
        ("lemmas --theorycheck-select=two*", ["two", "two.false"]),
        ("lemmas -x --runxfail", ["two", "two.false"]),
        ("lemmas --collect-only", []),
    ],
)
def test_a_partial_run_leaves_the_full_report(draft, arguments, ids):
    draft.audit("lemmas", "--seed", 1)
    full = draft.files()
    done = draft.pytest("-v", *arguments.split())
    assert [id for id, _ in outcomes(done)] == ids
    assert done.returncode == ("-x" in arguments.split())
    assert draft.files() == full


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_partial_run_writes_to_a_named_folder(draft, workers):
    draft.pytest("lemmas", "-x", "--runxfail", "-n", workers, "--theorycheck-out=part")
    assert list(draft.results("part")) == ["two", "two.false"]


def test_pytest_xdist_and_the_command_write_the_same_bytes(draft):
    draft.command("init")
    draft.write("lemmas/__init__.py", '"""My draft."""\nfrom scripted import Scripted')
    draft.script("lemmas/raises.py", "claim = Scripted('raises', lambda: {}[object()])")
    draft.audit("lemmas", "--out", "command")
    draft.pytest("lemmas", "--theorycheck-jobs=2", "--theorycheck-out=pool", PYTHONHASHSEED="1")
    done = draft.pytest("lemmas", "-n", "2", PYTHONHASHSEED="2")
    assert "1 failed, 4 passed, 2 xfailed" in done.stdout
    assert "7 claims" in done.stdout
    assert draft.files("command") == draft.files("pool") == draft.files()


def test_only_files_of_claims_are_run_and_ordinary_tests_go_on(draft):
    draft.write("setup.py", "import theorycheck as tc\ntc.psd\n" + TRAP)
    draft.write("lemmas/plot.py", "import theorycheck\nfrom .lemma2 import true\n" + TRAP)
    draft.write("scripts/train.py", TRAP)
    draft.write(
        "tests/test_mine.py",
        """
        import theorycheck as tc
        claim = tc.Inequality("mine", tc.scalar("x", 0, 1) <= 1)
        def test_id(): assert claim.id == "mine"
        """,
    )
    assert "3 passed, 1 xfailed" in draft.pytest().stdout
    assert list(draft.results()) == ["two", "two.false", "ten"]
    draft.script("lemmas/neighbour.py", "claim = Scripted('neighbour')\n" + TRAP)
    assert draft.pytest("lemmas/lemma10.py").returncode == 0
    assert not Path("sprung").exists()


@pytest.mark.parametrize("package", [False, True])
def test_doctests_run_beside_the_claims_and_each_module_runs_once(draft, package):
    if package:
        draft.write("lemmas/__init__.py", '"""My draft."""\nfrom scripted import Scripted')
    draft.script(
        "lemmas/shown.py",
        """
        from lemma2 import true
        open("runs", "a").write("x")
        claim = Scripted("shown")

        def double(x):
            '''
            >>> double(true.id)
            'twotwo'
            '''
            return 2 * x
        """,
    )
    done = draft.pytest("--doctest-modules", "lemmas")
    assert "4 passed, 1 xfailed" in done.stdout
    assert (done.returncode, Path("runs").read_text(), len(draft.results())) == (0, "x", 4)


def test_a_project_without_claims_gets_nothing_and_pays_nothing(project):
    project.write(
        "test_light.py",
        """
        import sys
        def test_light():
            heavy = {"numpy", "numba", "sympy", "msgspec", "theorycheck.expr"}
            assert "theorycheck.pytest_plugin" in sys.modules
            assert not heavy & sys.modules.keys()
        """,
    )
    done = project.pytest()
    assert "1 passed" in done.stdout
    assert "= theorycheck =" not in done.stdout
    assert not Path("reports").exists()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("claim = Scripted('bad'", [], "lemmas/bad.py:2: SyntaxError"),
        ("claim = Scripted('ten')", [], "Duplicate id 'ten'"),
        ("claim = Scripted('ten')", ["-n", "2"], "Duplicate id 'ten'"),
        ("claim = Scripted('bad', uses=['tne'])", [], "no claim has that id"),
        ("", ["--theorycheck-set=c=1"], "constant named 'c'"),
        ("", ["--theorycheck-out=lemmas/bad.py"], "Cannot write the report"),
    ],
)
def test_a_mistake_stops_the_run_with_its_message(draft, text, options, message):
    draft.script("lemmas/bad.py", text)
    done = draft.pytest("lemmas", *options)
    assert done.returncode == (1 if "-n" in options else 2)
    assert message in done.stdout
    assert not re.search("Traceback|INTERNALERROR| passed", done.stdout + done.stderr)
    assert not Path("reports").exists()

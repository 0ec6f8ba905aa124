"""Each mistake gets its file, line, cause and remedy, status 2, and no traceback."""

import re
from pathlib import Path

import pytest

HEAD = """import theorycheck as tc
x, A, B = tc.scalar("x", 0, 1), tc.matrix("A", 2, 3), tc.matrix("B", 2, 3)
a = tc.Inequality("a", x <= tc.constant("rho", 1), uses=USES)
"""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b = tc.Inequality('b', x <= 1", r"4: SyntaxError.*never closed"),
        ("b = tc.Inequality('b', tc.norm(A @ B) <= 1)", r"4: .*2×3"),
        ("b = tc.Inequality('b', 0 <= x <= 1)", r"4: .*chain.*\[a <= b, b <= c\]"),
        ("b = tc.Inequality('a', x <= 2)", r"4: Duplicate id 'a'.*draft\.py:3.*Rename"),
        ("b = tc.Inequality('b', x <= tc.scalar('x', 1, 2))", r"4: .*two different .* named 'x'"),
        ("b = tc.Inequality('b', x <= 2, uses=[a])", r"[34]: .*cycle.*[ab] uses [ab] uses"),
        ("b = tc.Inequality('b', x <= 2, uses=['aa'])", r"4: .*'aa'.*Did you mean 'a'"),
        ("b = tc.Inequality('b', x <= 2, repairs='z')", r"4: Claim b repairs 'z'"),
        ("b = tc.Inequality('b', tc.norm(tc.psd('P', 5000)) >= 0)", r"4: .*limit"),
        ("b = tc.Inequalty('b', x <= 2)", r"4: .*Did you mean 'Inequality'"),
        ("b = tc.Inequality('b', y <= 2)", r"4: NameError.*'y'"),
        ("from .settings import y", r"4: .*No module named 'lemmas\.settings'"),
        ("from statistics import mine", r"4: .*from \.statistics import"),
        ("b = tc.Inequality('b', x <= 2, cite={'journal': 2})", r"4: The cite .*dictionary"),
        ("b = tc.Inequality('b', x <= 2, cite='Lemma 2')", r"4: The cite .*dictionary"),
        ("r = tc.Region(x >= 0, [x <= 1])", r"4: The name of a tc.Region .*text"),
        ("r = tc.Region('r', [x <= 1], note=None)", r"4: The note of a tc.Region .*text"),
        ("n = tc.NotChecked(x <= 1, 'It is quoted.')", r"4: The statement .*text"),
        ("raise SystemExit(0)", r"4: SystemExit"),
    ],
)
def test_a_mistake_in_a_file(project, line, message):
    project.write("lemmas/draft.py", HEAD.replace("USES", "['b']") + line)
    done = project.audit("lemmas")
    assert done.returncode == 2
    assert re.fullmatch(rf"theorycheck: error: lemmas/draft\.py:{message}.*\n", done.stderr)
    assert not Path("reports").exists()


def test_a_mistake_in_a_sibling_is_placed_there(project):
    project.write("lemmas/setting.py", "import theorycheck as tc\nn = (")
    project.write("lemmas/draft.py", "from .setting import tc")
    assert "lemmas/setting.py:2: SyntaxError" in project.audit("lemmas/draft.py").stderr


def test_one_file_may_mention_the_ids_of_others(project):
    project.write("lemmas/draft.py", HEAD.replace("USES", "['elsewhere']"))
    assert project.command("list", "lemmas/draft.py").returncode == 0


def test_contradictory_hypotheses_are_inconclusive_and_placed(project):
    line = "b = tc.Inequality('b', tc.exp(x) <= 1, given=[x >= 0.6, x <= 0.4])"
    project.write("lemmas/draft.py", HEAD.replace("USES", "[]") + line)
    done = project.audit("lemmas")
    assert (done.returncode, project.results()["b"]["verdict"]) == (1, "inconclusive")
    assert "lemmas/draft.py:4" in done.stdout
    assert "hypothes" in project.results()["b"]["reason"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "required"),
        ("audit missing", "no file or folder missing"),
        ("audit empty", "no claims in empty"),
        ("audit empty/notes.txt", "not a Python file"),
        ("audit lemmas --select z*", "No claim's id matches 'z*'"),
        ("audit lemmas --set roh=1", "Did you mean 'rho'"),
        ("audit lemmas --set rho", "NAME=VALUE"),
        ("audit lemmas --set rho=1/0", "not a number"),
        ("audit lemmas --set rho=nan", "not a number"),
        ("audit lemmas --set rho=1e999999999", "not a number"),
        ("audit lemmas --seed -1", "whole number"),
        ("audit lemmas --jobs 0", "whole number"),
        ("audit lemmas --effort huge", "invalid choice"),
        ("sharpen aa rho lemmas", "Did you mean 'a'"),
        ("sharpen a c lemmas", "The constants are: rho"),
        ("verify missing.json", "no file missing.json"),
    ],
)
def test_a_mistake_on_the_command_line(project, arguments, message):
    project.write("lemmas/draft.py", HEAD.replace("USES", "[]"))
    project.write("empty/notes.txt")
    done = project.command(*arguments.split())
    assert done.returncode == 2
    assert message in done.stderr

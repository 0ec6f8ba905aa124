"""No claim is skipped: it is checked, or the audit stops at its line."""

import pytest

HEAD = """import theorycheck as tc
from .setting import cap, x
from . import setting
"""
SETTING = """
import theorycheck as tc
x = tc.scalar("x", 0, 1)
def cap(id, **metadata):
    return tc.Inequality(id, x <= tc.constant("c", 1), **metadata)
"""
CHECKED = {
    "cap('a')\ncap('b')": "ab",
    "for id in 'abc':\n    claim = cap(id)": "abc",
    "claim = cap('a')\nclaim = cap('b')": "ab",
    "class Lemma:\n    claim = cap('a')\n    class Inner:\n        claim = cap('b')": "ab",
    "import types\nbox = types.SimpleNamespace(claim=cap('a'))": "a",
    "def build():\n    cap('a')\nbuild()": "a",
    "claims = {'key': cap(id) for id in 'abc'}": "abc",
    "claims = iter([cap('a')])": "a",
    "lazy = (cap(id) for id in 'ab')\nclaims = list(lazy)": "ab",
    "claim = cap('b', uses=[cap('a')])": "ab",
    "claim = cap('a')\ndel claim": "a",
    "if __name__ == '__main__':\n    pass\nelse:\n    cap('a')": "a",
    "exec(\"cap('a')\")\ntc.defaults(role='step')": "a",
    "from concurrent.futures import ThreadPoolExecutor as T\nc = list(T(1).map(cap, 'ab'))": "ab",
    "tc.Moment('a', lambda E: E(x**2) <= 1, laws={x: tc.Law()})": "a",
    "claim = cap('a').with_constants({'c': 2})": "a",
    "claim = cap('a')\ntry:\n    tc.Inequality('b', [])\nexcept tc.InputError:\n    pass": "a",
    "claim = cap('a')\nassert cap('a').check(effort='quick').passed": "a",
    "cap('a', exhibits=[lambda _: cap('b') and []]).check(effort='quick')\ncap('c')": "c",
    "import itertools\nseeds = (n for n in itertools.count())\ncap('a')": "a",
    "claims = [cap('a')]\nids = (claim.id for claim in claims)": "a",
}
STOPPED = {
    "claims = (cap(id) for id in 'ab')": 4,
    "claims = (tc.Inequality(id, x <= 0) for id in 'ab')\nnext(claims)": 4,
    "claims = map(cap, 'ab')": 4,
    "def family():\n    yield setting.cap('a')\n\nclaims = family()": 7,
    "import itertools\nclaims = [itertools.chain(map(lambda id: cap(id), 'ab'))]": 5,
    "class Lemma:\n    claims = (cap(id) for id in 'ab')": 4,
    "class L:\n    def one(self, id):\n        return cap(id)\nclaims = map(L().one, 'ab')": 7,
    "for n in range(2):\n    claim = cap('a')": 5,
}


@pytest.fixture
def write(project):
    project.write("lemmas/setting.py", SETTING)
    return lambda text: project.write("lemmas/a.py", HEAD + text)


@pytest.mark.parametrize("text", CHECKED)
def test_the_claims_are_those_that_the_module_made(project, write, text):
    write(text)
    listed = project.command("list", "lemmas")
    assert [line.split()[0] for line in listed.stdout.splitlines()] == list(CHECKED[text])


@pytest.mark.parametrize("text", STOPPED)
def test_what_cannot_be_checked_stops_the_audit_at_its_line(project, write, text):
    write(text)
    done = project.audit("lemmas")
    assert done.returncode == 2
    assert f"lemmas/a.py:{STOPPED[text]}: " in done.stderr


def test_a_false_claim_that_is_not_kept_fails_in_workers_and_under_pytest(project, write):
    write("for id, cap in (('false', 0), ('true', 1)):\n    claim = tc.Inequality(id, x <= cap)")
    done = project.audit("lemmas", "--jobs", 2)
    assert (done.returncode, project.results()["false"]["verdict"]) == (1, "refuted")
    assert "lemmas/a.py:5" in done.stdout
    assert "1 failed, 1 passed" in project.pytest("lemmas").stdout


def test_a_generator_of_claims_is_a_collection_error(project, write):
    write("claims = (cap(id) for id in 'ab')")
    done = project.pytest("lemmas")
    assert done.returncode == 2
    assert "lemmas/a.py:4: " in done.stdout


def test_a_helper_is_followed_through_folders_that_never_mention_theorycheck(project):
    project.write("paper/notation/setting.py", SETTING)
    project.write("paper/tools/caps.py", "from notation.setting import cap as make")
    project.write("paper/results/one.py", "from tools.caps import make\nmake('one')")
    assert project.command("list", "paper").stdout.startswith("one ")


def test_a_helper_is_followed_from_any_depth(project, write):
    project.write("lemmas/a/b/c/d/deep.py", "from .....setting import cap\ncap('deep')")
    assert project.command("list", "lemmas").stdout.startswith("deep ")

"""Which files are run, how their imports resolve, and which claims come of them."""

import shutil
import sys
from pathlib import Path

import pytest

from theorycheck.audit.collecting import collect
from theorycheck.audit.discovery.files import bundled_folder
from theorycheck.audit.discovery.scanning import Scanner

SETTING = """
import theorycheck as tc

x = tc.scalar("x", 0, 1)


def cap(id, **metadata):
    return tc.Inequality(id, x <= 1, **metadata)
"""


@pytest.fixture
def lemmas(project):
    project.write("lemmas/setting.py", SETTING)
    return project


def ids(*paths):
    return [entry.claim.id for entry in collect([Path(path) for path in paths]).entries]


@pytest.mark.parametrize("package", [False, True])
def test_siblings_import_in_every_usual_way_and_run_once(lemmas, package, capsys):
    ways = [
        "from .setting import cap",
        "from setting import cap",
        "from lemmas.setting import cap",
        "from .setting import *",
        "from . import setting\ncap = setting.cap",
        "from lemmas import setting as s\ncap = s.cap",
        "import setting\ncap = setting.cap",
        "import lemmas.setting\ncap = lemmas.setting.cap",
        "from setting import (\n    x,\n    cap as make,\n)\ncap = lambda id: make(id)",
    ]
    lemmas.write("lemmas/setting.py", SETTING + "print('ran')")
    if package:
        lemmas.write("lemmas/__init__.py")
    for index, way in enumerate(ways):
        lemmas.write(f"lemmas/way{index}.py", f"{way}\nclaim = cap('way{index}')")
    assert ids("lemmas") == [f"way{index}" for index in range(len(ways))]
    assert capsys.readouterr().out == "ran\n"
    assert ids("lemmas/way2.py") == ["way2"]


def test_subfolders_reach_the_modules_above_them(lemmas):
    lemmas.write("model.py", "ID = 'c'")
    lemmas.write("lemmas/one/common.py", "from ..setting import cap")
    lemmas.write("lemmas/one/bound.py", "from .common import cap\nclaim = cap('a')")
    lemmas.write("lemmas/two/bound.py", "from lemmas.setting import cap\nclaim = cap('b')")
    lemmas.write("lemmas/z.py", "import model\nfrom .setting import cap\nclaim = cap(model.ID)")
    pages = collect([Path("lemmas")]).pages
    assert [page.name for page in pages] == ["one.bound", "two.bound", "z"]


def test_two_folders_each_keep_their_own_setting(project):
    for name in "ab":
        project.write(f"{name}/setting.py", f"{SETTING}\nID = '{name}'")
        project.write(f"{name}/bound.py", "from setting import ID, cap\nclaim = cap(ID)")
    path = list(sys.path)
    assert ids("a", "b") == ["a", "b"]
    assert sys.path == path
    assert "setting" not in sys.modules


def test_siblings_named_like_other_modules_break_nothing(project):
    for name in ("fractions", "numpy", "random", "signal"):
        project.script(f"{name}.py", f"import {name}, fractions\nclaim = Scripted('{name}')")
    done = project.python("-m", "theorycheck", "audit", ".", "--jobs", "2")
    assert done.returncode == 0, done.stderr
    assert list(project.results()) == ["fractions", "numpy", "random", "signal"]


def test_a_claim_belongs_to_the_module_that_made_it(lemmas):
    lemmas.write("lemmas/b.py", "from .setting import cap\nbase = cap('base')")
    lemmas.write("lemmas/a.py", "from .b import *\nnext = cap('next', uses=[base])")
    entries = collect([Path("lemmas")]).entries
    assert [(entry.claim.id, entry.page) for entry in entries] == [("next", "a"), ("base", "b")]
    assert ids("lemmas/a.py") == ["next"]


def test_claims_in_containers_count_once_in_the_order_they_were_made(lemmas):
    lemmas.write(
        "lemmas/many.py",
        """
        from .setting import cap
        family = []
        first = cap("first")
        family += [cap(f"n{n}") for n in (1, 2)] + [first, family]
        named = {"key": (cap("deep"),), "set": {cap("s2"), cap("s1")}}
        """,
    )
    assert ids("lemmas", "lemmas/many.py") == ["first", "n1", "n2", "deep", "s1", "s2"]


def test_pages_are_in_natural_order_and_only_for_modules_with_claims(lemmas):
    lemmas.write("lemmas/__init__.py", '"""My draft.\n\nIts second version."""')
    for name in ("lemma10", "lemma2_steps", "lemma2", "lemma 2.1"):
        text = f'"""On {name}.\n\nMore."""\nfrom .setting import cap\nclaim = cap("{name}")'
        lemmas.write(f"lemmas/{name}.py", text)
    found = collect([Path("lemmas")])
    assert (found.title, found.intro) == ("My draft.", "Its second version.")
    assert [page.name for page in found.pages] == ["lemma2", "lemma2_steps", "lemma10", "lemma 2.1"]
    page = found.pages[0]
    assert (page.title, page.intro, page.source) == ("On lemma2.", "More.", "lemmas/lemma2.py")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ("# coding: cp1252\n" + text).encode("cp1252"),
    ],
)
def test_a_file_works_as_editors_save_it(lemmas, saved):
    Path("lemmas/a.py").write_bytes(saved("from .setting import cap\nclaim = cap('Fréchet')\n"))
    assert ids("lemmas") == ["Fréchet"]


def test_an_edit_of_the_same_size_is_seen_at_once(lemmas):
    for id in "ab":
        lemmas.write("lemmas/bound.py", f"from .setting import cap\nclaim = cap('{id}')")
        assert ids("lemmas") == [id]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("setup.py", "from setuptools import setup\nsetup(install_requires=['theorycheck'])"),
        ("train.py", "import torch  # see theorycheck\nlayer = torch.nn.Identity()"),
        ("simulate.py", "import theorycheck as tc\ntc.sensing.fgd()"),
        ("simulate.py", "from theorycheck.sensing import fgd\nfgd()"),
        ("show.py", "from .bound import claim\nprint(claim.check())"),
        ("main.py", "from .setting import cap\nif __name__ == '__main__':\n    c = cap('c')"),
        ("test_bound.py", "from .setting import cap\nc = cap('c')\ndef test_it(): ..."),
        ("old.py", "print 'Python 2'"),
    ],
)
def test_scripts_and_tests_are_not_files_of_claims(lemmas, name, text):
    lemmas.write("lemmas/bound.py", "from .setting import cap\nclaim = cap('bound')")
    assert not Scanner().defines_claims(lemmas.write(f"lemmas/{name}", text))
    assert ids("lemmas") == ["bound"]


@pytest.mark.parametrize(
    "text",
    [
        "from theorycheck import *\nc = Inequality('c', scalar('y', 0, 1) <= 1)",
        "from theorycheck import Inequality as I\nfrom setting import x\nc = I('c', x <= 1)",
        "import theorycheck\nfrom setting import x\nc = theorycheck.Inequality('c', x <= 1)",
        "from .setting import tc, x\nc = tc.Inequality('c', x <= 1)",
        "from .setting import tc as t, x\nc = t.Inequality('c', x <= 1)",
        "from . import setting as s\nc = s.tc.Inequality('c', s.x <= 1)",
        "from .setting import cap\nclaims = list(map(cap, 'c'))",
        "from .setting import cap\ndef build():\n    return [cap('c')]\nclaims = build()",
        "from .setting import cap\nclaims = []\nfor id in 'c':\n    claims.append(cap(id))",
    ],
)
def test_claims_are_found_however_they_are_made(lemmas, text):
    lemmas.write("lemmas/test_error.py", text)
    assert ids("lemmas") == ["c"]


def test_hidden_folders_and_environments_are_left_alone(lemmas):
    lemmas.write("lemmas/bound.py", "from .setting import cap\nclaim = cap('bound')")
    lemmas.write("lemmas/env/pyvenv.cfg")
    for folder in (".ipynb_checkpoints", "env", "build"):
        lemmas.write(f"lemmas/{folder}/bound.py", SETTING + "claim = cap('bound')")
    assert ids("lemmas") == ["bound"]


def test_a_copy_of_the_paper_is_the_paper_until_it_is_edited(project):
    shutil.copytree(bundled_folder(), "lemmas", ignore=shutil.ignore_patterns("__pycache__"))
    bundled = collect([])
    assert "lemma2b" in [entry.claim.id for entry in bundled.entries]
    assert collect([Path("lemmas")]).pages == bundled.pages
    with next(Path("lemmas").rglob("setting.py")).open("a") as file:
        file.write("# Mine now.\n")
    module = next(Path("lemmas").rglob("lemma2.py"))
    assert collect([module]).pages[0].source == module.as_posix()


def test_sub_packages_run_each_module_once_in_the_order_of_all(project, capsys):
    project.write("paper/__init__.py", '"""Title."""\n__all__ = ["results", "proofs"]')
    project.write("paper/notation/__init__.py", "from .setting import cap")
    project.write("paper/notation/setting.py", SETTING + "print('setting')")
    project.write("paper/results/one.py", "from ..notation import cap\nc = cap('one')\nprint(1)")
    project.write("paper/proofs/__init__.py", "import paper.notation\nc = paper.notation.cap('p')")
    project.write(
        "paper/proofs/one.py",
        """
        from paper.results.one import c
        from .. import results
        from ..notation.setting import cap
        from ..results import one
        assert c is one.c is results.one.c
        step = cap('step', uses=[c])
        """,
    )
    project.write("paper/appendix.py", "from notation.setting import cap\nc = cap('extra')")
    found = collect([Path("paper")])
    assert [page.name for page in found.pages] == [
        "results.one",
        "proofs",
        "proofs.one",
        "appendix",
    ]
    assert found.title == "Title."
    assert capsys.readouterr().out == "setting\n1\n"


def test_a_default_role_stays_in_its_module(lemmas):
    lemmas.write("lemmas/b.py", "from .setting import cap\nimported = cap('imported')")
    lemmas.write(
        "lemmas/a.py",
        """
        from .setting import cap, tc
        before = cap("before")
        tc.defaults(role="step")
        from . import b
        after = [cap("after"), cap("aside", role="aside"), cap("repair", repairs=before)]
        """,
    )
    lemmas.write("lemmas/c.py", "from .a import *\nimporter = cap('importer')")
    roles = [entry.claim.role for entry in collect([Path("lemmas")]).entries]
    assert roles == ["result", "step", "aside", "repair", "result", "result"]


def test_a_statement_without_a_verdict_is_listed_once_whether_named_or_not(lemmas):
    lemmas.write(
        "lemmas/a.py",
        """
        from .setting import cap, tc

        cap("a")
        tc.NotChecked("Bare", "It is quoted.")
        named = tc.NotChecked("Named", "It is quoted.")
        """,
    )
    lemmas.write("lemmas/b.py", "from .a import cap, named\ncap('b')")
    pages = collect([Path("lemmas")]).pages
    assert [[item.statement for item in page.not_checked] for page in pages] == [
        ["Bare", "Named"],
        [],
    ]

"""Fixtures for the tests that work as a user does, in a project folder of their own."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from theorycheck.cli import main

# A claim that is decided by any function, for tests of the machinery around the checkers.
SCRIPTED = """
from theorycheck.results import Description, Finding
from theorycheck.claims.base import Experiment


class Scripted(Experiment):
    kind = "script"

    def __init__(self, id, action=lambda: "held", **metadata):
        super().__init__(id, **metadata)
        self.action = action

    def describe(self):
        return Description(text=f"{self.id} is so")

    def run(self, settings):
        margin = settings.rng(self.id).random()
        return Finding(verdict=self.action(), evidence="statistical", margin=margin, points=1)
"""


def pytest_ignore_collect(collection_path):
    """Claims in the tests' helper modules are material for tests, not an audit to be run."""
    if collection_path.suffix == ".py" and not collection_path.name.startswith("test_"):
        return True
    return None


@pytest.fixture
def search_alone(monkeypatch):
    """No link is proved, so that a true claim has to withstand the whole search."""
    from theorycheck.provers.arguments import arguments
    from theorycheck.provers.driver import Outcome

    def unproved(claim, library, constants):
        return Outcome(replace(arguments(claim)[-1], steps=()))

    monkeypatch.setattr("theorycheck.decide.attempt", unproved)


class Project:
    """A user's folder, which is the current one."""

    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys

    def write(self, name, text=""):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return file

    def script(self, name, text):
        """Write a module that can use `Scripted`. Its own text starts on line 2."""
        self.write(Path(name).with_name("scripted.py"), SCRIPTED)
        return self.write(name, "from .scripted import Scripted\n" + dedent(text).lstrip("\n"))

    def command(self, *arguments):
        """Run `theorycheck` in this process."""
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return subprocess.CompletedProcess(arguments, status, *self._capsys.readouterr())

    def audit(self, *arguments):
        """Audit quickly in this process, unless the arguments say otherwise."""
        return self.command("audit", "--effort", "quick", "--jobs", "1", *arguments)

    def python(self, *arguments, **environment):
        """Run Python in a new process."""
        return subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def pytest(self, *arguments, **environment):
        """Run pytest quickly in a new process."""
        quickly = ["--theorycheck-effort=quick", "--theorycheck-jobs=1"]
        return self.python("-P", "-m", "pytest", *quickly, *arguments, **environment)

    def results(self, folder="reports"):
        """The claims in a report, by id."""
        claims = json.loads((self.root / folder / "results.json").read_bytes())["claims"]
        return {claim["id"]: claim for claim in claims}

    def files(self, folder="reports"):
        """The content of every file in a folder."""
        top = self.root / folder
        return {
            file.relative_to(top).as_posix(): file.read_bytes()
            for file in top.rglob("*")
            if file.is_file()
        }


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    root = tmp_path / "my thèse"
    root.mkdir()
    monkeypatch.chdir(root)
    return Project(root, capsys)


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left waiting for them at the end."""
    items.sort(key=lambda item: item.path.name != "test_installed.py")

"""The pytest plugin's entry point. It loads the engine only once a file of claims turns up."""

from __future__ import annotations

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from .audit import options
from .audit.discovery.scanning import Scanner, is_test_name

PREFIX = "theorycheck-"
_SESSION = "theorycheck-session"
_SCANNER = pytest.StashKey[Scanner]()
_STDERR = pytest.StashKey[int]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("theorycheck", "checking mathematical claims")
    options.declare(group.addoption, prefix=PREFIX)


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_SCANNER] = Scanner()
    # A copy made now leads to the terminal even while pytest captures a test's output.
    config.stash[_STDERR] = os.dup(2)
    config.add_cleanup(lambda: os.close(config.stash[_STDERR]))


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Keep pytest from importing a package of claims itself, as its own way may not suit them."""
    if not (path / "__init__.py").is_file():
        return None
    files = list(path.glob("*.py"))
    tested = any(map(is_test_name, files)) or (path / "conftest.py").exists()
    if tested or not any(map(parent.config.stash[_SCANNER].defines_claims, files)):
        return None
    return pytest.Dir.from_parent(parent, path=path)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    nodes = yield
    if not parent.config.stash[_SCANNER].defines_claims(file_path):
        return nodes
    # pytest takes any file named on the command line for a test module, and would run it again.
    others = [node for node in nodes if type(node) is not pytest.Module]
    return [_session(parent.config).collector(file_path, parent), *others]


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    """Under pytest-xdist the controller collects nothing, and learns of claims from its workers."""
    if handover := getattr(node, "workeroutput", {}).get("theorycheck"):
        _session(node.config).take_over(handover)


def _session(config: pytest.Config) -> Any:
    if not config.pluginmanager.has_plugin(_SESSION):
        from .audit.plugin.session import AuditSession

        session = AuditSession(config, PREFIX, config.stash[_STDERR])
        config.pluginmanager.register(session, _SESSION)
    return config.pluginmanager.get_plugin(_SESSION)

"""One audit, driven by pytest: planned after collection, and published when the session ends."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from ...errors import InputError
from ...report import console, terminal
from ...results import Result
from ..collecting import Collected, gather
from ..collecting.importing import import_file
from ..discovery.files import located, natural
from ..discovery.scanning import is_test_name
from ..options import Options
from ..publishing.plan import Plan, plan
from ..workers.running import run
from .nodes import ClaimFile, ClaimItem


class AuditSession:
    """The hooks that are needed only in a session with claims."""

    def __init__(self, config: pytest.Config, prefix: str, stderr: int) -> None:
        self._config, self._prefix, self._stderr = config, prefix, stderr
        self._options = Options.read(config.option, prefix)
        self._is_worker = hasattr(config, "workerinput")
        self._files: set[Path] = set()
        self._broken: set[Path] = set()
        self._chosen: dict[str, Collected] = {}
        self._plan: Plan | None = None
        self._pending: Generator[Result, None, None] | None = None
        self._ready: dict[str, Result] = {}
        self._results: dict[str, Result] = {}
        self._interrupted = False
        self._closing_line = ""
        # pytest would escape the whole of any text with a symbol that the console lacks.
        if sys.__stdout__:
            console.make_legible(sys.__stdout__)

    def collector(self, file: Path, parent: pytest.Collector) -> ClaimFile:
        """The node for a file of claims."""
        self._files.add(file)
        return ClaimFile.from_parent(parent, path=file, result_of=self._result_of)

    def take_over(self, handover: str) -> None:
        """Add the plan and results of a pytest-xdist worker. JSON is safe to send between them."""
        self._plan, results = msgspec.json.decode(handover, type=tuple[Plan, list[Result]])
        self._results |= {result.id: result for result in results}

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        """Give `--doctest-modules` the modules beside claims, as pytest may fail to import them."""
        path = collector.path
        if not isinstance(collector, pytest.Module) or type(collector) is pytest.Module:
            return
        tested = is_test_name(path) or path.name == "conftest.py"
        if path in self._files or (not tested and path.parent in {f.parent for f in self._files}):
            with suppress(Exception, SystemExit):  # pytest then tries, and reports the failure.
                collector.obj = import_file(located(path))

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if report.failed:
            self._broken.add(collector.path)
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        # Sorting comes before other plugins reorder the items, and planning after they deselect.
        places = [index for index, item in enumerate(items) if isinstance(item, ClaimItem)]
        claims = sorted((items[index] for index in places), key=lambda item: natural(item.path))
        for index, item in zip(places, claims, strict=True):
            items[index] = item
        yield
        try:
            self._make_plan(items)
        except InputError as error:
            items[:] = [item for item in items if not isinstance(item, ClaimItem)]
            failure = pytest.CollectReport("claims", "failed", str(error), [])
            self._config.hook.pytest_collectreport(report=failure)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest-xdist stops at `-x` by raising a subclass, and that is no Ctrl-C.
        self._interrupted = excinfo.type is KeyboardInterrupt

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._stop()
        if not (self._plan and self._results) or self._interrupted:
            return
        results = list(self._results.values())
        if self._is_worker:
            handover = msgspec.json.encode((self._plan, results)).decode()
            vars(self._config)["workeroutput"]["theorycheck"] = handover
            return
        try:
            self._closing_line = self._plan.publish(results)
        except InputError as error:
            self._closing_line = f"error: {error}"
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._plan and self._results:
            terminalreporter.section("theorycheck")
            terminalreporter.line(terminal.summary(self._plan.ordered(self._results.values())))
            terminalreporter.line(self._closing_line)

    def _make_plan(self, items: list[pytest.Item]) -> None:
        if not any(isinstance(item, ClaimItem) for item in items):
            return
        start = self._config.invocation_params.dir
        paths = [(start / argument.partition("::")[0]).resolve() for argument in self._config.args]
        # pytest also shows the plugin the neighbours of a named file, and they are not to be run.
        files = {
            located(file)
            for file in self._files - self._broken
            if any(located(file).is_relative_to(path) for path in paths)
        } | {located(item.path) for item in items if isinstance(item, ClaimItem)}
        broken = bool(self._files & self._broken)
        collection = gather(files, whole=not broken and all(path.is_dir() for path in paths))
        selected = {entry.claim.id: entry for entry in collection.matching(self._options.select)}
        claims = [item for item in items if isinstance(item, ClaimItem)]
        if deselected := [item for item in claims if item.claim.id not in selected]:
            self._config.hook.pytest_deselected(items=deselected)
            items[:] = [item for item in items if item not in deselected]
        self._chosen = {i.claim.id: selected[i.claim.id] for i in claims if i.claim.id in selected}
        if not self._config.option.collectonly:
            chosen = list(self._chosen.values())
            self._plan = plan(
                collection, chosen, self._options, paths, f"--{self._prefix}out", incomplete=broken
            )

    def _result_of(self, id: str) -> Result:
        try:
            while id not in self._ready:
                self._pending = self._pending or self._start(id)
                result = next(self._pending)
                self._ready[result.id] = result
        except InputError as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
        finally:
            # A run also ends when something, such as a test's time limit, raises inside it.
            if self._is_worker or id not in self._ready:
                self._stop()
        self._results[id] = self._ready[id]
        return self._results[id]

    def _start(self, id: str) -> Generator[Result, None, None]:
        entries = [entry for other, entry in self._chosen.items() if other not in self._ready]
        jobs = self._options.jobs
        if self._is_worker:  # pytest-xdist is the pool, and deals out one claim at a time.
            entries, jobs = [self._chosen[id]], 1
        return run(
            entries,
            self._options.settings,
            jobs=jobs,
            scheduler=self._options.scheduler,
            tell=self._tell,
        )

    def _tell(self, line: str) -> None:
        os.write(self._stderr, f"\n{line}\n".encode())

    def _stop(self) -> None:
        if self._pending:
            self._pending.close()
        self._pending = None

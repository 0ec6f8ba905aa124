"""Local workers: the same results, whatever dies or is interrupted."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from theorycheck import Settings
from theorycheck.audit.checking.stages import FIRST, Stage
from theorycheck.audit.workers.processes import next_unit
from theorycheck.audit.workers.units import Unit


def test_a_dead_worker_is_replaced_and_a_claim_that_kills_each_is_an_error(project):
    project.script(
        "lemmas/a.py",
        """
        import os, pathlib

        def die():
            os._exit(1)

        def unlucky():
            if not os.path.exists("died"):
                pathlib.Path("died").touch()
                die()
            return "held"

        claims = [Scripted("once", unlucky), Scripted("always", die), Scripted("never")]
        """,
    )
    assert project.audit("lemmas", "--jobs", 2).returncode == 1
    verdicts = {id: result["verdict"] for id, result in project.results().items()}
    assert verdicts == {"once": "held", "always": "error", "never": "held"}


def test_a_single_claim_needs_no_worker(project):
    text = (
        f"import os\nc = Scripted('c', lambda: 'held' if os.getpid() == {os.getpid()} else 1 / 0)"
    )
    project.script("lemmas/a.py", text)
    assert project.audit("lemmas", "--jobs", 2).returncode == 0


def test_slow_units_go_first_and_stay_with_their_module():
    def unit(source, slow):
        return Unit(source, "id", Settings(), Stage(FIRST), slow)

    waiting = [unit("a", False), unit("a", True), unit("b", True), unit("c", True)]
    assert next_unit(waiting, own=set(), taken=set()) == 1
    assert next_unit(waiting, own=set(), taken={"a"}) == 2
    assert next_unit(waiting, own={"c"}, taken={"a", "c"}) == 3
    assert next_unit(waiting, own=set(), taken={"a", "b", "c"}) == 0
    waiting.append(Unit("d", "id", Settings(), Stage(FIRST), slow=False, steps=5))
    assert next_unit(waiting, own=set(), taken={"a", "b", "c"}) == 4


@pytest.mark.parametrize(
    ("command", "stop", "status"),
    [
        ("theorycheck audit lemmas --jobs 2 --out reports", signal.SIGINT, 130),
        ("pytest lemmas --theorycheck-jobs=2 --theorycheck-out=reports", signal.SIGINT, 2),
        ("theorycheck audit lemmas --jobs 2", signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_an_interrupted_run_leaves_the_report_and_no_process(project, command, stop, status):
    project.script("lemmas/a.py", "claim = Scripted('a')")
    project.audit("lemmas")
    before = project.files()
    project.script(
        "lemmas/b.py",
        """
        import pathlib, time
        stall = lambda id: lambda: pathlib.Path(id).touch() or time.sleep(600)
        claims = [Scripted(id, stall(id)) for id in ("b1", "b2")]
        """,
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    run = psutil.Popen([sys.executable, "-m", *command.split()], start_new_session=True, **pipes)
    while not (Path("b1").exists() and Path("b2").exists()):
        assert run.poll() is None
        time.sleep(0.05)
    children = run.children(recursive=True)
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
    # The pipe closes only when the last process that holds it has gone.
    printed, _ = run.communicate(timeout=60)
    assert len(children) >= 2
    assert (run.returncode, project.files()) == (status, before)
    assert "Traceback" not in printed
    assert stop == signal.SIGKILL or "Stopped while checking b1, b2." in printed


@pytest.mark.parametrize(
    "arguments",
    [
        "theorycheck audit lemmas --jobs 1",
        "theorycheck audit lemmas --jobs 2",
        "pytest lemmas --theorycheck-jobs=1",
    ],
)
def test_a_claim_that_hangs_is_named_while_it_runs(project, arguments):
    project.script(
        "lemmas/a.py",
        """
        import os, time
        from theorycheck.audit.workers import watching
        watching.TICK_SECONDS = 0.01

        def hang():
            while not os.path.exists("named"):
                time.sleep(0.01)
            return "held"

        claims = [Scripted("quick"), Scripted("hangs[x]", hang)]
        """,
    )
    command = [sys.executable, "-m", *arguments.split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        limit = threading.Timer(60, run.kill)
        limit.start()
        named = any("Still checking hangs[x] after" in line for line in run.stderr)
        Path("named").touch()
        run.communicate()
        limit.cancel()
    assert (named, run.returncode) == (True, 0)


def test_a_file_that_is_edited_during_an_audit_lends_no_verdict_to_its_old_statement(project):
    project.write(
        "lemmas/a.py",
        """
        import pathlib
        import theorycheck as tc

        x, file = tc.scalar("x"), pathlib.Path(__file__)
        tc.Inequality("edited", x * x - 1 >= 0)
        tc.Inequality("kept", x * x >= 0)
        file.write_text(file.read_text().replace("x - 1", "x + 1"))
        """,
    )
    assert project.audit("lemmas", "--jobs", 2).returncode == 1
    edited, kept = project.results().values()
    assert (edited["verdict"], kept["verdict"]) == ("error", "proved")
    assert "another statement" in edited["reason"]

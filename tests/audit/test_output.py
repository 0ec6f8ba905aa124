"""The report is replaced whole, and nothing of the user's is lost."""

import errno
import json
import re
import shutil
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from theorycheck import InputError
from theorycheck.audit.publishing import output

OLD = {"README.md": b"old\n", "figures/a.svg": b"old"}
NEW = {"README.md": b"new\n", "page.md": b"new"}
LEAVES_A_TRACE = "claim = Scripted('a', lambda: open('ran', 'w').close() or 'held')"


@pytest.fixture
def reported(project):
    project.script("lemmas/a.py", "claims = [Scripted('a1'), Scripted('a2')]")
    project.script("lemmas/more/b.py", "claim = Scripted('b')")
    assert project.audit("lemmas").returncode == 0
    return project


def test_stale_files_go_and_the_users_files_stay(project):
    output.write(Path("reports"), OLD | {"edited.md": b"old"})
    project.write("reports/notes.md", "mine")
    project.write("reports/edited.md", "mine")
    output.write(Path("reports"), NEW)
    files = project.files()
    del files[output.MANIFEST]
    assert files == NEW | {"notes.md": b"mine", "edited.md": b"mine"}
    assert not Path("reports/figures").exists()


@pytest.mark.parametrize(
    "name", ["README.md", "results.json", "a.md", "figures/a.1.svg", "figures"]
)
def test_a_file_in_the_way_is_found_before_the_run(project, name):
    project.script("lemmas/a.py", LEAVES_A_TRACE)
    project.write(f"reports/{name}", "mine")
    done = project.audit("lemmas")
    assert (done.returncode, project.files()) == (2, {name: b"mine"})
    assert name in done.stderr
    assert not Path("ran").exists()


def test_an_unwritable_folder_is_found_before_the_run(project):
    project.script("lemmas/a.py", LEAVES_A_TRACE)
    project.write("file")
    done = project.audit("lemmas", "--out", "file/reports")
    assert done.returncode == 2
    assert "Cannot write the report to file/reports" in done.stderr
    assert not Path("ran").exists()


def test_an_edited_page_is_kept_but_new_line_ends_are_no_edit(project):
    output.write(Path("reports"), OLD)
    Path("reports/README.md").write_bytes(b"old\r\n")
    output.write(Path("reports"), NEW)
    Path("reports/README.md").write_bytes(b"new\nand mine")
    with pytest.raises(InputError, match="has been edited"):
        output.write(Path("reports"), NEW)


@pytest.mark.parametrize("name", ["README.md", "figures", output.MANIFEST])
def test_nothing_is_written_through_a_link(project, name):
    output.write(Path("reports"), OLD)
    shutil.copytree("reports", "mine")
    Path("reports", name).rename("moved")
    Path("reports", name).symlink_to(Path("mine", name).absolute())
    before = project.files("mine")
    with pytest.raises(InputError, match=name):
        output.write(Path("reports"), dict.fromkeys(OLD, b"new"))
    assert project.files("mine") == before


def test_nothing_is_removed_through_a_link_or_outside_the_folder(project):
    output.write(Path("reports"), OLD)
    Path("reports/figures").rename("mine")
    Path("reports/figures").symlink_to(Path("mine").absolute())
    manifest = json.loads(Path("reports", output.MANIFEST).read_text())
    for name in ("../mine/a.svg", str(Path("mine/a.svg").absolute())):
        manifest[name] = manifest["figures/a.svg"]
    Path("reports", output.MANIFEST).write_text(json.dumps(manifest))
    output.write(Path("reports"), NEW)
    assert project.files("mine") == {"a.svg": b"old"}


def test_the_folder_itself_may_be_a_link(project):
    Path("elsewhere").mkdir()
    Path("reports").symlink_to("elsewhere")
    output.write(Path("reports"), OLD)
    output.write(Path("reports"), NEW)
    assert project.files("elsewhere").keys() == {*NEW, output.MANIFEST}


def test_a_full_disk_leaves_the_old_report(project, monkeypatch):
    output.write(Path("reports"), OLD)
    before, write_bytes = project.files(), Path.write_bytes

    def nearly_full(file, content):
        if content == NEW["page.md"]:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(file, content)

    monkeypatch.setattr(Path, "write_bytes", nearly_full)
    with pytest.raises(InputError, match="No space left"):
        output.write(Path("reports"), NEW)
    assert project.files() == before


def test_ctrl_c_while_replacing_waits_until_the_report_is_whole(project, monkeypatch):
    output.write(Path("expected"), NEW)
    output.write(Path("reports"), OLD)
    replace = Path.replace

    def interrupted(*paths):
        if paths[1].name == "README.md":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        replace(*paths)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        output.write(Path("reports"), NEW)
    assert project.files() == project.files("expected")


def test_a_file_that_appears_during_the_run_costs_neither_it_nor_the_run(project, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(project.root))
    project.script("lemmas/a.py", LEAVES_A_TRACE.replace("'ran'", "'out/README.md'"))
    Path("out").mkdir()
    done = project.audit("lemmas", "--out", "out")
    assert (done.returncode, project.files("out")) == (2, {"README.md": b""})
    assert list(project.results(re.search(r"report is in (.*)\.", done.stderr)[1])) == ["a"]


@pytest.mark.parametrize(
    ("part", "ids"),
    [
        (["lemmas", "--select", "a*"], ["a1", "a2"]),
        (["lemmas/a.py"], ["a1", "a2"]),
        (["lemmas/more"], ["b"]),
    ],
)
def test_a_partial_run_writes_only_to_a_named_folder(reported, part, ids):
    full = reported.files()
    done = reported.audit(*part)
    assert (done.returncode, reported.files()) == (0, full)
    assert "--out" in done.stdout
    reported.audit(*part, "--out", "reports")
    assert list(reported.results()) == ids


def test_a_second_folder_replaces_the_report_only_if_it_is_named(reported):
    reported.script("other/a.py", LEAVES_A_TRACE)
    first = reported.files()
    done = reported.audit("other")
    assert (done.returncode, reported.files(), Path("ran").exists()) == (2, first, False)
    assert "--out reports" in done.stderr
    done = reported.pytest("other")
    assert (done.returncode, reported.files()) == (2, first)
    assert "--theorycheck-out reports" in done.stdout
    reported.audit("other", "--out", "reports")
    assert list(reported.results()) == ["a"]


def test_a_renamed_folder_keeps_its_report(reported):
    Path("lemmas").rename("claims")
    assert "Report: reports" in reported.audit("claims").stdout


def test_a_report_that_another_audit_wrote_meanwhile_is_kept(reported, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(reported.root))
    first = reported.files()
    Path("reports").rename("later")
    reported.script(
        "other/a.py",
        "import os\nc = Scripted('c', lambda: os.rename('later', 'reports') or 'held')",
    )
    assert (reported.audit("other").returncode, reported.files()) == (2, first)


def test_writers_at_once_leave_the_whole_report_of_one(project):
    def write(number):
        files = {f"{name}.md": b"%d" % number for name in range(number, number + 30)}
        output.reserve(Path("reports"), files)
        output.write(Path("reports"), files)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(write, range(6)))
    files = project.files()
    assert json.loads(files.pop(output.MANIFEST)).keys() == files.keys()
    assert (len(files), len(set(files.values()))) == (30, 1)


def test_the_next_audit_clears_up_after_one_that_was_killed_while_writing(reported):
    reported.write("reports/.theorycheck-notes/mine.md", "mine")
    before = reported.files()
    script = """if True:
        import os, pathlib
        from theorycheck.cli import main
        replace = pathlib.Path.replace
        pathlib.Path.replace = lambda a, b: os._exit(9) if b.name == "a.md" else replace(a, b)
        main(["audit", "lemmas", "--jobs", "1", "--seed", "1"])
    """
    assert reported.python("-c", script).returncode == 9
    assert reported.files().keys() > before.keys()
    reported.audit("lemmas")
    assert reported.files() == before
    assert len(list(Path("reports").glob(".theorycheck-*"))) == 1


def test_a_removed_module_leaves_the_report(reported):
    Path("lemmas/more/b.py").unlink()
    reported.audit("lemmas")
    assert reported.files().keys() == {
        "README.md",
        "all--tables.md",
        "a.md",
        "report.html",
        "results.json",
        output.MANIFEST,
    }


def test_ids_cannot_leave_the_folder(project):
    project.script("lemmas/README.py", "claim = Scripted('../../escape')")
    before = project.files(".")
    assert project.audit("lemmas", "--out", "a/b").returncode == 0
    assert all(name.startswith("a/b/") for name in project.files(".").keys() - before.keys())

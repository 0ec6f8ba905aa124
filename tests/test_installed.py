"""theorycheck as users get it: from a wheel and from a git URL, outside the checkout."""

import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the checkout, so that building leaves nothing in the real one."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("theorycheck", "lemmas"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, copy)
    return copy


def install(requirement, folder):
    """Install into a new environment that borrows this one's dependencies. Returns its `bin`."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python = folder / "bin/python"
    run(python, "-m", "pip", "install", "--no-deps", "--ignore-installed", requirement, cwd=folder)
    found = run(python, "-P", "-c", "import theorycheck.lemmas as m; print(m.__file__)")
    assert Path(found.strip()) == packages / "theorycheck/lemmas/__init__.py"
    assert not (packages / "lemmas").exists()
    shipped = {file.relative_to(packages) for file in packages.rglob("*")}
    written = [*CHECKOUT.glob("theorycheck/**/__init__.py"), CHECKOUT / "theorycheck/py.typed"]
    assert {file.relative_to(CHECKOUT) for file in written} <= shipped
    paper = CHECKOUT.glob("lemmas/**/*.py")
    assert {"theorycheck" / file.relative_to(CHECKOUT) for file in paper} <= shipped
    return python.parent


def test_the_wheel_audits_the_paper_and_the_users_own_lemmas(source, tmp_path, project):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", source)
    tools = install(next(tmp_path.glob("dist/*.whl")), tmp_path / "env")
    run(tools / "theorycheck", "init")
    project.write(
        "lemmas/mine.py",
        """
        import theorycheck as tc
        from example import A
        from lemmas.example import B
        from .example import amgm

        cyclic = tc.Identity("cyclic", tc.trace(A @ B), tc.trace(B @ A), uses=[amgm])
        """,
    )
    quickly = ["--theorycheck-effort=quick", "--theorycheck-jobs=1"]
    assert "3 passed, 1 xfailed" in run(tools / "python", "-m", "pytest", "lemmas/", *quickly)
    assert list(project.results()) == ["expansion", "amgm", "monotone", "cyclic"]

    one = ["--select", "lemma2b", "--effort", "quick"]
    run(tools / "theorycheck", "audit", *one, "--out", "paper")
    assert project.results("paper")["lemma2b"]["verdict"] == "refuted"
    assert "1 certificate verified" in run(tools / "theorycheck", "verify", "paper/results.json")
    run(tools / "theorycheck", "audit", source / "lemmas", *one, "--out", "by-path")
    assert project.files("by-path") == project.files("paper")

    # In the clone, `python -m` imports the engine from there, where the paper lies beside it.
    one = ["--theorycheck-select=lemma2b", *quickly]
    assert "1 xfailed" in run(tools / "python", "-m", "pytest", "lemmas/", *one, cwd=source)


def test_a_git_url_installs_the_command_and_the_paper(source, tmp_path, project):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in ("init", "add .", "commit --no-gpg-sign --message source"):
        run(*git, *words.split(), cwd=source)
    tools = install(f"git+{source.as_uri()}", tmp_path / "env")
    assert run(tools / "theorycheck", "list", "--select", "lemma2b").startswith("lemma2b ")
    run(tools / "theorycheck", "init")
    assert "3 tests collected" in run(tools / "python", "-m", "pytest", "lemmas/", "--collect-only")

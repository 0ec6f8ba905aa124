"""Imports run one way, and stating a claim loads nothing heavy."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BASE = {"errors", "results", "settings", "compiling", "drawing", "garbage"}
# Each operation brings its own ball rule, so stating a claim takes the kernel's arithmetic too.
STATING = {"expr", "operations", "variables", "claims", "lowering", "kernel"}
ALLOWED = {
    **dict.fromkeys([*BASE, "expr"], frozenset()),
    "operations": {"expr", "kernel"},
    "variables": {"expr", "operations", "kernel"},
    **dict.fromkeys(["claims", "lowering", "numeric", "kernel", "report"], frozenset(STATING)),
    "provers": {*STATING, "numeric", "search"},
    "search": {*STATING, "numeric", "kernel"},
    "decide": {*STATING, "search", "provers"},
    "symbolic": {*STATING, "provers", "audit"},
    "sharpening": {*STATING, "search"},
    "sampled": {*STATING, "numeric", "search"},
    "experiments": {*STATING, "search", "decide"},
    "audit": {*STATING, "kernel", "decide", "sharpening", "report"},
    "sensing": {*STATING, "numeric"},
    "cli": {"audit", "report"},
    "pytest_plugin": {"audit", "cli"},
}
CONVENIENCES = {
    ("search/inner/witnesses.py", "provers"),
    ("expr/nodes.py", "operations"),
    ("expr/operation.py", "_public"),
    ("expr/leaves.py", "_public"),
    ("claims/base.py", "audit"),
    ("results.py", "report"),
    ("results.py", "expr"),
}


def imports(file):
    package = ".".join(file.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def parts_used(file):
    return {name.split(".")[1] for name in imports(file) if name.startswith("theorycheck.")}


@pytest.mark.parametrize("part", sorted(ALLOWED))
def test_a_part_imports_only_what_lies_below_it(part):
    top = ROOT / "theorycheck"
    files = [*top.glob(f"{part}.py"), *top.glob(f"{part}/**/*.py")]
    assert files
    for file in files:
        others = parts_used(file) - BASE - ALLOWED[part] - {part}
        assert {(file.relative_to(top).as_posix(), other) for other in others} <= CONVENIENCES


def test_the_kernel_loads_no_searcher_prover_or_solver():
    script = "import sys, theorycheck.kernel.certificates; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = {name.removeprefix("theorycheck.").split(".")[0] for name in run.stdout.split()}
    untrusted = {"search", "symbolic", "numeric", "experiments", "numba", "scipy", "sympy"}
    assert "kernel" in loaded
    assert not loaded & untrusted


def test_the_paper_uses_the_public_api_only():
    assert {part for file in (ROOT / "lemmas").rglob("*.py") for part in parts_used(file)} == {
        "sensing"
    }


def test_stating_a_claim_loads_nothing_heavy():
    script = (
        "import sys, theorycheck as tc\n"
        "tc.Inequality('c', tc.eigmin(tc.psd('A', 2)) >= 0).describe()\n"
        "print(*{'numba', 'sympy', 'scipy', 'hypothesis'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == []

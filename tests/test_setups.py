"""Settings of Numba, SymPy and the console that users have for reasons of their own."""

import os
import subprocess
import sys

import pytest

from theorycheck.report.console import legible

CLAIMS = """
import theorycheck as tc

x, A, B = tc.scalar("x", 0, 2), tc.psd("A", 2), tc.psd("B", 2)
v = tc.matrix("v", 2, 1)
square = tc.Inequality("square", tc.loewner(A @ A, B @ B), given=tc.loewner(A, B))
ratio = tc.Identity("ratio", (x * x - 1) / (3 * x + 3), (x - 1) / 3)
root = tc.Inequality("root", tc.sqrt(2) * x / 3 <= x * x + 1)
moment = tc.Moment(
    "moment", lambda E: tc.Eq(E((v.T @ A @ v) / 3), tc.trace(A) / 3), laws={v: tc.Law("uniform")}
)
"""
VERDICTS = {"square": "refuted", "ratio": "proved", "root": "proved", "moment": "held"}
AUDIT = ["-m", "theorycheck", "audit", "claims", "--effort", "quick", "--jobs", "1"]


@pytest.mark.parametrize(
    "setting", ["NUMBA_DISABLE_JIT=1", "SYMPY_GROUND_TYPES=gmpy", "SYMPY_GROUND_TYPES=python"]
)
def test_the_verdicts_do_not_depend_on_how_libraries_are_set_up(project, setting):
    project.write("claims/some.py", CLAIMS)
    name, value = setting.split("=")
    # SymPy warns if gmpy2 is missing, so a quiet stderr also shows that it was used.
    remarks = project.python(*AUDIT, **{name: value}).stderr.splitlines()
    assert [line for line in remarks if not line.startswith("Still checking")] == []
    assert {id: claim["verdict"] for id, claim in project.results().items()} == VERDICTS


KERNEL = """
from theorycheck.compiling import compiled

@compiled()
def double(x):
    return 2 * x

print(double(21), sum(double.stats.cache_hits.values()))
"""
INNER = """
from theorycheck.compiling import subroutine

@subroutine()
def times(x):
    return {} * x
"""


@pytest.mark.parametrize(("suffix", "share"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0.5)])
def test_a_truncated_cache_is_mended(project, suffix, share):
    def run():
        return project.python(project.root / "kernel.py", NUMBA_CACHE_DIR="cache").stdout.split()

    project.write("kernel.py", KERNEL)
    run()
    [file] = project.root.glob(f"cache/**/*.{suffix}")
    os.truncate(file, int(share * file.stat().st_size))
    assert [run(), run()] == [["42", "0"], ["42", "1"]]


def test_a_kernel_is_compiled_afresh_when_one_that_it_calls_changes(project):
    def run(factor):
        project.write("inner.py", INNER.format(factor))
        return project.python(project.root / "kernel.py", NUMBA_CACHE_DIR="cache").stdout.split()

    project.write("kernel.py", "from inner import times" + KERNEL.replace("2 * x", "times(x)"))
    assert [run(2), run(2), run(10)] == [["42", "0"], ["42", "1"], ["210", "0"]]


@pytest.mark.parametrize(
    "arguments",
    [
        AUDIT,
        ["-m", "theorycheck", "list", "claims"],
        ["-m", "pytest", "claims", "--theorycheck-effort=quick", "--theorycheck-jobs=1"],
        ["-c", "from claims.one import claim; print(claim.check(effort='quick'))"],
    ],
    ids=["audit", "list", "pytest", "print"],
)
def test_a_cp1252_console_gets_symbols_spelled_out(project, arguments):
    project.write(
        "claims/one.py",
        """
        import theorycheck as tc

        A = tc.matrix("A", 2, 2)
        claim = tc.Inequality("thèse", tc.norm(A.T) ** 10 <= tc.sqrt(tc.scalar("σ", 0, 1)))
        """,
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True)
    shown = (done.stdout + done.stderr).decode("cp1252")
    assert "thèse" in shown
    assert "||A^T||^10 <= sqrt(sigma)" in shown
    assert "\\" not in shown


@pytest.mark.parametrize(
    ("text", "encoding", "shown"),
    [
        ("‖A²‖ ≤ σ₁", "utf-8", "‖A²‖ ≤ σ₁"),
        ("x² at 2×2", "cp1252", "x² at 2×2"),
        ("A⁻¹ ⪯ ησ₁ 𝟙", "cp1252", "A^-1 <=_psd eta sigma_1 Id"),
        ("λmin(Δ) − ⌊½⌋ è", "ascii", "lambda min(Delta) - floor(1/2) e"),
        ("A ⊕ B", "cp1252", "A <circled plus> B"),
    ],
)
def test_text_is_respelled_only_if_it_must_be(text, encoding, shown):
    assert legible(text, encoding) == shown

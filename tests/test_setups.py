"""Settings of Numba and SymPy that users have for reasons of their own."""

import os

import pytest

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

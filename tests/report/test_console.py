"""A console that cannot show mathematical symbols gets them spelled out."""

import os
import subprocess
import sys

import pytest

from theorycheck.report.console import legible


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "theorycheck", "audit", "claims", "--effort", "quick", "--jobs", "1"],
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

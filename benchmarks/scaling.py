"""The other features at their usual size and at ten times that."""

import tempfile
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from threadpoolctl import threadpool_limits

import theorycheck as tc
from lemmas import lemma2
from theorycheck import report
from theorycheck.audit import verifying
from theorycheck.audit.collecting import collect
from theorycheck.audit.publishing import storage
from theorycheck.claims.propositions import Proposition
from theorycheck.kernel.certificates import certify
from theorycheck.provers.driver import forget
from theorycheck.symbolic import prove

from .timing import Row, command, seconds

Work = Callable[[], object]


def measure() -> list[Row]:
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        features: dict[str, Callable[[int], Work]] = {
            "Proving an identity with 10 squares in it": _proving,
            "Certifying a witness with 10 matrices": _certifying,
            "Sharpening a claim in 2 matrices": lambda times: _sharpening(_sum_bound(2 * times)),
            "Verifying 20 certificates": lambda times: _verifying(Path(folder, str(times)), times),
            "Rendering four pages of the paper's report": _rendering,
        }
        for name, make in features.items():
            (time, memory), (time_10, memory_10) = _cost(make(1)), _cost(make(10))
            rows += [
                (name, "Seconds", time),
                ("  ten times that", "Time, against once", time_10 / time),
                ("  ten times that", "Memory, against once", memory_10 / memory),
            ]
        identities = [e.claim for e in collect([]).entries if isinstance(e.claim, tc.Identity)]
        slowest = max(seconds(claim.check, 1) for claim in identities)
        return [
            *rows,
            (f"The slowest of the paper's {len(identities)} identities", "Seconds", slowest),
            ("Sharpening Böttcher-Wenzel", "Seconds", seconds(_sharpening(_commutator()), 1)),
            ("Sharpening the Jordan product", "Seconds", seconds(_sharpening(_jordan()), 1)),
            (
                "Sharpening ρ in Lemma 2(a)",
                "Seconds",
                seconds(lambda: tc.sharpen(lemma2.signal, "rho"), 1),
            ),
        ]


def _cost(work: Work) -> tuple[float, float]:
    """CPU time, and the peak of Python's and NumPy's allocations."""
    time = seconds(work, 2)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, peak


def _matrices(count: int) -> list[tc.Expr]:
    return [tc.matrix(f"M{i}", 3, 3) for i in range(count)]


def _proving(times: int) -> Work:
    A, *others = _matrices(10 * times + 1)
    claim = tc.Identity(
        "squares",
        sum((A + B) ** 2 for B in others),
        sum(A @ A + A @ B + B @ A + B @ B for B in others),
    )
    if not prove(claim)[0].proved:
        raise RuntimeError("The identity was not proved, so its time would mean nothing.")

    def work() -> None:
        forget()
        prove(claim)

    return work


def _sum_bound(count: int) -> Proposition:
    matrices, c = _matrices(count), tc.constant("c", 0.5)
    total = sum(matrices[1:], matrices[0])
    return tc.Inequality("sum", tc.norm(total) <= c * sum(map(tc.norm, matrices)))


def _certifying(times: int) -> Work:
    claim = _sum_bound(10 * times)
    values = {
        variable.data.name: [[Fraction(1 + i * j + shift, 7) for j in range(3)] for i in range(3)]
        for shift, variable in enumerate(claim.variables)
    }
    return lambda: certify(claim, {}, values)


def _sharpening(claim: Proposition) -> Work:
    return lambda: tc.sharpen(claim, "c")


def _commutator() -> Proposition:
    n = tc.dim("n", 2, 4)
    X, Y, c = tc.matrix("X", n, n), tc.matrix("Y", n, n), tc.constant("c", 3)
    return tc.Inequality(
        "bw", tc.norm(X @ Y - Y @ X, "fro") ** 2 <= c * tc.inner(X, X) * tc.inner(Y, Y)
    )


def _jordan() -> Proposition:
    n, c = tc.dim("n", 2, 4), tc.constant("c", 4)
    A, B, I = tc.psd("A", n), tc.psd("B", n), tc.eye(n)
    between = [tc.chain(I, "<=", M, "<=", c * I) for M in (A, B)]
    return tc.Inequality("jordan", tc.loewner(0, A @ B + B @ A), given=between)


def _verifying(folder: Path, times: int) -> Work:
    folder.mkdir()
    (folder / "claims.py").write_text(
        "import theorycheck as tc\n"
        "M = tc.matrix('M', 3, 3)\n"
        "claims = [tc.Inequality(f'c{i}', tc.norm(M) <= i * tc.trace(M), erratum='False.')\n"
        f"          for i in range({20 * times})]\n"
    )
    command("theorycheck", "audit", folder, "--effort", "quick", "--out", folder / "report")
    return lambda: verifying.verify(folder / "report" / "results.json", [folder])


def _rendering(times: int) -> Work:
    audit = storage.read(Path(__file__).parent.parent / "reports" / "results.json")
    chosen = {"lemma2", "lemma6", "lemma8", "basin"}
    pages = [
        replace(p, name=f"{p.name}_{i}")
        for i in range(times)
        for p in audit.pages
        if p.name in chosen
    ]
    claims = [
        replace(c, id=f"{c.id}_{i}", page=f"{c.page}_{i}")
        for i in range(times)
        for c in audit.claims
        if c.page in chosen
    ]
    return lambda: report.render(replace(audit, pages=pages, claims=claims))

"""Exact proofs of Loewner inequalities, against the floating-point bounds of ncpol2sdpa."""

import statistics
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import ncpol2sdpa
from cvxpy import SolverError

import theorycheck as tc
from theorycheck.provers.driver import attempt, forget

from .timing import Row, paired

_ACCURACY = 1e-4


@dataclass(frozen=True)
class Lemma:
    """From a product, an identity and some matrices: a semidefinite matrix, and those given."""

    state: Callable[..., tuple[Any, list[Any]]]
    letters: str
    """Capitals are symmetric and others are not. Each is square, as the peer needs."""
    inverses: str = ""
    """The letters whose inverses are passed after them all."""


LEMMAS = {
    "XYᵀ + YXᵀ ⪯ XXᵀ + YYᵀ": Lemma(
        lambda p, I, x, xt, y, yt: (p(x, xt) + p(y, yt) - p(x, yt) - p(y, xt), []), "xy"
    ),
    "(A + B)² ⪯ 2A² + 2B²": Lemma(
        lambda p, I, A, B: (2 * p(A, A) + 2 * p(B, B) - p(A + B, A + B), []), "AB"
    ),
    "A² ⪯ A if 0 ⪯ A ⪯ I": Lemma(lambda p, I, A: (A - p(A, A), [A, I - A]), "A"),
    "XXᵀ ⪯ I if XᵀX ⪯ I": Lemma(lambda p, I, x, xt: (I - p(x, xt), [I - p(xt, x)]), "x"),
    "AB + BA ⪰ −I/4 if 0 ⪯ A, B ⪯ I": Lemma(
        lambda p, I, A, B: (p(A, B) + p(B, A) + I / 4, [A, I - A, B, I - B]), "AB"
    ),
    "A + 4A⁻¹ ⪯ 5I if I ⪯ A ⪯ 4I": Lemma(
        lambda p, I, A, Ai: (5 * I - A - 4 * Ai, [A - I, 4 * I - A]), "A", "A"
    ),
    "B⁻¹ ⪯ A⁻¹ if 0 ≺ A ⪯ B": Lemma(lambda p, I, A, B, Ai, Bi: (Ai - Bi, [A, B - A]), "AB", "AB"),
    "2B − BAB ⪯ A⁻¹ if 0 ≺ A": Lemma(
        lambda p, I, A, B, Ai: (Ai - 2 * B + p(B, p(A, B)), [A]), "AB", "A"
    ),
}


def _proved(lemma: Lemma) -> None:
    """From the statement to a proof that has been stored and rechecked."""
    forget()
    n = tc.dim("n", 1, 4)
    own = {x: tc.symmetric(x, n) if x.isupper() else tc.matrix(x, n, n) for x in lemma.letters}
    matrices = [each for x, M in own.items() for each in ([M] if x.isupper() else [M, M.T])]
    inverses = [tc.inv(own[x]) for x in lemma.inverses]
    goal, given = lemma.state(lambda M, N: M @ N, tc.eye(n), *matrices, *inverses)
    claim = tc.Inequality("lemma", tc.loewner(0, goal), given=[tc.loewner(0, G) for G in given])
    if not attempt(claim).proved:
        raise RuntimeError(f"{claim.describe().text} was not proved")


def _bound(lemma: Lemma, level: int) -> float:
    """The peer's lower bound on the least eigenvalue, by the solver that we use too."""
    own = {x: ncpol2sdpa.generate_operators(x, 1, hermitian=x.isupper())[0] for x in lemma.letters}
    inverses = {x: ncpol2sdpa.generate_operators(f"{x}i", 1, True)[0] for x in lemma.inverses}
    rules = {product: 1 for x, Z in inverses.items() for product in (own[x] * Z, Z * own[x])}
    matrices = [e for x, M in own.items() for e in ([M] if x.isupper() else [M, M.adjoint()])]
    one = next(iter(own.values())) ** 0
    goal, given = lemma.state(lambda M, N: M * N, one, *matrices, *inverses.values())
    relaxation = ncpol2sdpa.SdpRelaxation([*own.values(), *inverses.values()], verbose=0)
    relaxation.get_relaxation(level, goal.expand(), inequalities=given, substitutions=rules)
    with warnings.catch_warnings(action="ignore"):
        relaxation.solve("cvxpy", {"solver": "CLARABEL"})
    return float(relaxation.primal)


def _least_level(lemma: Lemma) -> int:
    """The peer is told the cheapest relaxation that is enough."""
    for level in (1, 2, 3):
        # A level that is too low lacks the words of the lemma, or leaves the solver stranded.
        with suppress(RuntimeError, SolverError):
            if abs(_bound(lemma, level)) <= _ACCURACY:
                return level
    raise RuntimeError("no relaxation gives the bound")


def measure() -> Iterator[Row]:
    ratios = []
    for name, lemma in LEMMAS.items():
        level = _least_level(lemma)
        ours, theirs = paired(partial(_proved, lemma), partial(_bound, lemma, level), rounds=5)
        ratios.append(theirs / ours)
        yield f"{name}: {1000 * ours:.0f} ms", f"ncpol2sdpa at level {level}", ratios[-1]
    yield "Geometric mean", "ncpol2sdpa", statistics.geometric_mean(ratios)

"""Each operation at size 4, against the fastest plain NumPy or SciPy on a stack of operands."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import eigh, eigvalsh, svd, svdvals
from scipy.linalg import expm
from threadpoolctl import threadpool_limits

import theorycheck as tc
from theorycheck.expr.graph import variables
from theorycheck.expr.unrolling import Unroller
from theorycheck.lowering.real_form import RealForm, carried, carrier
from theorycheck.numeric import Layout, Program

from .timing import Row, paired

SIZE, COUNT = 4, 4096
Case = tuple[tc.Expr, Callable[..., Any]]
"""An expression, and its value from a stack for each of its variables."""


def measure() -> list[Row]:
    cases = {
        **_real_cases(),
        **_cases("real"),
        **{f"{name}, complex": case for name, case in _cases("complex").items()},
    }
    with threadpool_limits(1):
        return [(name, "Speed, against NumPy", _ratio(*case)) for name, case in cases.items()]


def _real_cases() -> dict[str, Case]:
    A, B = tc.matrix("A", SIZE, SIZE), tc.matrix("B", SIZE, SIZE)
    positive = tc.entrywise(abs, A)
    return {
        "sin": (tc.entrywise(tc.sin, A), np.sin),
        "cos": (tc.entrywise(tc.cos, A), np.cos),
        "exp": (tc.entrywise(tc.exp, A), np.exp),
        "log": (tc.entrywise(tc.log, positive), lambda A: np.log(abs(A))),
        "x ** y": (tc.entrywise(lambda x: x**0.3, positive), lambda A: abs(A) ** 0.3),
        "ceil": (tc.entrywise(tc.ceil, A), np.ceil),
        "where": (
            tc.where(A[0, 0] < B[0, 0], A, B),
            lambda A, B: np.where(A[:, :1, :1] < B[:, :1, :1], A, B),
        ),
        "hessian": (
            tc.hessian(tc.norm(A @ A.T, "fro") ** 2, A, B),
            lambda A, B: (
                2 * _inner(S := (P := A @ B.mT) + P.mT, S) + 4 * _inner(A @ A.mT, B @ B.mT)
            ),
        ),
    }


def _cases(field: Any) -> dict[str, Case]:
    A, B = (tc.matrix(name, SIZE, SIZE, field=field) for name in "AB")
    x, P = tc.vector("x", SIZE, field=field), tc.psd("P", SIZE, field=field)
    complex_only: dict[str, Case] = {
        "A @ B": (A @ B, np.matmul),
        "inv": (tc.inv(A), np.linalg.inv),
        "det": (tc.det(A), np.linalg.det),
        "norm": (tc.norm(A), lambda A: eigvalsh(A @ _adjoint(A))[:, -1] ** 0.5),
    }
    return {
        **(complex_only if field == "complex" else {}),
        "hadamard": (tc.hadamard(A, B), np.multiply),
        "kron": (tc.kron(A, B), lambda A, B: np.einsum("nij,nkl->nikjl", A, B)),
        "partial_trace": (tc.partial_trace(A, (2, 2)), lambda A: A[:, ::2, ::2] + A[:, 1::2, 1::2]),
        "norm(x, 2.5)": (tc.norm(x, 2.5), lambda x: np.einsum("nij->n", abs(x) ** 2.5) ** 0.4),
        "norm(A, 1)": (tc.norm(A, 1), lambda A: np.einsum("nij->jn", abs(A)).max(0)),
        'norm(A, "inf")': (tc.norm(A, "inf"), lambda A: np.einsum("nij->in", abs(A)).max(0)),
        'norm(A, "max")': (tc.norm(A, "max"), lambda A: abs(A).max((1, 2))),
        'norm(A, "2,inf")': (
            tc.norm(A, "2,inf"),
            lambda A: np.einsum("nij,nij->in", A, A.conj()).real.max(0) ** 0.5,
        ),
        "schatten": (tc.schatten(A, 2.5), lambda A: (svdvals(A) ** 2.5).sum(1) ** 0.4),
        "eigenvalues": (tc.eigenvalues(P), lambda P: eigvalsh(P)[:, ::-1]),
        "singular_values": (tc.singular_values(A), svdvals),
        "spectral_radius": (tc.spectral_radius(A), lambda A: abs(np.linalg.eigvals(A)).max(1)),
        "rank": (tc.rank(A), np.linalg.matrix_rank),
        "pinv": (tc.pinv(A), np.linalg.pinv),
        "truncate": (tc.truncate(A, 2), lambda A: _truncated(A, 2)),
        "eigenspace": (tc.eigenspace(P, 2), lambda P: (V := eigh(P)[1][..., 2:]) @ _adjoint(V)),
        "polar": (tc.polar(A), lambda A: (parts := svd(A)).U @ parts.Vh),
        "procrustes": (
            tc.procrustes(A, B),
            lambda A, B: (_inner(A, A) + _inner(B, B) - 2 * svdvals(_adjoint(B) @ A).sum(1)) ** 0.5,
        ),
        "sqrtm": (tc.sqrtm(P), lambda P: _with_eigenvalues(P, np.sqrt)),
        "P ** p": (P**0.3, lambda P: _with_eigenvalues(P, lambda values: values**0.3)),
        "logm": (tc.logm(P), lambda P: _with_eigenvalues(P, np.log)),
        "expm, symmetric": (tc.expm(P), lambda P: _with_eigenvalues(P, np.exp)),
        "expm": (tc.expm(A), expm),
        "logdet": (tc.logdet(P), lambda P: np.linalg.slogdet(P).logabsdet),
    }


def _adjoint(stack: Any) -> Any:
    return stack.conj().mT


def _inner(left: Any, right: Any) -> Any:
    return np.einsum("nij,nij->n", left.conj(), right).real


def _with_eigenvalues(stack: Any, function: Callable[[Any], Any]) -> Any:
    values, vectors = eigh(stack)
    return vectors * function(values[:, None]) @ _adjoint(vectors)


def _truncated(stack: Any, rank: int) -> Any:
    U, values, Vh = svd(stack)
    return U[..., :rank] * values[:, None, :rank] @ Vh[:, :rank]


def _stack(variable: tc.Expr, rng: np.random.Generator) -> Any:
    X, Y = rng.standard_normal((2, COUNT, *(side.offset for side in variable.sides)))
    stack = X + 1j * Y if variable.complex else X
    return stack @ _adjoint(stack) / SIZE if variable.data.kind.semidefinite else stack


def _ratio(expr: tc.Expr, peer: Callable[..., Any]) -> float:
    """Having checked that the two agree. Each reads operands laid out as it likes them."""
    expr, rng = Unroller({})(expr), np.random.default_rng(0)
    stacks = {v: _stack(v, rng) for v in sorted(variables([expr]), key=lambda v: v.data.name)}
    layout = Layout(map(carrier, stacks), {})
    points = np.empty((COUNT, layout.width))
    for variable, stack in stacks.items():
        points[:, layout.places[carrier(variable)]] = carried(variable, stack)
    parts = [tc.real(expr), tc.imag(expr)] if expr.complex else [expr]
    program = Program(list(map(RealForm(), parts)), layout, {})
    ours = np.array([1, 1j][: len(parts)]) @ program(points).T.reshape(COUNT, len(parts), -1)
    theirs = peer(*stacks.values()).reshape(COUNT, -1)
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-8)
    own, other = paired(lambda: program(points), lambda: peer(*stacks.values()), rounds=15)
    return other / own

"""A gradient in 100 coordinates, against JAX, jitted and batched, in double precision.

JAX uses every core, so both are charged their CPU time. Its time to compile is left out.
"""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import theorycheck as tc
from theorycheck.expr.unrolling import Unroller
from theorycheck.numeric import Layout, Program

from .timing import Row, paired

# With far larger batches, JAX can deadlock in LAPACK on two cores.
SIZE, BATCHES = 5, (16, 256)
VARIABLES = [tc.matrix(name, SIZE, SIZE) for name in "ABCD"]


def measure() -> list[Row]:
    jax.config.update("jax_enable_x64", True)  # type: ignore[no-untyped-call]
    return [
        (f"{name}, {count:,} points", "Speed, against JAX", _ratio(*case, count))
        for name, case in _cases(*VARIABLES).items()
        for count in BATCHES
    ]


def _cases(A: tc.Expr, B: tc.Expr, C: tc.Expr, D: tc.Expr) -> dict[str, tuple[tc.Expr, Any]]:
    def norm(M: Any) -> Any:
        return jnp.sqrt(jnp.linalg.eigvalsh(M @ M.T)[-1])

    def root(P: Any) -> Any:
        values, vectors = jnp.linalg.eigh(P)
        return vectors * jnp.sqrt(values) @ vectors.T

    identity = tc.eye(SIZE)
    return {
        "Products and Frobenius norms": (
            tc.norm(A @ B - C @ D, "fro") / tc.norm(A @ C + B @ D, "fro"),
            lambda A, B, C, D: jnp.linalg.norm(A @ B - C @ D) / jnp.linalg.norm(A @ C + B @ D),
        ),
        "Spectral norms": (
            tc.norm(A @ B - C @ D) / (tc.norm(A) * tc.norm(B) + tc.norm(C) * tc.norm(D)),
            lambda A, B, C, D: norm(A @ B - C @ D) / (norm(A) * norm(B) + norm(C) * norm(D)),
        ),
        "An inverse and a determinant": (
            tc.trace(B @ tc.inv(identity + A @ A.T) @ C) + tc.logdet(identity + D @ D.T),
            lambda A, B, C, D: (
                jnp.trace(B @ jnp.linalg.inv(jnp.eye(SIZE) + A @ A.T) @ C)
                + jnp.linalg.slogdet(jnp.eye(SIZE) + D @ D.T)[1]
            ),
        ),
        "A matrix square root": (
            tc.trace(tc.sqrtm(A @ A.T + B @ B.T) @ C @ D),
            lambda A, B, C, D: jnp.trace(root(A @ A.T + B @ B.T) @ C @ D),
        ),
    }


def _ratio(expr: tc.Expr, peer: Callable[..., Any], count: int) -> float:
    """Having checked that the two agree."""
    program = Program([Unroller({})(expr)], Layout(VARIABLES, {}), {})
    points = np.random.default_rng(0).standard_normal((count, len(VARIABLES) * SIZE**2))
    stacks = jnp.asarray(points.reshape(count, -1, SIZE, SIZE))
    theirs = jax.jit(jax.vmap(jax.value_and_grad(lambda stack: peer(*stack))))
    expected = np.reshape(theirs(stacks)[1], points.shape)
    np.testing.assert_allclose(program.slopes(points, [0])[1][0], expected, rtol=1e-6, atol=1e-9)
    repeats = range(32 * max(BATCHES) // count)
    own, other = paired(
        lambda: [program.slopes(points, [0]) for _ in repeats],
        lambda: [jax.block_until_ready(theirs(stacks)) for _ in repeats],  # type: ignore[no-untyped-call]
    )
    return other / own

"""The compiled FGD loop, for any size. Importing this module loads Numba.

The gradient is WF for a symmetric matrix W. In coordinates, W is an operator applied to
FFᵀ − anchor, less an offset, and `loss.Form` says how that operator is stored.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..compiling import compiled, subroutine
from .coordinates import Array
from .loss import Form

ROOT_2 = math.sqrt(2)
ROOT_HALF = math.sqrt(0.5)
# Below this many multiplications a plain loop ends before a BLAS call has begun.
BLAS_WORK = 300
# No stable run takes a step a thousand times as long as the iterate itself.
BLOW_UP = 1e3**2


@compiled("reassoc", "contract")
def pack_rows(A: Array, rows: Array) -> float:
    """Write the coordinates of each matrix's symmetric part; return their sum of squares."""
    energy = 0.0
    for m in range(len(A)):
        q = np.uint64(0)
        for i in range(A.shape[1]):
            for j in range(i):
                rows[m, q] = (A[m, i, j] + A[m, j, i]) * ROOT_HALF
                q += np.uint64(1)
            rows[m, q] = A[m, i, i]
            q += np.uint64(1)
        for column in range(rows.shape[1]):
            energy += rows[m, column] * rows[m, column]
    return energy


@subroutine("reassoc", "contract")
def _add_gram(G: Array, x: Array, out: Array) -> None:
    """out += Gx, reading each entry of the lower triangle once, four rows at a time."""
    p = len(x)
    ragged = p % 4
    for i in range(ragged):
        for j in range(i):
            out[i] += G[i, j] * x[j]
            out[j] += G[i, j] * x[i]
        out[i] += G[i, i] * x[i]
    for block in range(p // 4):
        a = np.uint64(ragged + 4 * block)
        b, c, e = a + np.uint64(1), a + np.uint64(2), a + np.uint64(3)
        xa, xb, xc, xe = x[a], x[b], x[c], x[e]
        sa = G[a, a] * xa + G[b, a] * xb + G[c, a] * xc + G[e, a] * xe
        sb = G[b, a] * xa + G[b, b] * xb + G[c, b] * xc + G[e, b] * xe
        sc = G[c, a] * xa + G[c, b] * xb + G[c, c] * xc + G[e, c] * xe
        se = G[e, a] * xa + G[e, b] * xb + G[e, c] * xc + G[e, e] * xe
        for j in range(a):
            ga, gb, gc, ge, xj = G[a, j], G[b, j], G[c, j], G[e, j], x[j]
            sa, sb, sc, se = sa + ga * xj, sb + gb * xj, sc + gc * xj, se + ge * xj
            out[j] += ga * xa + gb * xb + gc * xc + ge * xe
        out[a], out[b], out[c], out[e] = out[a] + sa, out[b] + sb, out[c] + sc, out[e] + se


@subroutine("reassoc", "contract")
def _apply_rows(R: Array, y: Array, x: Array, out: Array) -> None:
    """out = Rᵀ(Rx − y)/n, using each group of four rows again while it is still in cache."""
    n, p = R.shape
    for a in range(0, n, 4):
        # A last group that is short repeats its final row, with weight zero.
        b, c, e = min(a + 1, n - 1), min(a + 2, n - 1), min(a + 3, n - 1)
        sa = sb = sc = se = 0.0
        for j in range(p):
            sa, sb = sa + R[a, j] * x[j], sb + R[b, j] * x[j]
            sc, se = sc + R[c, j] * x[j], se + R[e, j] * x[j]
        sa, sb = (sa - y[a]) / n, (sb - y[b]) * (b > a) / n
        sc, se = (sc - y[c]) * (c > b) / n, (se - y[e]) * (e > c) / n
        for j in range(p):
            term = sa * R[a, j] + sb * R[b, j] + sc * R[c, j] + se * R[e, j]
            out[j] = out[j] + term if a else term


@subroutine("reassoc", "contract")
def _pack_error(M: Array, anchor: Array, x: Array) -> None:
    """x = the coordinates of M − anchor."""
    for i in range(len(M)):
        row, diagonal = np.uint64(i * (i + 1) // 2), np.uint64(i * (i + 3) // 2)
        for j in range(np.uint64(i)):
            x[row + j] = (M[i, j] - anchor[row + j]) * ROOT_2
        x[diagonal] = M[i, i] - anchor[diagonal]


@subroutine("reassoc", "contract")
def _unpack(w: Array, W: Array) -> None:
    """W = the matrix with coordinates w. Mirroring eight rows at once fills whole cache lines."""
    d = len(W)
    for top in range(0, d, 8):
        bottom = min(top + 8, d)
        for i in range(top, bottom):
            row = np.uint64(i * (i + 1) // 2)
            for j in range(np.uint64(i)):
                W[i, j] = w[row + j] * ROOT_HALF
            W[i, i] = w[row + np.uint64(i)]
        for j in range(np.uint64(bottom)):
            for i in range(np.uint64(max(top, int(j))), np.uint64(bottom)):
                W[j, i] = W[i, j]


@subroutine("reassoc", "contract")
def _small_error(F: Array, anchor: Array, x: Array) -> None:
    """x = the coordinates of FFᵀ − anchor, without BLAS."""
    q = np.uint64(0)
    for i in range(len(F)):
        for j in range(i + 1):
            entry = 0.0
            for c in range(F.shape[1]):
                entry += F[i, c] * F[j, c]
            x[q] = (entry - anchor[q]) * (ROOT_2 if j < i else 1.0)
            q += np.uint64(1)


@subroutine("reassoc", "contract")
def _small_gradient(w: Array, F: Array, W: Array, gradient: Array) -> None:
    """gradient = WF for the matrix W with coordinates w, without BLAS."""
    d, k = F.shape
    q = np.uint64(0)
    for i in range(d):
        for j in range(i + 1):
            W[i, j] = W[j, i] = w[q] * (ROOT_HALF if j < i else 1.0)
            q += np.uint64(1)
    for i in range(d):
        for c in range(k):
            entry = 0.0
            for j in range(d):
                entry += W[i, j] * F[j, c]
            gradient[i, c] = entry


@compiled("reassoc", "contract")
def advance(
    form: Form,
    operator: Array,
    anchor: Array,
    offset: Array,
    F: Array,
    step: float,
    steps: int,
    marks: NDArray[np.int64],
    record: Array,
) -> int:
    """Move `F` in place by `steps` steps, copying it to `record[m]` after step `marks[m]`.

    Returns the number of steps completed, which is smaller if the next one blew up.
    """
    d, k = F.shape
    p = len(anchor)
    small = d * d * k < BLAS_WORK
    x, w = np.empty(p), np.empty(p)
    W, gradient = np.empty((d, d)), np.empty((d, k))
    m = 0
    for t in range(steps):
        if small:
            _small_error(F, anchor, x)
        else:
            np.dot(F, F.T, W)
            _pack_error(W, anchor, x)

        if form == Form.ROWS:
            _apply_rows(operator, offset, x, w)
        elif form == Form.GRAM:
            for j in range(p):
                w[j] = -offset[j]
            _add_gram(operator, x, w)
        else:
            for j in range(p):
                w[j] = operator[0, j] * x[j]

        if small:
            _small_gradient(w, F, W, gradient)
        else:
            _unpack(w, W)
            np.dot(W, F, gradient)

        size = moved = 0.0
        for i in range(d):
            for c in range(k):
                move = step * gradient[i, c]
                size += F[i, c] * F[i, c]
                moved += move * move
                F[i, c] -= move
        if not (moved <= BLOW_UP * size and moved < math.inf):
            return t
        if m < len(marks) and marks[m] == t + 1:
            for i in range(d):
                for c in range(k):
                    record[m, i, c] = F[i, c]
            m += 1
    return steps

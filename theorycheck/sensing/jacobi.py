"""The compiled spectral radius of many small symmetric matrices. Importing it loads Numba."""

import math

import numpy as np

from .coordinates import Array
from .kernels import compiled

LANES = 64
MAX_SWEEPS = 30


@compiled
def spectral_radii(M: Array, radii: Array) -> None:
    """Write the largest |eigenvalue| of each `M[:, :, t]`, whose entries are at most 1 in size.

    Cyclic Jacobi rotations act on `LANES` matrices at once, so the inner loops vectorise.
    """
    d, _, count = M.shape
    a = np.zeros((d, d, LANES))
    cos, sin = np.empty(LANES), np.empty(LANES)
    for first in range(0, count, LANES):
        width = min(LANES, count - first)
        for i in range(d):
            for j in range(i + 1):
                for t in range(width):
                    a[i, j, t] = M[i, j, np.uint64(first + t)]
        for _ in range(MAX_SWEEPS):
            remainder = 0.0
            for i in range(d):
                for j in range(i):
                    for t in range(width):
                        remainder += a[i, j, t] * a[i, j, t]
            if remainder < 1e-31:
                break
            for i in range(d):
                for j in range(i):
                    for t in range(width):
                        off, gap = a[i, j, t], (a[i, i, t] - a[j, j, t]) / 2
                        root = math.sqrt(gap * gap + off * off + 1e-200)
                        tan = off / (gap + math.copysign(root, gap))
                        cos[t] = 1 / math.sqrt(1 + tan * tan)
                        sin[t] = tan
                    for t in range(width):
                        shift = sin[t] * a[i, j, t]
                        a[i, i, t] += shift
                        a[j, j, t] -= shift
                        a[i, j, t] = 0.0
                        sin[t] *= cos[t]
                    for m in range(d):
                        if m != i and m != j:
                            u, v = a[max(m, i), min(m, i)], a[max(m, j), min(m, j)]
                            for t in range(width):
                                u[t], v[t] = (
                                    cos[t] * u[t] + sin[t] * v[t],
                                    cos[t] * v[t] - sin[t] * u[t],
                                )
        for t in range(width):
            largest = 0.0
            for i in range(d):
                largest = max(largest, abs(a[i, i, t]))
            radii[first + t] = largest

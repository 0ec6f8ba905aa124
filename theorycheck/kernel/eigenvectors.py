"""Eigenvectors to the working precision, with no bound on their error. Nothing here is trusted.

LAPACK gives the first digits, and Newton's steps double them (Ogita and Aishima). Those steps
cannot part eigenvalues that nearly coincide, so each cluster is magnified and solved in its turn.
"""

from __future__ import annotations

from itertools import combinations, groupby

import numpy as np
from flint import arb, arb_mat, ctx

from .reals import Matrix, identity, magnitude

# Eigenvalues this close, in a matrix whose largest entry is about 1, are in one cluster.
_CLUSTER = 2.0**-20
# Bits: those of LAPACK's answer, those that rounding takes, and the most that are sought at once.
_IN_FLOATS, _LOST, _DIRECT = 44, 12, 200


def eigenvectors(symmetric: Matrix) -> Matrix | None:
    """Nearly orthonormal columns that nearly make a matrix diagonal. None if any would do."""
    start = None
    if ctx.prec > _DIRECT:
        with ctx.workprec(ctx.prec // 2 + 2 * _LOST):
            start = eigenvectors(symmetric)
    return _resolved(symmetric, magnitude(symmetric) * arb(2) ** (_LOST - ctx.prec), start)


def _resolved(symmetric: Matrix, noise: arb, start: Matrix | None = None) -> Matrix | None:
    """The same, in rising order of their eigenvalues, or None if only `noise` tells those apart."""
    size = symmetric.nrows()
    centred = symmetric - arb_mat(identity(size, size)) * (symmetric.trace() / size)
    if not (unit := magnitude(centred.mid())) > noise:
        return None
    A = ((centred + centred.transpose()) / (2 * unit)).mid()
    # Reflecting on entries below its rounding, LAPACK would stir up what is diagonal already.
    floats = np.reshape([*map(float, A.entries())], (size, size))
    values, vectors = np.linalg.eigh(np.where(abs(floats) < 1e-17, 0, floats))
    X = arb_mat(vectors.tolist()) if start is None else start
    if ctx.prec - _LOST <= _IN_FLOATS:
        return X
    clusters = np.cumsum(np.diff(values, prepend=values[0]) > _CLUSTER).tolist()
    X = _refined(A, X, clusters)
    if clusters[-1] + 1 == size:
        return X
    columns, images = X.transpose().tolist(), (A * X).transpose().tolist()
    for _, members in groupby(range(size), clusters.__getitem__):
        first, *others = members
        if others:
            Y = arb_mat(columns[(span := slice(first, others[-1] + 1))])
            if (turn := _resolved(arb_mat(images[span]) * Y.transpose(), noise / unit)) is not None:
                columns[span] = (turn.transpose() * Y).tolist()
    return arb_mat(columns).transpose().mid()


def _refined(A: Matrix, X: Matrix, clusters: list[int]) -> Matrix:
    """Orthonormal columns, of which those in each cluster span an invariant subspace."""
    before, enough = arb(1), arb(2) ** (_LOST - ctx.prec)
    while (error := magnitude(step := _correction(A, X, clusters))) < before:
        X = (X + X * step).mid()
        # A step gains at least as much as the one before it did.
        if not error * error / before > enough:
            break
        before = error / 2
    return X


def _correction(A: Matrix, X: Matrix, clusters: list[int]) -> Matrix:
    """The E for which X + X E is orthonormal, and leaves clusters uncoupled, to first order."""
    flipped, size = X.transpose(), len(clusters)
    S, G = (flipped * (A * X)).tolist(), (flipped * X).tolist()
    d, E = (
        [S[i][i] / G[i][i] for i in range(size)],
        [[(1 - G[i][i]) / 2] * size for i in range(size)],
    )
    for i, j in combinations(range(size), 2):
        apart = clusters[i] != clusters[j]
        E[i][j] = (S[i][j] - d[j] * G[i][j]) / (d[j] - d[i]) if apart else G[i][j] / -2
        E[j][i] = -G[i][j] - E[i][j]
    return arb_mat(E).mid()

"""Which sizes to search, out of all that a claim allows."""

from __future__ import annotations

import math

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.graph import walk
from ..expr.operands import size_of
from ..expr.sizes import Dims, Size
from ..numeric.layout import Indices

_MOST_CANDIDATES = 200_000


def allowed_sizes(claim: Proposition, rng: Generator) -> Indices:
    """A row of dimensions for each choice that meets the size constraints, smallest first.

    Where the choices are too many to list, a sample that favours the ends of each range.
    """
    counts = [dim.high - dim.low + 1 for dim in claim.dims]
    if math.prod(counts) <= _MOST_CANDIDATES:
        offsets = np.indices(counts).reshape(len(counts), math.prod(counts)).T
    else:
        draws = np.power(counts, rng.uniform(-0.1, 1.1, (_MOST_CANDIDATES, len(counts))))
        offsets = np.unique(np.clip(draws.astype(np.intp) - 1, 0, np.subtract(counts, 1)), axis=0)
    rows = offsets + np.array([dim.low for dim in claim.dims], dtype=np.intp)

    def values(size: Size) -> Indices:
        factors = dict(size.terms)
        return size.offset + rows @ np.array(
            [factors.get(dim, 0) for dim in claim.dims], dtype=np.intp
        )

    for size in _not_negative(claim):
        rows = rows[values(size) >= 0]
    entries = sum(
        (values(v.sides[0]) * values(v.sides[1]) for v in claim.variables), rows[:, :0].sum(axis=1)
    )
    return rows[np.lexsort((rows.sum(axis=1), entries))]


def choose_sizes(claim: Proposition, allowed: Indices, count: int, rng: Generator) -> list[Dims]:
    """Up to `count` sizes: the smallest, those where a dimension peaks, and a spread between."""
    ranks = list(range(min(len(allowed), max(count // 2, 1))))
    if len(allowed):
        ranks += [*allowed.argmax(axis=0).tolist(), len(allowed) - 1]
        ranks += ((len(allowed) + 1) ** rng.random(20 * count) - 1).astype(int).tolist() + list(
            range(len(allowed))
        )[:count]
    names = [dim.name for dim in claim.dims]
    chosen = sorted(list(dict.fromkeys(ranks))[:count])
    return [dict(zip(names, allowed[rank].tolist(), strict=True)) for rank in chosen]


def _not_negative(claim: Proposition) -> set[Size]:
    """Sizes that must be at least zero."""
    one = Size(1)
    sizes = {side - one for node in walk(claim.roots) for side in node.sides}
    sizes |= {v.sides[0] - v.sides[1] for v in claim.variables if v.data.kind.orthonormal}
    for hypothesis in claim.hypotheses:
        lhs, rhs = size_of(hypothesis.lhs), size_of(hypothesis.rhs)
        if lhs is not None and rhs is not None:
            sizes.add(rhs - lhs - one if hypothesis.kind == "<" else rhs - lhs)
            if hypothesis.kind == "=":
                sizes.add(lhs - rhs)
    return sizes

"""Values for the scalars, such as L, μ and a step, that a program needs to be fixed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from ...expr.graph import sides, variables
from ...expr.nodes import Expr
from ...expr.operands import number
from ...expr.sizes import Dims
from ...kernel.reals import Undefined
from ...lowering.instances import Instance
from ..charts import solved_charts
from ..screening.measures import outputs
from ..screening.space import Space, as_point
from ..searchers.sampling import Sampler

_DRAWN = 400
# Floats resolve a program badly once a scalar is further than this factor from 1.
_TAME = 100


def are_tame(values: Iterable[Fraction]) -> bool:
    """Whether floats can be trusted on a program with these scalars."""
    return all(1 <= _TAME * abs(value) <= _TAME**2 for value in values if value)


def parameter_values(
    claim: Instance, scalars: Sequence[Expr], dims: Dims, rng: Generator
) -> Iterator[dict[Expr, Fraction]]:
    """Short values that meet the hypotheses on them alone, often with equality. Tame ones first."""
    ranges = [*claim.hypotheses, *(relation for data in claim.data for relation in data.steps)]
    given = [r for r in ranges if set(variables(sides([r]))) <= set(scalars)]
    alone = replace(
        claim, variables=[*scalars], hypotheses=given, links=[number(0) <= 1], regions=(), data=()
    )
    chart = solved_charts(alone, dims)[0]
    space = Space(chart, outputs(chart), dims)
    points = np.empty((1, 0))
    if space.layout.width:
        drawn = Sampler(space)(rng, _DRAWN)
        drawn[::2] = rng.choice([0.3, 0.5, 0.7, 1, 1, 1, 2], size=drawn[::2].shape)
        points = np.vectorize(lambda x: float(f"{x:.2g}"))(drawn)
    seen, wild = set(), []
    for point in map(as_point, points[space.read(points).admissible]):
        with suppress(Undefined):
            values = {v: rows[0][0] for v, rows in space.exact_variables(point).items()}
            if (key := tuple(values.values())) not in seen:
                seen.add(key)
                if all(key) and are_tame(key):
                    yield values
                else:
                    wild.append(values)
    yield from wild

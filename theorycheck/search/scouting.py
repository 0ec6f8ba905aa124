"""A short search for points that show a prover what is plausible, and what is tight."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ..claims.propositions import Proposition
from ..expr.graph import walk
from ..expr.nodes import Expr
from ..expr.sizes import Dims
from ..expr.unrolling import Unroller
from ..lowering.real_form import carrier
from ..numeric import Floats, Layout
from .screening.archive import Archive
from .screening.atlas import Atlas
from .searchers.descent import descend, free_subspaces
from .searchers.explorer import Explorer
from .sizes import Sizes

_SIZES, _CHARTS, _DRAWN, _DESCENT, _EACH = 4, 2, 200, 1500, 5
# Rounding hides the terms of a variable that is further than this factor from 1.
_TAME = 1e3
_BRIEF, _LONG = 400, 600
# A proof is for all sizes, and large ones seldom show what these do not.
_REACH = 5
# Past this cost of a point, fewer are evaluated, down to this share, which has no descent.
_DEAR, _LEAST_SHARE = 50_000, 0.05

Points = tuple[Dims, dict[Expr, Any], int]
"""Sizes, a stack of values for each unrolled variable, and their number."""


def scout(claim: Proposition) -> list[Points]:
    """Points at a few small sizes, or at any if those have none."""
    rng = np.random.default_rng(0)
    allowed = Sizes(claim, rng)
    small = allowed.near_smallest(_REACH)
    found = [*_scouted(claim, small, rng)]
    return found if found or small.count == allowed.count else [*_scouted(claim, allowed, rng)]


def _scouted(claim: Proposition, allowed: Sizes, rng: Generator) -> Iterator[Points]:
    links = list(range(len(claim.links)))
    atlas = Atlas(claim)
    for dims in _opening(claim, allowed) if allowed.count else ():
        variables = claim.instance(dims).variables
        layout = Layout(map(carrier, variables), dims)
        with np.errstate(all="ignore"):
            archives = [Archive(space, links, rng) for space in atlas.solved(dims)[:_CHARTS]]
            points = np.unique(np.concatenate([_notable(a, layout) for a in archives]), axis=0)
        if len(points):
            padded, unrolled = np.pad(points, ((0, 0), (0, 1))), Unroller(dims)
            stacks = {
                unrolled(v): _value(v, padded[:, layout.places[carrier(v)]]) for v in variables
            }
            yield dims, stacks, len(points)


def _opening(claim: Proposition, allowed: Sizes) -> list[Dims]:
    """Provers have their own expectations written out too, so those must have few outcomes."""
    if not (supports := claim.supports):
        # A long claim takes longer to prepare at each size than the provers take to fail.
        long = sum(1 for _ in walk(claim.roots)) > _LONG
        return allowed.opening(_SIZES)[-1 if long else 0 :]
    sizes = allowed.opening(8 * _SIZES)
    few = [dims for dims in sizes if max(dims.values()) <= 3 and supports.cost(dims) <= _BRIEF]
    return list(few or sizes[:1])[:: -max(len(few) // 2, 1)]


def _notable(archive: Archive, layout: Layout) -> Floats:
    """A few points of each kind, packed by `layout`, with no more extreme scales than need be."""
    space = archive.space
    kinds = _kinds(archive) if space.layout.width else [np.empty((1, 0))]
    kinds = [points[space.read(points).admissible] for points in kinds if len(points)]
    if not (layout.width and any(map(len, kinds))):
        return np.empty((sum(map(len, kinds)), layout.width))
    kinds = [space.variables(points, layout) for points in kinds if len(points)]
    extremity = [_extremity(points, layout) for points in kinds]
    bound = max(np.log(_TAME), np.quantile(np.concatenate(extremity), 0.25, method="lower"))
    return np.concatenate([p[e <= bound][:_EACH] for p, e in zip(kinds, extremity, strict=True)])


def _kinds(archive: Archive) -> list[Floats]:
    """Generic points, the ends of descents from them, structured points, and violations."""
    space, rng = archive.space, archive.rng
    share = np.clip(_DEAR / (space.cost + space.worth * space.layout.width), _LEAST_SHARE, 1)
    count, descent = int(share * _DRAWN), int(share * _DESCENT) * bool(share > _LEAST_SHARE)
    scales = rng.choice([0.1, 0.5, 1, 1], size=(count, 1))
    drawn, readings = archive.record(scales * rng.standard_normal((count, space.layout.width)))
    if not len(generic := drawn[readings.admissible]):
        Explorer(archive).explore(10 * count, descent)
        generic = archive.visited.points
    for link in archive.links:
        if len(generic) and space.chart.links[link].kind != "=":
            starts = free_subspaces(space.layout, generic[:_EACH], rng, varied=False)
            descend(archive, link, starts, descent // 3)
    Explorer(archive).explore(count, 0)
    ends = (np.concatenate(points) for points in archive.ends.values())
    return [generic, *ends, archive.visited.points, *(hit.points for hit in archive.hits.values())]


def _extremity(points: Floats, layout: Layout) -> Floats:
    """How far from 1 the scale of any variable is, by its logarithm. Zero is not far."""
    sizes = np.array([abs(points[:, span]).max(axis=1) for span in layout.spans])
    return np.asarray(abs(np.log(np.where(sizes == 0, 1, sizes))).max(axis=0))


def _value(variable: Expr, carried: Floats) -> Any:
    """A stack of a variable's values, from those of its carrier."""
    if not variable.complex:
        return carried
    if variable.data.kind.symmetric:
        return (carried + carried.mT + 1j * (carried - carried.mT)) / 2
    return carried[..., ::2] + 1j * carried[..., 1::2]

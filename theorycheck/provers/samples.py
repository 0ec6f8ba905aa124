"""Values of terms at points that meet the hypotheses. They steer provers, and prove nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from statistics import median_high
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..expr.graph import fold, operands, sides, walk
from ..expr.indices import free_indices
from ..expr.leaves import Variable
from ..expr.nodes import Expr, Relation
from ..expr.reference import Reference
from ..expr.sizes import Dims, Size
from ..expr.unrolling import Unroller
from ..operations import INV, logic
from ..operations.quantifiers import quantifies
from ..operations.unknowns import has_unknowns

if TYPE_CHECKING:
    from ..claims.propositions import Proposition

Floats = NDArray[np.float64]

# Each point has a twin, moved by this share. How far their values part bounds the rounding error.
_NUDGE, _SAFETY = 1e-10, 300
_ROUNDING, _ACCURATE = 1e-11, 1e-4
# Once a batch has written out so many operations in all, it knows nothing of further sums.
_MOST_WRITTEN = 50_000


class Batch:
    """Points of one size. `stacks` has a matrix at each, for every unrolled variable."""

    def __init__(self, dims: Dims, stacks: Mapping[Expr, Any], count: int) -> None:
        self.count, self._dims, self._rng = count, dict(dims), np.random.default_rng(0)
        twinned = {v: np.concatenate([s, self._nudged(v, s)]) for v, s in stacks.items()}
        self._twinned = twinned
        self.forget()

    def forget(self) -> None:
        """Drop the values that have been worked out, which take far more room than the points."""
        self._reference = Reference(self._dims, self._twinned)
        self._unroller = Unroller(dict(self._dims), _MOST_WRITTEN)
        self._peaks: dict[Expr, Any] = {}
        self._truths: dict[Expr, Floats] = {}

    def value(self, expr: Expr) -> Any:
        """A matrix for each point and then for each twin, which is NaN where it is not known."""
        with np.errstate(all="ignore"), suppress(KeyError, ValueError):
            self._fix_indices(expr)
            value = fold(expr, self._apply, self._reference.values, _evaluated_operands)
            return np.broadcast_to(value, (2 * self.count, *value.shape[-2:]))
        return np.full((2 * self.count, 1, 1), np.nan)

    def truth(self, relation: Relation) -> Floats:
        """1 where it holds up to rounding, 0 where it clearly fails, and otherwise NaN."""
        with np.errstate(all="ignore"), suppress(KeyError, ValueError):
            if not relation.logical:
                return self._compared(relation)
            self._fix_indices(relation.rhs)
            return self._logic(self._unroller(relation.rhs))
        return np.full(self.count, np.nan)

    def is_accurate(self, relation: Relation) -> NDArray[np.bool_]:
        """Where floats give the two sides of a comparison to several digits."""
        _, error, peak = self._measured(relation)
        return error <= _ACCURATE * peak

    def _nudged(self, variable: Expr, stack: Any) -> Any:
        kind, noise = variable.data.kind, self._rng.standard_normal(stack.shape)
        if kind.symmetric:
            noise = noise * np.eye(len(noise[0])) if kind.diagonal else noise @ noise.mT
        return stack + (not kind.whole) * _NUDGE * noise * _largest(stack)[:, None, None]

    def _fix_indices(self, expr: Expr) -> None:
        """Give each free index one value for good: the middle of its range."""
        for index in sorted(free_indices(expr), key=lambda i: len([*Size.of(i).names()])):
            values = range(index.start.at(self._dims), index.stop.at(self._dims))
            if not values or self._dims.setdefault(index.name, median_high(values)) not in values:
                raise KeyError(index.name)
            if index.name not in self._unroller.dims:
                left = self._unroller.limit - self._unroller.spent
                self._unroller = Unroller(dict(self._dims), left)

    def _apply(self, node: Expr, *args: Any) -> Any:
        if not _evaluated_operands(node) and (node.args or isinstance(node.data, Variable)):
            if (unrolled := self._unroller(node)) != node:
                value = self.value(unrolled)
                self._peaks[node] = self._peak(unrolled)
                return value
            args = tuple(map(self.value, operands(node)))
        if any(size.at(self._dims) < 0 for size in node.op.needs(node)):
            raise KeyError(node)
        value = self._guarded(node, args)
        self._peaks[node] = reduce(np.fmax, map(self._peak, operands(node)), _largest(value))
        return value

    def _guarded(self, node: Expr, args: Sequence[Any]) -> Any:
        """LAPACK must not see a NaN, and one singular matrix must not spoil a whole stack."""
        known = np.isfinite(sum(map(_largest, args), np.zeros(1)))[:, None, None]
        if node.op is INV and known.all():
            # Rounding gives a singular matrix an inverse, and at times the same one to its twin.
            known = known & (np.linalg.cond(args[0]) < 1 / _ROUNDING)[..., None, None]
        if not (node.op.lazy or known.all()):
            args = [np.where(known, arg, 1) for arg in args]
        try:
            value = self._reference.apply(node, *args)
        except np.linalg.LinAlgError:
            known = known & (np.linalg.det(args[0]) != 0)[..., None, None]
            value = self._reference.apply(node, np.where(known, args[0], np.eye(args[0].shape[-1])))
        return np.where((known | node.op.lazy) & np.isfinite(value), value, np.nan)

    def _measured(self, relation: Relation) -> tuple[Floats, Floats, Floats]:
        """The slack of a comparison, its rounding error, and the largest term that went into it."""
        sides = (relation.lhs, relation.rhs)
        with np.errstate(all="ignore"):
            lhs, rhs = map(self.value, sides)
            gap, twin = np.split(rhs - lhs, 2)
        peak = reduce(np.fmax, [_largest(lhs), _largest(rhs), *map(self._peak, sides)])[
            : self.count
        ]
        equation = relation.kind == "="
        slack = -_largest(gap) if equation else np.linalg.eigvalsh(np.nan_to_num(gap))[:, 0]
        return slack, _SAFETY * _largest(gap - twin) + _ROUNDING * peak, peak

    def _peak(self, expr: Expr) -> Any:
        return self._peaks.get(expr, 0)

    def _compared(self, relation: Relation) -> Floats:
        slack, error, peak = self._measured(relation)
        tied = (error <= _ACCURATE * peak) & (relation.kind != "<")
        return np.select([slack < -error, (slack > error) | tied], [0.0, 1.0], np.nan)

    def _logic(self, value: Expr) -> Floats:
        return fold(value, self._connected, self._truths, _connected_parts)

    def _connected(self, value: Expr, *truths: Floats) -> Floats:
        if value.op is logic.COMPARISON:
            return self._compared(logic.atom(value))
        if value.op is logic.NE:
            # As with a strict inequality, floats cannot show that it fails by a tie.
            return np.where(self._compared(Relation("=", *value.args)) == 0, 1.0, np.nan)
        if not truths:
            plain: Floats = self.value(value)[: self.count, 0, 0]
            return plain
        parts = np.array(truths)
        if value.op is logic.IFF:
            return np.asarray(1 - abs(parts[0] - parts[1]))
        if value.op is logic.IMPLIES:
            parts[0] = 1 - parts[0]
        decisive = float(value.op is not logic.ALL)
        return np.where((parts == decisive).any(axis=0), decisive, parts.mean(axis=0))


@dataclass(frozen=True, eq=False)
class Samples:
    """Batches, each with the places of the points kept. With none, everything is plausible."""

    parts: tuple[tuple[Batch, NDArray[np.intp]], ...] = ()

    def __len__(self) -> int:
        return sum(len(kept) for _, kept in self.parts)

    def values(self, expr: Expr) -> Floats:
        """A scalar at each point, or its real part. It is NaN where it is unknown or undefined."""
        return np.concatenate([[], *(b.value(expr)[kept, 0, 0].real for b, kept in self.parts)])

    def plausible(self, relation: Relation) -> bool:
        """Whether there is no point at which the relation fails by more than rounding."""
        return not any((batch.truth(relation)[kept] == 0).any() for batch, kept in self.parts)

    def where(self, relation: Relation) -> Samples:
        """The points that are known to meet the relation."""
        parts = ((batch, kept[batch.truth(relation)[kept] == 1]) for batch, kept in self.parts)
        return Samples(tuple(part for part in parts if len(part[1])))


def samples(claim: Proposition) -> Samples:
    """A few dozen points at several sizes: generic ones, special ones and nearly tight ones."""
    from ..search.scouting import scout

    def plain(relations: Sequence[Relation]) -> list[Relation]:
        return [r for r in relations if not (r.logical or quantifies(logic.truth(r)))]

    def sound(batch: Batch) -> NDArray[np.intp]:
        """The points that rounding has neither admitted nor given a value."""
        truths = [batch.truth(hypothesis) for hypothesis in claim.hypotheses]
        met = [truth != 0 for truth in truths]
        # A descent will find the violations that lie where floats cannot judge a hypothesis.
        if (doubtful := np.isnan(truths).any(axis=0)).any():
            met += [~doubtful | (batch.truth(link) != 0) for link in claim.links]
        known = [batch.is_accurate(link) for link in plain(claim.links)]
        nodes = walk(sides(plain(claim.hypotheses)), children=_evaluated_operands)
        inverses = (batch.value(node)[: batch.count] for node in nodes if node.op is INV)
        known += [np.isfinite(_largest(inverse)) for inverse in inverses]
        return np.flatnonzero(np.all([np.ones(batch.count), *met, *known], axis=0))

    # An unknown function has no value at a point that a prover makes up.
    batches = [] if has_unknowns(claim.roots) else [Batch(*points) for points in scout(claim)]
    return Samples(tuple((batch, kept) for batch in batches if len(kept := sound(batch))))


def _evaluated_operands(node: Expr) -> tuple[Expr, ...]:
    return () if node.op.unroll else operands(node)


def _connected_parts(value: Expr) -> tuple[Expr, ...]:
    return value.args if value.op in (logic.ALL, logic.ANY, logic.IMPLIES, logic.IFF) else ()


def _largest(stack: Any) -> Any:
    """The size of the largest entry of each matrix."""
    return np.abs(stack).max(axis=(-2, -1))

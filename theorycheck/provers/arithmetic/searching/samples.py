"""Values of the atoms that meet a system, in floats. They only say which goals to give up.

Atoms are eliminated one by one and then drawn in the opposite order, mostly at the ends of their
ranges, since that is where a bound which is too crude fails.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .certificates import Fact
from .polynomials import Monomial, Poly, powers
from .systems import System

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]

_COUNT = 384
_ROUNDING = 1e-12
_CLEARLY = 1e-9
_MOST_FACTS = 80
_DRAWS = np.random.default_rng(0).random((61, 4, _COUNT))
_INSIDE = np.resize([0.05, 0.15, 0.15, 0.3, 0.8], _COUNT)
"""How often each sample prefers the inside of a range to its ends."""
_GREED = np.resize([0.9, 0.8, 0.7, 0.5, 0.5, 0.2], _COUNT)
"""How often each sample prefers an upper end to a lower one."""


class Samples:
    """Points at which the facts of a tidied system hold. There may be none."""

    def __init__(self, system: System) -> None:
        self._free, self._budget = system.keeping(()), system.budget
        self.atoms: dict[int, Values] = {}
        self.valid = np.ones(_COUNT, dtype=bool)
        self._monomials: dict[Monomial, Values] = {0: np.ones(_COUNT)}
        steps, pending = [], sorted(system.mentions, reverse=True)
        while pending and len(system.facts) <= _MOST_FACTS:
            atom = min(pending, key=system.price)
            steps.append((atom, system))
            pending.remove(atom)
            system = system.without(atom)
        self.valid &= not (pending or system.contradiction)
        with np.errstate(all="ignore"):
            for atom, stage in reversed(steps):
                if self.valid.any():
                    self._draw(atom, stage)

    def refute(self, poly: Poly, strict: bool = False) -> bool:
        """Whether some sample clearly breaks a goal."""
        return bool(self.against(poly, strict).any())

    def against(self, poly: Poly, strict: bool = False) -> Mask:
        """Which samples clearly break a goal."""
        if not self.valid.any():
            return self.valid
        with np.errstate(all="ignore"):
            value, scale = self._measured(poly)
            broken: Mask = (value < -_CLEARLY * scale) | ((scale == 0) & strict)
        return self.valid & broken

    def values(self, poly: Poly) -> Values:
        """The value at each sample, which is 0 if it is lost in rounding."""
        with np.errstate(all="ignore"):
            value, scale = self._measured(poly)
            return np.where(np.abs(value) < _ROUNDING * scale, 0, value)

    def _measured(self, poly: Poly) -> tuple[Values, Values]:
        """The value at each sample, and the size of the terms that make it up."""
        if not poly:
            return np.zeros(_COUNT), np.zeros(_COUNT)
        self._budget.spend(8 + 3 * len(poly))
        table = np.array([self._monomial(term) for term in poly.terms])
        weights = [float(c) if c.height_bits() < 1000 else np.nan for c in poly.terms.values()]
        return np.dot(weights, table), np.dot(np.abs(weights), np.abs(table))

    def _monomial(self, term: Monomial) -> Values:
        if term not in self._monomials:
            value = self._monomials[0]
            for atom, exponent in powers(term).items():
                if atom not in self.atoms:
                    self._draw(atom, self._free)
                value = value * (
                    self.atoms[atom] if exponent == 1 else self.atoms[atom] ** exponent
                )
            self._monomials[term] = value
        return self._monomials[term]

    def _draw(self, atom: int, system: System) -> None:
        facts = system.facts_on(atom)
        self._budget.spend(120 + 10 * len(facts) ** 2)
        rows = [[self.values(part) for part in fact.poly.coefficients(atom)] for fact in facts]
        side, inside, spread, turn = _DRAWS[atom % len(_DRAWS)]
        ends = [root for row in rows for root in _roots(row)]
        # Points between the roots of the facts, and beyond them, stand for the inside of the range.
        edges = np.sort(np.nan_to_num(ends or [0 * side], nan=0, posinf=0, neginf=0), axis=0)
        share = np.where(turn < 0.5, spread, np.where(turn < 0.8, spread**6, 1 - spread**6))
        # The end of a range that is open is approached.
        upper, within = side < _GREED, inside < _INSIDE
        share = np.where(within, share, upper).clip(1e-3, 1 - 1e-3)
        reach = 10 ** ((spread - 0.5) * np.where(turn < 0.5, 2, 7))
        outer = edges[[0, -1]] + [[-1], [1]] * (abs(edges[[0, -1]]) + (edges[[0, -1]] == 0)) * reach
        between = edges[:-1] + share * (edges[1:] - edges[:-1])
        candidates = np.concatenate([edges, between, outer])
        allowed = np.isfinite(candidates) & ((candidates != 0) | (not system.signs.nonzero(atom)))
        for fact, row in zip(facts, rows, strict=True):
            allowed &= _meets(fact, row, candidates)
        places = np.arange(len(edges)) * 2.0
        rank = np.concatenate([places, places[1:] - 1, [-1, places[-1] + 1]])[:, None]
        rank = rank * np.where(upper, 1, -1)
        wide = np.concatenate(
            [edges[1:] - edges[:-1] > _CLEARLY * abs(between), np.isfinite(outer)]
        )
        rank[len(edges) :] += np.where(within & wide, 1000, 0)
        choice = np.where(allowed, rank, -np.inf).argmax(axis=0)
        self.atoms[atom] = candidates[choice, np.arange(_COUNT)]
        self.valid &= allowed.any(axis=0)


_SAMPLES: WeakKeyDictionary[System, Samples] = WeakKeyDictionary()


def samples(system: System) -> Samples:
    """The samples of a tidied system, drawn once."""
    if system not in _SAMPLES:
        _SAMPLES[system] = Samples(system)
    return _SAMPLES[system]


def _roots(row: list[Values]) -> list[Values]:
    """The roots of a quadratic; for a higher degree, those of its first and last terms."""
    if len(row) == 2:
        return [-row[0] / row[1]]
    if len(row) == 3:
        c, b, a = row
        # A square root would magnify the rounding error of a double root.
        gap = b * b - 4 * a * c
        half = -(b + np.copysign(np.sqrt(np.where(abs(gap) < _ROUNDING * b * b, 0, gap)), b)) / 2
        return [half / a, c / half]
    root = np.abs(row[0] / row[-1]) ** (1 / (len(row) - 1))
    return [root, -root]


def _meets(fact: Fact, row: list[Values], x: Values) -> Mask:
    value, scale = row[-1], np.abs(row[-1])
    for part in row[-2::-1]:
        value, scale = value * x + part, scale * np.abs(x) + np.abs(part)
    if fact.equation:
        return np.abs(value) <= _ROUNDING * scale
    return value > _CLEARLY * scale if fact.why.strict else value >= -_ROUNDING * scale

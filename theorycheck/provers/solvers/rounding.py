"""From a floating-point solution to rationals: a solution, or else the face that holds them all."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
from flint import fmpq, fmpq_mat

from ...kernel.reals import from_fraction
from .elimination import Pivots, Spend, substituted
from .faces import Face, Values, gram, is_semidefinite
from .interior import Estimate, Floats

GRIDS = (1, 2, 12, 100, 10**3, 10**4, 10**6, 10**9)
"""Into how many steps an entry's order of magnitude is divided."""
COARSE = (12,)
_ERRORS = (1e-6, 1e-4, 1e-3, 2e-2)
"""How far a null vector may be from the rational one that it is taken for."""
_LONGEST_RATIO = 1000


def rounded(
    estimates: list[Estimate], pivots: Pivots, spend: Spend, grids: Sequence[int]
) -> Values | None:
    """The solution on the coarsest grid that is semidefinite once the pivots are solved for."""
    scaled = {}
    for block in estimates:
        floats = (block.gram * np.outer(block.units, block.units)).tolist()
        sizes = np.log10(block.units * np.sqrt(np.maximum(block.gram.diagonal(), 1e-6))).tolist()
        for a, b in combinations_with_replacement(range(len(floats)), 2):
            exponent = round(sizes[a] + sizes[b])
            entry = block.lines[a], block.lines[b]
            scaled[entry] = floats[a][b] / 10.0**exponent, fmpq(10) ** exponent
    for grid in grids:
        spend(2 * len(scaled) + sum(len(row) for _, row in pivots))
        near = {entry: fmpq(round(x * grid), grid) * unit for entry, (x, unit) in scaled.items()}
        values = substituted(pivots, near)
        if all(is_semidefinite(gram(block.lines, values)) for block in estimates):
            return values
    return None


def unused(estimates: list[Estimate], share: float) -> Face:
    """The lines whose diagonal entry is less than this share of the dual's."""
    return {
        line: {}
        for block in estimates
        for k, line in enumerate(block.lines)
        if abs(block.gram[k, k]) < share * block.dual[k, k]
    }


def faces(estimates: list[Estimate]) -> Iterator[Face]:
    """Guesses at a face that holds all solutions, the safest first.

    Where the solution and its dual are both small, the solver has not told which of them vanishes,
    and the vectors are inexact. They come out better once the clear ones are gone.
    """
    seen: list[Face] = [{}]
    for share in (1e-5, 1.0):
        if (face := unused(estimates, share)) not in seen:
            seen.append(face)
            yield face
        kernels = [(block, _kernel(block, share)) for block in estimates]
        for guess, error in product((_rational, _recurrent), _ERRORS):
            parts = [guess(block, kernel, error) for block, kernel in kernels]
            face = {line: rest for part in parts for line, rest in (part or {}).items()}
            if None not in parts and face not in seen:
                seen.append(face)
                yield face


def _kernel(block: Estimate, share: float) -> dict[int, Floats]:
    """Null vectors in reduced echelon form, by the place of their 1."""
    weights, vectors = np.linalg.eigh(block.dual)
    rows = vectors.T[np.abs(np.diagonal(vectors.T @ block.gram @ vectors)) < share * weights]
    places = []
    for k, row in enumerate(rows):
        # Lines come simplest first, so the last of the large entries is the one to be rid of.
        place = int(np.flatnonzero(np.abs(row) > np.abs(row).max() / 2)[-1])
        row /= row[place]
        rows -= np.outer(rows[:, place] * (np.arange(len(rows)) != k), row)
        places.append(place)
    return dict(zip(places, rows, strict=True))


def _rational(block: Estimate, kernel: dict[int, Floats], error: float) -> Face | None:
    """The face of the simplest vectors near these, unless they are too long to be believed."""
    face: dict[int, dict[int, fmpq]] = {}
    for place, vector in kernel.items():
        face[block.lines[place]] = combination = {}
        # The large entries are known best, and the small ones tend to share their denominator.
        common = 1
        for k in sorted(np.flatnonzero(np.abs(vector) > error), key=lambda k: -abs(vector[k])):
            ratio = common * block.units[place] / block.units[k]
            value = _simplest(-vector[k] * ratio, error * ratio)
            if abs(value.numerator) * value.denominator * error > abs(vector[k]):
                return None
            if k != place:
                combination[block.lines[k]] = from_fraction(value / common)
            common *= value.denominator
    return face


def _recurrent(block: Estimate, kernel: dict[int, Floats], error: float) -> Face | None:
    """The face of null vectors in which each line follows simply from the few lines before it.

    The entries of a geometric sequence are too long to recognise, but its ratio is not.
    """
    if not kernel:
        return {}
    columns = np.linalg.qr(np.array([*kernel.values()]).T)[0]
    exact: list[fmpq_mat] = []
    own: list[int] = []
    for k, column in enumerate(columns):
        earlier: list[int] = []
        rest, weights = column, np.empty(0)
        for j in reversed(range(k)):
            if np.linalg.norm(rest) > error and _is_apart(columns[[*earlier, j]], 10 * error):
                earlier.append(j)
                weights = np.linalg.lstsq(columns[earlier].T, column)[0]
                rest = column - weights @ columns[earlier]
        exact.append(fmpq_mat(1, len(kernel)))
        if np.linalg.norm(rest) > error:
            if len(own) == len(kernel):
                return None
            exact[k][0, len(own)] = 1
            own.append(k)
            continue
        for j, weight, spread in zip(earlier, weights, _spreads(columns[earlier]), strict=True):
            ratio = block.units[j] / block.units[k]
            value = _simplest(weight * ratio, error * spread * ratio)
            if value.denominator > _LONGEST_RATIO:
                return None
            exact[k] += exact[j] * from_fraction(value)
    others = [k for k in range(len(columns)) if k not in own]
    return {
        block.lines[k]: {block.lines[j]: -exact[j][0, place] for j in others if exact[j][0, place]}
        for place, k in enumerate(own)
    }


def _is_apart(rows: Floats, error: float) -> bool:
    return len(rows) <= len(rows.T) and bool(np.linalg.svdvals(rows)[-1] > error)


def _spreads(rows: Floats) -> Floats:
    """By how much an error in a combination of some rows can change the weight of each."""
    return np.asarray(np.linalg.norm(np.linalg.pinv(rows), axis=0) if len(rows) else [])


def _simplest(number: float, error: float) -> Fraction:
    """The first convergent of its continued fraction that is within `error`."""
    p, q, last_p, last_q, rest = 1, 0, 0, 1, number
    while True:
        whole = math.floor(rest + 0.5)
        p, q, last_p, last_q = whole * p + last_p, whole * q + last_q, p, q
        if abs(p / q - number) <= error:
            return Fraction(p, q)
        rest = 1 / (rest - whole)

"""The identities that hold among the entries of some equations, whatever their unknowns are.

Each entry is written as a polynomial. Whatever is no polynomial gets a letter of its own, so an
identity between the polynomials is one between the entries.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly_ctx

from .. import operations as ops
from ..errors import NotCertified
from ..expr.graph import fold, walk
from ..expr.nodes import Expr
from . import reals
from .entries import Unknown

_MOST_TERMS, _MOST_MULTIPLES, _HIGHEST_DEGREE = 20_000, 2000, 3


class _Polynomial(NamedTuple):
    """The exponents and coefficient of each term. The unknowns are the first letters."""

    terms: tuple[tuple[tuple[int, ...], fmpq], ...]


def distinct_entries(
    at: Any, gaps: Sequence[Expr], unknowns: Sequence[Unknown]
) -> dict[_Polynomial, tuple[Expr, int, int]]:
    """Each entry's polynomial, gap, row and column, but for zeros and repeats up to sign."""
    opaque = (node for node in walk(gaps) if not _is_linear(node))
    count = len(unknowns) + sum(math.prod(s.at(at.dims) for s in node.sides) for node in opaque)
    ring = fmpq_mpoly_ctx.get(("x", count))
    letters = map(ring.gen, range(len(unknowns), count))

    def constant(value: Any) -> Any:
        rows = reals.rows(value)
        flat = (ring.constant(x) if isinstance(x, fmpq) else next(letters) for x in chain(*rows))
        return np.fromiter(flat, dtype=object).reshape(len(rows), -1)

    def rule(node: Expr, *args: Any) -> Any:
        if sum(len(entry) for arg in args for entry in arg.flat) > _MOST_TERMS:
            raise NotCertified("the equations are too long to expand")
        if node.op is ops.VARIABLE:
            value = constant(at.centre(node))
            for letter, unknown in enumerate(unknowns):
                for cell in unknown.cells(node):
                    value[cell] = ring.gen(letter)
            return value
        if _is_linear(node):
            return node.op.reference(at, node, *args)  # type: ignore[misc]
        if node.op is ops.POW and not node.shape and 0 <= node.data.offset <= 16:
            return args[0] ** node.data.offset
        if node.op is ops.DIV:
            return args[0] * constant(1 / at(node.args[1]))
        value = constant(at(node))
        if node.op is ops.INV and (args[0] == args[0].T).all():
            return np.where(np.tri(len(value), dtype=bool), value, value.T)
        return value

    entries, known = {}, dict[Expr, Any]()
    for gap in gaps:
        for (row, column), entry in np.ndenumerate(fold(gap, rule, known)):
            if entry and _Polynomial(tuple((-entry).terms())) not in entries:
                entries[_Polynomial(tuple(entry.terms()))] = gap, row, column
    return entries


def identities(entries: Sequence[_Polynomial], unknowns: list[Any]) -> Iterator[list[list[Any]]]:
    """Matrices S of ever higher degree with S · entries = 0, at the values of the `unknowns`."""
    yield []
    monomials: list[tuple[int, ...]] = []
    for degree in range(_HIGHEST_DEGREE + 1):
        monomials += combinations_with_replacement(range(len(unknowns)), degree)
        multiples = [(place, monomial) for monomial in monomials for place in range(len(entries))]
        if len(multiples) > _MOST_MULTIPLES:
            return
        coefficients: dict[tuple[int, ...], dict[int, fmpq]] = {}
        for column, (place, monomial) in enumerate(multiples):
            for powers, coefficient in entries[place].terms:
                raised = tuple(power + monomial.count(i) for i, power in enumerate(powers))
                coefficients.setdefault(raised, {})[column] = coefficient
        system = fmpq_mat(len(coefficients), len(multiples))
        for row, columns in enumerate(coefficients.values()):
            for column, coefficient in columns.items():
                system[row, column] = coefficient
        matrix = []
        for weights in _null_vectors(system):
            matrix.append(identity := [fmpq(0)] * len(entries))
            for column, weight in weights.items():
                place, monomial = multiples[column]
                identity[place] += weight * math.prod(unknowns[i] for i in monomial)
        yield matrix


def _null_vectors(matrix: fmpq_mat) -> Iterator[dict[int, fmpq]]:
    reduced, rank = matrix.rref()
    pivots: list[int] = []
    for column in range(matrix.ncols()):
        if len(pivots) < rank and reduced[len(pivots), column]:
            pivots.append(column)
        else:
            weights = {pivot: -reduced[row, column] for row, pivot in enumerate(pivots)}
            yield {column: fmpq(1), **{pivot: x for pivot, x in weights.items() if x}}


def _is_linear(node: Expr) -> bool:
    return node.op.linear in ("jointly", "separately")

"""Least values that dual norms, eigenvalues and singular values give."""

from __future__ import annotations

import math

from .... import operations as ops
from ....expr.nodes import Expr, Relation
from ....expr.operands import number, unwrapped, zero
from ....expr.symmetry import is_symmetric
from ....operations.eigenvalues import EIGENVALUES
from ....operations.entries import DIAGONAL, DIAGONAL_MATRIX
from ....operations.gathering import entries, extent, gather
from ....operations.logic import TRUE, truth
from ....operations.norms import SINGULAR_VALUES
from ....operations.piecewise import maximum, minimum
from ...real_form import carrier, from_carrier
from ..convexity import inner_product
from ..domains import Ball, Domain, Rank
from ..folding import minus, scaled
from ..norms import dual_norm, gauge, is_spectral
from .optimum import Optimum


def linear(objective: Expr, domain: Domain) -> Optimum | None:
    """By the support function of the set."""
    q, x = domain.z.quadratic(objective), domain.x
    if q is None or q.H is not None or q.g is None or domain.variables[1:]:
        return None
    shaped = gather(-q.g, lambda column: column.reshape(extent(carrier(x))))
    G = from_carrier(x, shaped if carrier(x).shape else unwrapped(shaped))
    if domain.kind.symmetric and not x.complex:
        G = DIAGONAL_MATRIX(DIAGONAL(G)) if domain.kind.diagonal else (G + G.T) / 2
    found = _support(G, domain)
    return found and Optimum(q.c - found.value, found.finite, found.inhabited)


def _support(G: Expr, domain: Domain) -> Optimum | None:
    """The greatest inner product with G, which has the variable's symmetry."""
    kind, balls, ranks, size = domain.kind, domain.of(Ball), domain.of(Rank), min(extent(G))
    if not domain.only(Ball, Rank) or balls[1:] or ranks[1:] or kind.stochastic or kind.whole:
        return None
    rank = ranks[0] if ranks else Rank(size)
    if kind.orthonormal:
        return Optimum(ops.NUCLEAR.unchecked(G)) if domain.only() else None
    if not 0 < rank.most <= (size if rank.exactly else math.inf):
        return None
    if kind.semidefinite:
        top = entries(EIGENVALUES.unchecked(G))[: rank.most]
        positive = [maximum(value, 0) for value in top]
        if kind.name == "projection":
            return None if balls else Optimum(sum(top if rank.exactly else positive, number(0)))
        if not (balls or rank.exactly):
            return Optimum(number(0), truth(Relation("loewner", G, zero(G.shape))))
    if not balls or rank.exactly:
        return None
    ball = balls[0]
    if not (kind.semidefinite or ranks):
        reach = scaled(ball.radius, dual_norm(ball.norm, G))
        shift = 0 if ball.centre is None else inner_product(G, ball.centre)
        return Optimum(shift + reach, TRUE, ball.inhabited)
    if not is_spectral(ball.norm) or ball.centre is not None:
        return None
    if kind.semidefinite:
        unit = gauge(ball.norm, positive, dual=True)
        unit = unit + minimum(top[0], 0) if ball.kind == "=" else unit
    else:
        unit = gauge(ball.norm, entries(SINGULAR_VALUES.unchecked(G))[: rank.most], dual=True)
    return Optimum(scaled(ball.radius, unit), TRUE, ball.inhabited)


def of_low_rank(objective: Expr, domain: Domain) -> Optimum | None:
    """The distance to the matrices of low rank, by the theorem of Eckart, Young and Mirsky."""
    ranks, x, kind = domain.of(Rank), domain.x, domain.kind
    if not (is_spectral(objective) and domain.only(Rank) and len(ranks) == 1):
        return None
    terms, rest = domain.terms(objective.args[0])
    if terms not in ({x: number(1)}, {x: number(-1)}) or ranks[0].exactly or ranks[0].most < 0:
        return None
    target = scaled(minus(terms[x]), rest)
    fits = not kind.symmetric or (is_symmetric(target) and not kind.diagonal)
    if kind.semidefinite:
        fits = fits and kind.name == "psd" and domain.signs(target) > 0
    if not fits or kind.orthonormal or kind.stochastic or target.complex > x.complex:
        return None
    tail = entries(SINGULAR_VALUES.unchecked(target))[ranks[0].most :]
    return Optimum(gauge(objective, tail) if tail else number(0))

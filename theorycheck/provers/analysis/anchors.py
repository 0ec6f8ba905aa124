"""Values of an unknown at which something happens: an end of its range, a root, a tangency."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from ... import operations as ops
from ...expr.nodes import Expr
from ...expr.operands import number
from ...kernel.proofs.limits import Rejected
from ...operations.elementary import exp, log, sqrt
from ...operations.powers import REAL_POWER
from ...operations.trigonometry import pi
from .normal.fractions import Poly, Ratio
from .normal.laws import Laws, logarithm
from .scope import Scope
from .terms import CIRCULAR, EXPONENTIAL, functions, unknowns


def ends(scope: Scope, laws: Laws, x: Expr) -> Iterator[Expr]:
    """The bounds that the hypotheses put on an unknown."""
    for _, (slope, rest) in scope.limits(x):
        with suppress(Rejected):
            yield laws.canonical(-rest / slope)


def landmarks(scope: Scope, laws: Laws, x: Expr, factors: list[Poly], *others: Expr) -> list[Expr]:
    """Values for an unknown at which a factor vanishes, or a function in any of these is simple."""
    equations = [laws.polynomial(factor) for factor in factors]
    whole = sum([*equations, *others], x)
    found = [number(0), number(1), *(y for y in scope.free(whole) if y != x)]
    own = [node for node in functions(whole) if x in unknowns(node)]
    for node in own:
        if node.op in CIRCULAR:
            equations += [node.args[0] - quarters * pi / 2 for quarters in (0, 1, -1, 2)]
        else:
            equations.append(node.args[0] - 1 if node.op is ops.LOG else logarithm(node))
    bases = [node.args[0] for node in own if node.op in (ops.LOG, REAL_POWER)]
    for equation in (*equations, *(a - b for a, b in combinations(bases, 2))):
        with suppress(Rejected):
            for factor, k in laws(equation).factors()[1]:
                found += _roots(laws, x, factor) if k > 0 else []
    return list(dict.fromkeys(found))


def _roots(laws: Laws, x: Expr, poly: Poly) -> list[Expr]:
    """Solve an equation in which an unknown occurs in one atom, by inverting that."""
    degrees = {atom: k for atom, k in laws.degrees(poly).items() if x in unknowns(atom)}
    if len(degrees) != 1:
        return []
    ((atom, degree),) = degrees.items()
    parts = {
        laws.degrees(power).get(atom, 0): Ratio(rest) for power, rest in laws.groups(poly, [atom])
    }
    c, b, a = (parts.get(k, Ratio(0)) for k in range(3))
    if degree == 1:
        values = [laws.quotient(-c / b)]
    elif degree == 2:
        centre = -b / (a + a)
        radius = sqrt(laws.quotient(centre * centre - c / a))
        values = [laws.quotient(centre) + radius, laws.quotient(centre) - radius]
    else:
        return []
    if atom == x:
        return values
    if atom.op in EXPONENTIAL:
        equations = [logarithm(atom) - log(value) for value in values if laws.is_positive(value)]
    elif atom.op in (ops.LOG, ops.SQRT):
        equations = [atom.args[0] - (exp(v) if atom.op is ops.LOG else v**2) for v in values]
    else:
        return []
    return [root for equation in equations for root in _roots(laws, x, laws(equation).top)]

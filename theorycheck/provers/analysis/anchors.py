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

_MOST_INVERSIONS = 3


def ends(scope: Scope, laws: Laws, x: Expr) -> Iterator[Expr]:
    """The bounds that the hypotheses put on an unknown."""
    for slope, rest in scope.limits(x):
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
        found += _roots(laws, x, equation, _MOST_INVERSIONS)
    return list(dict.fromkeys(found))


def _roots(laws: Laws, x: Expr, equation: Expr, depth: int) -> list[Expr]:
    """Where an expression is 0, as far as inverting its functions one by one can tell."""
    found = []
    with suppress(Rejected):
        for factor in (factor for factor, k in laws(equation).factors()[1] if k > 0):
            atoms = [atom for atom in laws.degrees(factor) if x in unknowns(atom)]
            if atoms == [x]:
                found += _of_quadratic(laws, factor, x)
            elif atoms and depth:
                simpler = _inverted(laws, factor, atoms)
                found += (root for each in simpler for root in _roots(laws, x, each, depth - 1))
    return found


def _inverted(laws: Laws, poly: Poly, atoms: list[Expr]) -> list[Expr]:
    """Equations that have the roots of one in some atoms, and not its outermost functions."""
    if all(atom.op is ops.LOG for atom in atoms):
        parts = laws.linear(poly, atoms[0])
        return [exp(laws.quotient(Ratio(poly, parts[0]))) - 1] if parts else []
    if atoms[0].op is ops.SQRT and not atoms[1:]:
        return [atoms[0].args[0] - value**2 for value in _of_quadratic(laws, poly, atoms[0])]
    groups = laws.groups(poly, [atom for atom in atoms if atom.op in EXPONENTIAL])
    if len(groups) != 2:
        return []
    first, second = (power * coefficient for power, coefficient in groups)
    ratio = laws.quotient(Ratio(-first, second))
    return [log(ratio)] if laws.is_positive(ratio) else []


def _of_quadratic(laws: Laws, poly: Poly, atom: Expr) -> list[Expr]:
    groups = laws.groups(poly, [atom])
    parts = {int(power.total_degree()): Ratio(rest) for power, rest in groups}
    c, b, a = (parts.get(k, Ratio(0)) for k in range(3))
    if max(parts) != 2:
        return [laws.quotient(-c / b)] if max(parts) == 1 else []
    centre = -b / (a + a)
    radius = sqrt(laws.quotient(centre * centre - c / a))
    return [laws.quotient(centre) + radius, laws.quotient(centre) - radius]

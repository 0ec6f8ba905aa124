"""Solving hypotheses for one variable after another.

Each step chooses a variable and solves for it every open hypothesis that mentions it. Two bounds on
it leave a condition on the variables that remain, as in Fourier-Motzkin elimination.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice, product

from ... import operations as ops
from ...expr.graph import sides, sign, variables, walk
from ...expr.leaves import Kind
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...expr.sizes import Dims
from ...operations.piecewise import floor, maximum, minimum
from ...variables import kinds
from ...variables.kinds import domain
from . import maps
from .analysis import is_zero
from .constraints import Ball, Constraint, Definition, Frame, Limit, Linear, Scaling, solved_for

# Each elimination can square the number of conditions, and one that is left out is still tested.
_MOST_IMPLIED = 60


class Elimination:
    """Adds to `definitions` one for each free variable, in coordinates and other variables.

    If `cautious`, it leaves alone the equations for which it has no general solution.
    """

    def __init__(
        self, definitions: dict[Expr, Expr], hypotheses: list[Relation], dims: Dims, cautious: bool
    ) -> None:
        self.fresh = maps.Coordinates()
        self.met: set[Relation] = set()
        self.unsure: list[Expr] = []
        """Variables whose definition may leave their declared domain."""
        self.partial = False
        """Whether an equation was solved in a way that may miss much of its set."""
        self._cautious, self._implications = cautious, _MOST_IMPLIED
        # A constraint's degree depends on the sizes where a determinant or an exponent does.
        self.sized = any(
            node.op is ops.DET or (node.op is ops.POW and node.data.terms)
            for node in walk(sides(hypotheses))
        )
        self._definitions = definitions
        self._fixed = dict(definitions)
        self._dims = dims
        self._open: dict[Relation, tuple[set[Expr], dict[Expr, Constraint]]] = {}
        for hypothesis in hypotheses:
            self._add(hypothesis)

    def unknowns(self) -> list[Expr]:
        """The variables that an equation can be solved for, where none is plainly best."""
        choices = [
            list(solutions)
            for hypothesis, (_, solutions) in self._open.items()
            if hypothesis.kind == "="
            and not any(isinstance(d, Definition) for d in solutions.values())
        ]
        return list(dict.fromkeys(v for choice in choices if len(choice) > 1 for v in choice))

    def run(self, free: list[Expr], first: Expr | None) -> None:
        """Define the `free` variables, beginning with `first` if it is one of them."""
        while free:
            variable = (
                first
                if first is not None and first in free
                else max(reversed(free), key=self._merit)
            )
            free.remove(variable)
            affected = [h for h, (involved, _) in self._open.items() if variable in involved]
            solved = {h: d for h in affected if (d := self._open.pop(h)[1].get(variable))}
            self.partial |= _is_partial(variable, solved, affected)
            self._definitions[variable] = self._construct(variable, solved)

    def _add(self, hypothesis: Relation) -> None:
        """Note the variables that a hypothesis involves, and those it can be solved for."""
        direct = variables(sides([hypothesis]))
        hidden: set[Expr] = set()
        pending = [variable for variable in direct if variable in self._fixed]
        while pending:
            inner = set(variables([self._fixed[pending.pop()]])) - hidden
            hidden |= inner
            pending += inner & self._fixed.keys()
        free = [v for v in direct if v not in self._fixed and v not in hidden]
        solutions = {v: found for v in free if (found := solved_for(hypothesis, v, self._dims))}
        if self._cautious and hypothesis.kind == "=":
            solutions = {v: s for v, s in solutions.items() if not isinstance(s, Linear | Scaling)}
        self._open[hypothesis] = ({*direct, *hidden}, solutions)

    def _merit(self, variable: Expr) -> tuple[float, int, bool, bool]:
        """Best is a variable whose choice forfeits no hypothesis that another could have met."""
        lost, gained, defined = 0.0, 0, False
        for hypothesis, (involved, solutions) in self._open.items():
            if variable in solutions:
                gained += 1
                defined |= isinstance(wanted := solutions[variable], Definition)
                # A ball reached through an inverse misses the points where there is none.
                lost += 0.5 * (isinstance(wanted, Ball) and wanted.through != (None, None))
            elif variable in involved and solutions:
                lost += 100 if hypothesis.kind == "=" else 1
        # An equation is best solved for a variable that nothing else constrains.
        plain = variable.data.kind.parametrisation is None and not domain(variable)
        equations = any(h.kind == "=" and variable in s for h, (_, s) in self._open.items())
        return -lost, defined + (equations and plain), gained > 0, variable.shape is not None

    def _construct(self, variable: Expr, solved: dict[Relation, Constraint]) -> Expr:
        # Equations first: a set of measure zero cannot be met by luck.
        for hypothesis, wanted in solved.items():
            if (value := self._solution(variable, wanted)) is not None:
                self.met.add(hypothesis)
                self.unsure.append(variable)
                return value
        kind: Kind = variable.data.kind
        if kind.parametrisation:
            return kind.parametrisation(self.fresh.new, variable)
        if kind.rank:
            base = kinds.low_rank(self.fresh.new, variable, kind.rank.at(self._dims))
        elif variable.shape or kind.complex:
            base = self._matrix(variable, solved)
        else:
            base = self._scalar(variable, solved)
        value = base
        if linear := {h: d.residual for h, d in solved.items() if isinstance(d, Linear)}:
            value = maps.projected(value, variable, list(linear.values()), self._dims)
            self.met.update(linear)
            self.sized = True
        for hypothesis, wanted in sorted(solved.items(), key=lambda item: item[0].kind == "="):
            if isinstance(wanted, Scaling):
                value = maps.scaled(value, variable, wanted)
                self.met.add(hypothesis)
        if value is not base:
            self.unsure.append(variable)
        return value

    def _solution(self, variable: Expr, wanted: Constraint) -> Expr | None:
        """The general solution of an equation, if it has one in closed form."""
        match wanted:
            case Definition(value):
                return value
            case Frame():
                return kinds.frame(self.fresh.new, variable)
            case Ball(surface=True):
                return maps.ball(self.fresh, variable, wanted)
        return None

    def _scalar(self, variable: Expr, solved: dict[Relation, Constraint]) -> Expr:
        declared = variable.data
        lows, highs = (
            [] if end is None else [number(end)] for end in (declared.low, declared.high)
        )
        for hypothesis, wanted in solved.items():
            if isinstance(wanted, Limit):
                (lows if wanted.lower else highs).append(wanted.limit)
            elif isinstance(wanted, Ball):
                centre, radius = wanted.centre, wanted.radius
                lows.append(-radius if is_zero(centre) else centre - radius)
                highs.append(radius if is_zero(centre) else centre + radius)
            else:
                continue
            self.met.add(hypothesis)
            self.unsure.append(variable)
        self._imply(Relation("<=", low, high) for low, high in product(lows, highs))
        low, high = maximum(lows) if lows else None, minimum(highs) if highs else None
        value = maps.scalar_range(self.fresh, low, high)
        if not declared.kind.whole:
            return value
        return floor(value) if low is None else maximum(floor(value), -floor(-low))

    def _matrix(self, variable: Expr, solved: dict[Relation, Constraint]) -> Expr:
        bounds = {h: d for h, d in solved.items() if isinstance(d, Limit)}
        for hypothesis, wanted in solved.items():
            if isinstance(wanted, Ball) and (not bounds or not is_zero(wanted.centre)):
                self.met.add(hypothesis)
                self.unsure.append(variable)
                return maps.ball(self.fresh, variable, wanted)
            if isinstance(wanted, Ball) and wanted.norm is ops.NORM:
                radius = wanted.radius * Expr(ops.EYE, shape=variable.shape)
                return self._interval(
                    variable,
                    [*bounds.values(), Limit(-radius, True), Limit(radius, False)],
                    [*bounds, hypothesis],
                )
        return self._interval(variable, list(bounds.values()), list(bounds))

    def _interval(self, variable: Expr, bounds: list[Limit], hypotheses: list[Relation]) -> Expr:
        """Between one lower and one upper bound: a bound that varies, if there is one."""
        self.met.update(hypotheses)
        bounds = sorted(bounds, key=lambda bound: not variables([bound.limit]))
        lows = [bound.limit for bound in bounds if bound.lower]
        highs = [bound.limit for bound in bounds if not bound.lower]
        if variable.data.kind.semidefinite and not any(sign(low) > 0 for low in lows):
            lows.append(zero(variable.shape))
        self._imply(Relation("loewner", low, high) for low, high in product(lows, highs))
        value = maps.loewner_range(
            self.fresh, variable, next(iter(lows), None), next(iter(highs), None)
        )
        for low in lows[1:]:
            value = maps.lifted(value, low)
        if bounds:
            self.unsure.append(variable)
        return value

    def _imply(self, consequences: Iterable[Relation]) -> None:
        """Ask the remaining variables to leave room between two bounds."""
        for consequence in islice(consequences, self._implications):
            self._implications -= 1
            if not (is_zero(consequence.lhs) and sign(consequence.rhs) > 0):
                self._add(consequence)


def _is_partial(
    variable: Expr, solved: dict[Relation, Constraint], affected: list[Relation]
) -> bool:
    """Whether solving for a variable may lose a component, or undo another of its hypotheses."""
    for hypothesis, wanted in solved.items():
        if isinstance(wanted, Linear):
            coupled = wanted.residual.shape and variables([wanted.residual]) != [variable]
            if coupled or domain(variable) or any(h.kind != "=" for h in affected):
                return True
        elif isinstance(wanted, Scaling) and wanted.equal:
            # Where both terms vanish, the equation holds at every scale.
            fixed = any(not variables([side]) and not is_zero(side) for side in sides([hypothesis]))
            if not fixed or sum(h.kind == "=" for h in solved) > 1:
                return True
    return False

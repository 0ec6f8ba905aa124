"""Solving hypotheses for one variable after another.

Each step chooses a variable and solves for it every open hypothesis that mentions it. Two bounds on
it leave a condition on the variables that remain, as in Fourier-Motzkin elimination.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain, product

from ... import operations as ops
from ...expr.graph import Rewriter, remembered, sides, sign, variables, varies, walk
from ...expr.leaves import Kind
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...expr.sizes import Dims
from ...operations.piecewise import floor, maximum, minimum
from ...variables import kinds
from ...variables.kinds import domain
from . import linear, maps
from .agenda import Agenda
from .analysis import is_zero, split
from .constraints import (
    Ball,
    Constraint,
    Definition,
    Entries,
    Frame,
    Limit,
    Linear,
    Scaling,
    solved_for,
)

# Each elimination can square the number of conditions, and one that is left out is still tested.
_MOST_IMPLIED = 60
# A hypothesis on more variables than this is solved only for a few of its first and last.
_WIDE, _ENDS = 64, 3
# Once so many operations have been read, in all attempts to solve, deep hypotheses are only tested.
_MOST_READ, _DEEP = 400_000, 30

_depth: Callable[[Expr], int] = remembered(lambda node, *args: 1 + max(args, default=0))


class Elimination:
    """Adds to `definitions` one for each free variable, in coordinates and other variables.

    If `cautious`, it leaves alone the equations for which it has no general solution.
    """

    def __init__(
        self, definitions: dict[Expr, Expr], hypotheses: list[Relation], dims: Dims, cautious: bool
    ) -> None:
        self.fresh = maps.Coordinates()
        self.met: set[Relation] = set()
        self.unsure: set[Expr] = set()
        """Variables whose definition may leave their declared domain."""
        self.partial = False
        """Whether an equation was solved in a way that may miss much of its set."""
        self._cautious, self._implications, self._read = cautious, _MOST_IMPLIED, 0
        # A constraint's degree depends on the sizes where a determinant or an exponent does.
        self.sized = any(
            node.op is ops.DET or (node.op is ops.POW and node.data.terms)
            for node in walk(sides(hypotheses))
        )
        self._definitions = definitions
        self._fixed = dict(definitions)
        self._dims = dims
        self._agenda = Agenda()
        for hypothesis in hypotheses:
            self._add(hypothesis)

    def unknowns(self) -> list[Expr]:
        """The variables that an equation can be solved for, where none is plainly best."""
        choices = [
            list(solutions)
            for hypothesis, solutions in self._agenda.solutions.items()
            if hypothesis.kind == "="
            and not any(isinstance(d, Definition) for d in solutions.values())
        ]
        return list(dict.fromkeys(v for choice in choices if len(choice) > 1 for v in choice))

    def run(self, free: list[Expr], first: Expr | None) -> None:
        """Define the `free` variables, beginning with `first` if it is one of them."""
        opening = [variable for variable in free if variable == first]
        for variable in chain(opening, self._agenda.turns([v for v in free if v != first])):
            affected = self._agenda.close(variable)
            solved = _compatible(variable, affected)
            self.partial |= _is_partial(variable, solved, affected)
            self._definitions[variable] = self._construct(variable, solved)

    def _add(self, hypothesis: Relation) -> None:
        """Note the variables that a hypothesis involves, and those it can be solved for."""
        if self._read > _MOST_READ and max(map(_depth, sides([hypothesis]))) > _DEEP:
            return
        nodes = list(walk(sides([hypothesis])))
        direct = [node for node in nodes if node.op is ops.VARIABLE]
        hidden: set[Expr] = set()
        pending = [variable for variable in direct if variable in self._fixed]
        while pending:
            inner = set(variables([self._fixed[pending.pop()]])) - hidden
            hidden |= inner
            pending += inner & self._fixed.keys()
        free = [v for v in direct if v not in self._fixed and v not in hidden]
        if len(free) > _WIDE:
            self._implications -= len(free) // _WIDE
            free = free[:_ENDS] + free[-_ENDS:]
        self._read += len(nodes) * (1 + len(free))
        found = {v: self._usable(v, solved_for(hypothesis, v, self._dims)) for v in free}
        solutions = {variable: wanted for variable, wanted in found.items() if wanted}
        self._agenda.open(hypothesis, {*direct, *hidden}, solutions)

    def _usable(self, variable: Expr, wanted: Constraint | None) -> Constraint | None:
        """A large linear equation is solved in closed form, or else left to projection."""
        if isinstance(wanted, Entries):
            return Entries(wanted.bounds, self._usable(variable, wanted.otherwise))
        equation = isinstance(wanted, Linear) or (isinstance(wanted, Scaling) and wanted.equal)
        if self._cautious and equation:
            return None
        if isinstance(wanted, Linear) and linear.is_large(wanted.residual, variable, self._dims):
            self.sized = True
            step = linear.correction(wanted.residual, variable)
            return None if step is None else Linear(wanted.residual, step)
        return wanted

    def _construct(self, variable: Expr, solved: dict[Relation, Constraint]) -> Expr:
        # Equations first: a set of measure zero cannot be met by luck.
        for hypothesis, wanted in solved.items():
            if (value := self._solution(variable, wanted)) is not None:
                self.met.add(hypothesis)
                self.unsure.add(variable)
                return value
        kind: Kind = variable.data.kind
        if kind.parametrisation:
            return kind.parametrisation(self.fresh.new, variable)
        if boxed := {h: wanted for h, wanted in solved.items() if isinstance(wanted, Entries)}:
            base = self._entries(variable, boxed)
        elif kind.rank:
            base = kinds.low_rank(self.fresh.new, variable, kind.rank.at(self._dims))
        elif variable.shape or kind.complex:
            base = self._matrix(variable, solved)
        else:
            base = self._scalar(variable, solved)
        value = self._on_linear(variable, base, solved)
        # Once an equation has fixed the scale, descent has to mind the inequalities itself.
        fixed = any(self._fixes_scale(variable, wanted) for wanted in solved.values())
        for hypothesis, wanted in solved.items():
            if isinstance(wanted, Scaling) and (wanted.equal or not fixed):
                value = maps.scaled(value, variable, wanted)
                self.met.add(hypothesis)
        if value is not base:
            self.unsure.add(variable)
        return value

    def _fixes_scale(self, variable: Expr, wanted: Constraint) -> bool:
        if isinstance(wanted, Linear):
            return not (parts := split(wanted.residual, variable)) or not is_zero(parts[1])
        return isinstance(wanted, Scaling) and wanted.equal

    def _on_linear(self, variable: Expr, value: Expr, solved: dict[Relation, Constraint]) -> Expr:
        """The value, moved onto one large linear equation or else onto all the small ones."""
        equations = {h: wanted for h, wanted in solved.items() if isinstance(wanted, Linear)}
        for hypothesis, wanted in equations.items():
            if wanted.correction is not None:
                self.met.add(hypothesis)
                return value - Rewriter({variable: value})(wanted.correction)
        if not equations:
            return value
        self.met.update(equations)
        self.sized = True
        residuals = [wanted.residual for wanted in equations.values()]
        return linear.projected(value, variable, residuals, self._dims)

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
            self.unsure.add(variable)
        self._imply(Relation("<=", low, high) for low, high in product(lows, highs))
        low, high = maximum(lows) if lows else None, minimum(highs) if highs else None
        value = maps.scalar_range(self.fresh, low, high)
        if not declared.kind.whole:
            return value
        return floor(value) if low is None else maximum(floor(value), -floor(-low))

    def _entries(self, variable: Expr, boxed: dict[Relation, Entries]) -> Expr:
        self.met.update(boxed)
        bounds = [bound for wanted in boxed.values() for bound in wanted.bounds]
        if not (kind := variable.data.kind).semidefinite:
            return maps.entry_ranges(self.fresh, variable, bounds)
        rank = (kind.rank or variable.sides[0]).at(self._dims)
        return maps.fixed_diagonal(self.fresh, variable, bounds, max(rank, 1))

    def _matrix(self, variable: Expr, solved: dict[Relation, Constraint]) -> Expr:
        bounds = {h: d for h, d in solved.items() if isinstance(d, Limit)}
        for hypothesis, wanted in solved.items():
            if isinstance(wanted, Ball) and (not bounds or not is_zero(wanted.centre)):
                self.met.add(hypothesis)
                self.unsure.add(variable)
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
        bounds = sorted(bounds, key=lambda bound: not varies(bound.limit))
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
            self.unsure.add(variable)
        return value

    def _imply(self, consequences: Iterable[Relation]) -> None:
        """Ask the remaining variables to leave room between two bounds."""
        for consequence in consequences:
            if self._implications <= 0:
                return
            self._implications -= 1
            if not (is_zero(consequence.lhs) and sign(consequence.rhs) > 0):
                self._add(consequence)


def _compatible(
    variable: Expr, affected: dict[Relation, Constraint | None]
) -> dict[Relation, Constraint]:
    """The constraints to meet. Those on entries go with no others, unless scaling keeps them."""
    solved = {hypothesis: wanted for hypothesis, wanted in affected.items() if wanted}
    boxed = {h: wanted for h, wanted in solved.items() if isinstance(wanted, Entries)}
    rest = {h: _as_scaling(variable, wanted) for h, wanted in solved.items() if h not in boxed}
    ends = (end for wanted in boxed.values() for _, *both in wanted.bounds for end in both)
    conical = all(end is None or is_zero(end) for end in ends)
    if boxed and all(conical and isinstance(wanted, Scaling) for wanted in rest.values()):
        return boxed | rest
    others = {h: boxed[h].otherwise if h in boxed else wanted for h, wanted in solved.items()}
    return {hypothesis: wanted for hypothesis, wanted in others.items() if wanted}


def _as_scaling(variable: Expr, wanted: Constraint) -> Constraint:
    """A ball around zero as a matter of scale, and any other constraint as it is."""
    if isinstance(wanted, Ball) and is_zero(wanted.centre) and not wanted.surface:
        return Scaling(Expr(wanted.norm, (variable,)) / wanted.radius, Fraction(-1))
    return wanted


def _is_partial(
    variable: Expr, solved: dict[Relation, Constraint], affected: Iterable[Relation]
) -> bool:
    """Whether solving for a variable may lose a component, or undo another of its hypotheses."""
    for hypothesis, wanted in solved.items():
        if isinstance(wanted, Linear):
            coupled = wanted.residual.shape and variables([wanted.residual]) != [variable]
            if coupled or domain(variable) or any(h.kind != "=" for h in affected):
                return True
        elif isinstance(wanted, Scaling) and wanted.equal:
            # Where both terms vanish, the equation holds at every scale.
            fixed = any(not varies(side) and not is_zero(side) for side in sides([hypothesis]))
            if not fixed or sum(h.kind == "=" for h in solved) > 1:
                return True
    return False

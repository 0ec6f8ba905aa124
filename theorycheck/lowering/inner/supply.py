"""The new variables of a claim that has lost its binders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import count

from ... import operations as ops
from ...errors import InputError
from ...expr.graph import declared
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr
from ...expr.sizes import Shape
from ...operations.gathering import extent
from ...operations.quantifiers import Opened, opened
from ...variables import kinds
from .polynomials import check_size


class Supply:
    """Makes variables whose names are not those of a claim's `free` ones, nor of one another."""

    def __init__(self, free: Sequence[Expr], statements: Sequence[Expr]) -> None:
        self.variables: dict[str, Expr] = {}
        """Those that it has made, by name."""
        self.obligations: dict[Expr, Expr] = {}
        """A variable for each extreme or "for all" that is left to be settled at a witness.

        The extreme must be at least its variable. The "for all" must hold, unless that is negative.
        """
        self._taken = {variable.data.name for variable in free}
        self._reserved = self._taken | {variable.data.name for variable in declared(statements)}

    def shared(self, settle: Callable[[Expr], Expr], parts: Iterable[Expr]) -> list[Expr]:
        """Settle statements of which only one is needed, and which can so share their points."""
        before, after, settled = self._taken, set(self._taken), []
        for part in parts:
            self._taken = set(before)
            settled.append(settle(part))
            after |= self._taken
        self._taken = after
        return settled

    def point(self, binder: Expr) -> Opened:
        """A binder's parts, at new variables."""
        problem = opened(binder, self._taken)
        if any(self.variables.get(x.data.name, x) != x for x in problem.variables):
            problem = opened(binder, [*self._taken, *self.variables])
        check_inhabited(problem.variables)
        self.variables |= {x.data.name: x for x in problem.variables}
        self._taken |= {x.data.name for x in problem.variables}
        return problem

    def multiplier(self, kind: Kind, shape: Shape, stem: str = "multiplier") -> Expr:
        """A new variable. A semidefinite scalar is one that is not negative."""
        names = (f"{stem}_{i}" for i in count(1))
        name = next(n for n in names if n not in self._reserved and n not in self.variables)
        low = Fraction(0) if kind.semidefinite and shape is None else None
        data = Variable(name, kind if low is None else kinds.SCALAR, low)
        self.variables[name] = Expr(ops.VARIABLE, (), shape, data)
        self._taken.add(name)
        return self.variables[name]

    def bound(self, binder: Expr) -> Expr:
        """The variable of an obligation."""
        check_size(binder.args[2:])
        if binder not in self.obligations:
            self.obligations[binder] = self.multiplier(kinds.SCALAR, None, "bound")
        return self.obligations[binder]


def check_inhabited(over: Iterable[Expr]) -> None:
    """Raise `InputError` if an index has left a declaration with no members."""
    for x in over:
        if x.data.kind.orthonormal and extent(x)[0] < extent(x)[1]:
            raise InputError(
                f"No {extent(x)[0]}×{extent(x)[1]} matrix {x!r} has orthonormal columns. Shorten "
                "the range of the index in its size."
            )

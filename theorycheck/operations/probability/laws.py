"""The variables that stand for a law of finite support: its atoms and their weights."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

from ...expr.leaves import SCALAR, Fresh, Kind, Random, Variable
from ...expr.nodes import Expr
from ...expr.sizes import Dim
from ...expr.unrolling import Unroller
from ..leaves import VARIABLE
from ..piecewise import maximum, minimum

ATOMS = Dim("atoms", 2, 6)
"""How many each law has. They need not differ."""
IID = Dim("iid", 0, 1)
"""At 1, the members of a family share one law. That reaches far larger families."""
# Beyond these odds, the probabilities of a few draws together underflow.
_MOST = 10**20


def _positive(fresh: Fresh, weight: Expr) -> Expr:
    """Even odds at 0, where the search often is, and a rare atom at either extreme."""
    g = fresh(SCALAR, None)
    return (1 + minimum(maximum(g, 0), _MOST)) / (1 + minimum(maximum(-g, 0), _MOST))


# No weight is zero, so what holds almost surely holds at every atom.
WEIGHT = Kind("weight", conditions=lambda weight: [weight > 0], parametrisation=_positive)


@dataclass(frozen=True)
class FiniteLaw:
    """The joint law of the variables `names`, or of one member of each of those families."""

    names: tuple[str, ...]
    member: tuple[str, ...]
    size: int

    @property
    def weights(self) -> list[Expr]:
        """Positive numbers, to which the probabilities of the atoms are proportional."""
        stem = f"weight({', '.join(_subscripted(name, self.member) for name in self.names)})"
        return [VARIABLE(data=Variable(f"{stem}@{j}", WEIGHT)) for j in range(self.size)]

    @property
    def probabilities(self) -> list[Expr]:
        """That of each atom."""
        total = reduce(add, weights := self.weights)
        return [weight / total for weight in weights]


def law_of(variable: Expr, position: Sequence[int], at: Unroller) -> FiniteLaw:
    """The law of a random variable, or of one member of a family of them."""
    member = _places(variable.data, position, at, ("independent",))
    return FiniteLaw(variable.data.drawn_with, member, ATOMS.at(at.dims))


def atom(variable: Expr, position: Sequence[int], number: int, at: Unroller) -> Expr:
    """Its value at one atom of that law, as a variable of its own."""
    declared = at.fixed(variable.data)
    places = _places(variable.data, position, at, ("independent", "joint"))
    name = f"{_subscripted(declared.name, places)}@{number}"
    plain = Variable(name, declared.kind, declared.low, declared.high)
    return Expr(VARIABLE, (), at.fixed(variable.shape), plain)


def _places(
    declared: Random, position: Sequence[int], at: Unroller, roles: Sequence[str]
) -> tuple[str, ...]:
    return tuple(
        ":" if role == "independent" and IID.at(at.dims) else str(place)
        for role, place in zip(declared.roles, position, strict=True)
        if role in roles
    )


def _subscripted(name: str, places: Sequence[str]) -> str:
    return f"{name}[{','.join(places)}]" if places else name

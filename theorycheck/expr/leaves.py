"""The data that the leaves of an expression carry. Fingerprints digest the `repr` of each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Any, Protocol

from .nodes import Expr, Relation
from .sizes import Shape, Size


class Fresh(Protocol):
    """Makes a new coordinate. A `bounded` one needs no large values."""

    def __call__(self, kind: Kind, shape: Shape, *, bounded: bool = False) -> Expr: ...


@dataclass(frozen=True, eq=False, repr=False)
class Kind:
    """A set that variables range over. The flags say what all of its members are."""

    name: str
    _: KW_ONLY
    phrase: str = ""
    """What a declaration says of a member, after its space."""
    conditions: Callable[[Expr], list[Relation]] = lambda variable: []
    """What a member must meet, beyond being symmetric or diagonal."""
    parametrisation: Callable[[Fresh, Expr], Expr] | None = None
    """A map from free coordinates onto the set, if the search cannot solve its conditions."""
    whole: bool = False
    symmetric: bool = False
    """For a complex kind, Hermitian."""
    diagonal: bool = False
    semidefinite: bool = False
    orthonormal: bool = False
    stochastic: bool = False
    complex: bool = False
    rank: Size | None = None
    """A bound on the rank."""
    counts: tuple[Size, ...] = ()
    """For a family, how many members it has along each of its subscripts."""

    def __post_init__(self) -> None:
        _KINDS.setdefault(self.name, self)

    @property
    def _identity(self) -> tuple[str, bool, Size | None, tuple[Size, ...]]:
        return self.name, self.complex, self.rank, self.counts

    def __reduce__(self) -> tuple[Any, ...]:
        return _variant, self._identity

    def __repr__(self) -> str:
        return repr(self._identity if self.complex or self.rank or self.counts else self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kind) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


_KINDS: dict[str, Kind] = {}
SCALAR = Kind("scalar")


def _variant(name: str, complex: bool, rank: Size | None, counts: tuple[Size, ...]) -> Kind:
    from .. import _public  # noqa: F401  (defines every kind, in a fresh process too)

    return replace(_KINDS[name], complex=complex, rank=rank, counts=counts)


@dataclass(frozen=True)
class Variable:
    """An unknown. `low` and `high` bound a scalar or an integer; None is no bound."""

    name: str
    kind: Kind
    low: Fraction | None = None
    high: Fraction | None = None


@dataclass(frozen=True)
class Random(Variable):
    """An unknown law on the set that a `Variable` would range over."""

    drawn_with: tuple[str, ...] = ()
    """The names of the variables that have one joint law, its own among them."""
    inner_roles: tuple[str, ...] = ()
    call: object = field(default=None, repr=False, compare=False)
    """Stands for the call that declared it, as two that are written alike are not the same."""

    @property
    def roles(self) -> tuple[str, ...]:
        """For each subscript, whether members are "joint", "independent", or each a "copy"."""
        return ("independent",) * (len(self.kind.counts) - len(self.inner_roles)) + self.inner_roles


@dataclass(frozen=True)
class Bound(Variable):
    """A variable that a quantifier or an extreme runs over. It is no unknown of the claim."""


@dataclass(frozen=True)
class Constant:
    """A printed number that an audit can override by name."""

    name: str
    value: Fraction
    inline: bool = False


@dataclass(frozen=True)
class Notation:
    """How a `NAMED` node is shown. `#1`, `#2`, ... stand for its arguments after the first."""

    text: str
    tex: str

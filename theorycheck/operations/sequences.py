"""Families of variables, and sequences that a recurrence defines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

from ..errors import InputError
from ..expr.graph import walk
from ..expr.indices import free_indices
from ..expr.nodes import Expr, Operand
from ..expr.notation import Formula, name_formula, position_formula, subscripted
from ..expr.operands import alike, as_expr, as_whole
from ..expr.operation import Operation, common_sign, like_first
from ..expr.sizes import ONE, Index, Size, describe_shape
from ..expr.symbols import checked_name
from ..expr.unrolling import Unroller
from .entries import place
from .leaves import SIZE, VARIABLE, eye, member_image

# Only for the limit on exponents, so that a step may use A ** (2 * t).
_MOST_STEPS = 250


def member(family: Expr, position: Sequence[int], at: Unroller) -> Expr:
    """One member of a family as a variable of its own, at fixed sizes."""
    name = f"{family.data.name}[{','.join(map(str, position))}]"
    return Expr(VARIABLE, (), at.fixed(family.shape), replace(at.fixed(family.data), name=name))


def _member_needs(node: Expr) -> list[Size]:
    counts = node.args[0].data.kind.counts
    return [n for i, count in zip(node.data, counts, strict=True) for n in (i, count - ONE - i)]


# Its argument is a variable whose kind has counts, and its data is a position for each.
MEMBER = Operation(
    "MEMBER",
    shape=like_first,
    needs=_member_needs,
    notation=lambda node, name: subscripted(name, *map(position_formula, node.data)),
    unroll=lambda at, node: member(node.args[0], [i.at(at.dims) for i in node.data], at),
    sign=common_sign,
    symmetry=lambda at, node, image: member_image(at, node.args[0], node.data),
)


@dataclass(frozen=True)
class Family:
    """Variables that are declared alike. `x[t]` is one of them, with any index or whole number."""

    variable: Expr
    chosen: tuple[Size, ...] = ()

    def __getitem__(self, position: int | Expr | tuple[int | Expr, ...]) -> Any:
        counts = self.variable.data.kind.counts[len(self.chosen) :]
        positions = position if isinstance(position, tuple) else (position,)
        if len(positions) > len(counts):
            raise InputError(
                f"The family {self.variable!r} takes {len(counts)} more subscripts. For an entry "
                "of a member, write x[t][i]."
            )
        chosen = (*self.chosen, *map(place, positions, counts))
        if len(positions) < len(counts):
            return Family(self.variable, chosen)
        return MEMBER(self.variable, data=chosen)

    __iter__ = None

    def __repr__(self) -> str:
        return f"the whole family {self.variable!r} (take a member, as in {self.variable!r}[t])"


def family(variable: Expr | Family, count: int | Expr) -> Family:
    """`count` variables, each declared as `variable` is. A family of them takes two subscripts."""
    first = variable.variable if isinstance(variable, Family) and not variable.chosen else variable
    if getattr(first, "op", None) is not VARIABLE or not isinstance(first, Expr):
        raise InputError(
            f"tc.family takes a variable, but got {variable!r:.60}. For a sequence of expressions, "
            "write one expression in a tc.index."
        )
    kind = replace(first.data.kind, counts=(as_whole(count, "a count"), *first.data.kind.counts))
    return Family(replace(first, data=replace(first.data, kind=kind)))


# A recurrence's state at the step that is being taken. Its data is its name and the step's index.
STATE = Operation(
    "STATE",
    notation=lambda node: subscripted(name_formula(node.data[0]), position_formula(node.data[1])),
    real=lambda node: False,
    deferred=True,
)


def _parts(node: Expr) -> tuple[Sequence[Any], ...]:
    """The states, their first values and their next ones."""
    count = len(node.args) // 3
    return tuple(node.args[start : start + count] for start in (0, count, 2 * count))


def _step_index(node: Expr) -> list[Index]:
    return [node.args[0].data[1].terms[0][0]]


def _iterate_notation(node: Expr, *formulas: Formula) -> Formula:
    states, count = _parts(node)[0], len(formulas) // 3
    names = [name_formula(state.data[0]) for state in states]
    defines = {}
    for name, first, following in zip(names, formulas[count:], formulas[2 * count :], strict=False):
        start, later = (
            subscripted(name, position_formula(at)) for at in (Size(), states[0].data[1] + ONE)
        )
        defines[rf"{start.tex} = {first.tex}, \quad {later.tex} = {following.tex}"] = name.tex
    which, position = node.data
    return replace(subscripted(names[which], position_formula(position)), defines=defines)


def _iterate_unrolled(at: Unroller, node: Expr) -> Expr:
    (states, firsts, nexts), (which, position) = _parts(node), node.data
    (index,) = _step_index(node)
    scope = at.scope_of(frozenset().union(*map(free_indices, node.args)) - {index})
    steps = scope.shared.setdefault(node.args, [list(map(scope, firsts))])
    while len(steps) <= position.at(at.dims):
        known = dict(zip(states, steps[-1], strict=True))
        steps.append(list(map(scope.binding(index, len(steps) - 1, known), nexts)))
    value: Expr = steps[position.at(at.dims)][which]
    return value


# Its arguments are as `_parts` gives them. Its data says which state it is, and at which step.
ITERATE = Operation(
    "ITERATE",
    shape=lambda data, *args: args[data[0]].shape,
    needs=lambda node: [node.data[1]],
    notation=_iterate_notation,
    unroll=_iterate_unrolled,
    binds=_step_index,
    real=lambda node: (
        not any(part.complex and not part.args and part.op is not STATE for part in walk(node.args))
    ),
)


@dataclass(frozen=True)
class Recurrence:
    """A sequence of values. `x[t]` is the one after t steps."""

    definition: tuple[Expr, ...]
    which: int

    def __getitem__(self, position: int | Expr) -> Expr:
        return ITERATE(*self.definition, data=(self.which, as_whole(position, "a step")))

    __iter__ = None

    def __repr__(self) -> str:
        name = self.definition[self.which].data[0]
        return f"the whole sequence {name} (take one value, as in {name}[t])"


@overload
def recurrence(name: str, first: Operand, step: Callable[..., Any]) -> Recurrence: ...
@overload
def recurrence(
    name: tuple[str, ...], first: Sequence[Operand], step: Callable[..., Any]
) -> tuple[Recurrence, ...]: ...
def recurrence(name: Any, first: Any, step: Callable[..., Any]) -> Any:
    """The sequence with `x[0] = first` and `x[t + 1] = step(t, x[t])`.

    With several names, `first` has a value for each, and `step(t, x, y)` gives the next ones.
    """
    if isinstance(name, str):
        return recurrence((name,), (first,), lambda *args: (step(*args),))[0]
    firsts = _one_for_each(name, first, "first values")
    # Its name is no user's, so that an index called t may be the position or be in the step.
    t = Size.of(Index("τ", 0, _MOST_STEPS - 1, Size(), Size(_MOST_STEPS)))
    states = [
        Expr(STATE, shape=value.shape, data=(checked_name(each), t))
        for each, value in zip(name, firsts, strict=True)
    ]
    nexts = _one_for_each(name, step(SIZE(data=t), *states), "next values")
    for position, (state, value) in enumerate(zip(states, nexts, strict=True)):
        if state.sides != value.sides:
            raise InputError(
                f"The recurrence {state.data[0]} starts as {describe_shape(state.shape)}, but its "
                f"step gives {describe_shape(value.shape)}."
            )
        nexts[position] = (
            value * eye(1) if state.shape and not value.shape else alike(state, value, "")[1]
        )
    return tuple(Recurrence((*states, *firsts, *nexts), which) for which in range(len(states)))


def _one_for_each(names: Sequence[str], values: object, role: str) -> list[Expr]:
    if not isinstance(values, Sequence) or len(values) != len(names):
        raise InputError(f"The recurrence of {', '.join(names)} needs {len(names)} {role}.")
    return list(map(as_expr, values))

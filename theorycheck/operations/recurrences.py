"""Sequences that a recurrence defines."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from inspect import signature
from typing import Any, NamedTuple, overload

from ..errors import InputError
from ..expr.graph import Rewriter, walk
from ..expr.habits import Whole
from ..expr.indices import OUTCOME, free_indices
from ..expr.nodes import Expr, Operand
from ..expr.notation import Formula, marked, name_formula, position_formula, subscripted
from ..expr.operands import alike, as_expr, as_whole
from ..expr.operation import Operation, like_first
from ..expr.sizes import ONE, Index, Size, describe_shape
from ..expr.symbols import checked_name, symbol
from ..expr.unrolling import Unroller
from .leaves import SIZE, eye

# Only for the limit on exponents, so that a step may use A ** (2 * t).
_MOST_STEPS = 250


def _sequence_notation(node: Expr) -> Formula:
    name, indices = name_formula(node.data[0]), ",".join(map(symbol, node.data[1]))
    return marked(name, "", f"({indices})") if indices else name


# What a recurrence defines. Its data is its name, the names of the indices that it depends on, and
# a digest that tells it from another of that name.
SEQUENCE = Operation(
    "SEQUENCE", notation=_sequence_notation, real=lambda node: False, deferred=True
)

# A sequence at the step that is being taken. Its data is the step's index.
STATE = Operation(
    "STATE",
    shape=like_first,
    notation=lambda node, name: subscripted(name, position_formula(node.data)),
)


class Definition(NamedTuple):
    """What an iterate's recurrence is. `nexts` are written in `index` and `states`."""

    index: Index  # type: ignore[assignment]
    states: list[Expr]
    firsts: Sequence[Expr]
    nexts: Sequence[Expr]

    @classmethod
    def of(cls, iterate: Expr) -> Definition:
        (index,), (sequences, firsts, nexts) = _own_index(iterate), _parts(iterate.args)
        return cls(index, [STATE(each, data=Size.of(index)) for each in sequences], firsts, nexts)


def _parts(items: Sequence[Any]) -> tuple[Sequence[Any], ...]:
    """The sequences, their first values and their next ones."""
    count = len(items) // 3
    return tuple(items[start : start + count] for start in (0, count, 2 * count))


@cache
def _step_index(name: str) -> Index:
    """Each recurrence has its own, so that a step can use another's values. No user has it."""
    return Index(f"step of {name}", 0, _MOST_STEPS - 1, Size(), Size(_MOST_STEPS))


def _own_index(node: Expr) -> list[Index]:
    return [_step_index(node.args[0].data[0])]


def _iterate_notation(node: Expr, *formulas: Formula) -> Formula:
    (which, position), (index,), defines = node.data, _own_index(node), {}
    for name, first, following in zip(*_parts(formulas), strict=True):
        start, later = (
            subscripted(name, position_formula(at)) for at in (Size(), Size.of(index) + ONE)
        )
        defines[rf"{start.tex} = {first.tex}, \quad {later.tex} = {following.tex}"] = name.tex
    return replace(subscripted(formulas[which], position_formula(position)), defines=defines)


def _iterate_unrolled(at: Unroller, node: Expr) -> Expr:
    which, position = int(node.data[0]), int(node.data[1].at(at.dims))
    scope = at.scope_of(frozenset().union(*map(free_indices, node.args)) - {*_own_index(node)})
    steps: list[list[Expr]] = scope.shared.setdefault(node.args, [])
    if len(steps) <= position:
        index, states, firsts, nexts = Definition.of(node)
        steps += [] if steps else [list(map(scope, firsts))]
        while len(steps) <= position:
            known = dict(zip(states, steps[-1], strict=True))
            steps.append(list(map(scope.binding(index, len(steps) - 1, known), nexts)))
    return steps[position][which]


def _is_real(node: Expr) -> bool:
    """Whether nothing complex enters it. The state of a recurrence around it may be complex."""
    outer = frozenset().union(*map(free_indices, node.args)) - {*_own_index(node)}
    return not any(
        part.data.terms[0][0] in outer
        if part.op is STATE
        else part.complex and not part.args and part.op is not SEQUENCE
        for part in walk(node.args)
    )


# Its arguments are as `_parts` gives them. Its data says which state it is, and at which step.
ITERATE = Operation(
    "ITERATE",
    shape=lambda data, *args: args[data[0]].shape,
    needs=lambda node: [node.data[1]],
    notation=_iterate_notation,
    unroll=_iterate_unrolled,
    binds=_own_index,
    real=_is_real,
)


@dataclass(frozen=True, repr=False)
class Recurrence(Whole):
    """A sequence of values. `x[t]` is the one after t steps."""

    definition: tuple[Expr, ...]
    which: int

    @property
    def name(self) -> str:
        return str(self.definition[self.which].data[0])

    def __getitem__(self, position: int | Expr) -> Expr:
        if (steps := as_whole(position, "a number of steps")).largest < 0:
            raise InputError(f"A recurrence has no last value. After T steps it is {self.name}[T].")
        return ITERATE(*self.definition, data=(self.which, steps))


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
    single = isinstance(name, str)
    names = list(map(checked_name, [name] if single else name))
    if len(set(names)) < len(names):
        raise InputError(f"Two sequences in the recurrence of {name} have one name. Rename one.")
    firsts = _one_for_each(names, [first] if single else first, "first values")
    index = _step_index(names[0])
    drafts = [
        Expr(SEQUENCE, shape=value.shape, data=(each, (), ""))
        for each, value in zip(names, firsts, strict=True)
    ]
    stepped = _stepped(step, index, drafts)
    values = _one_for_each(names, [stepped] if single else stepped, "next values")
    nexts = list(map(_shaped_like, drafts, values))
    if any(index in node.op.binds(node) for node in walk(nexts)):
        raise InputError(f"The step of {names[0]} uses another recurrence so named. Rename one.")
    outer = sorted(
        {i.name for part in firsts + nexts for i in free_indices(part) - {index, OUTCOME}}
    )
    digest = hashlib.sha256(b"".join(part.key for part in drafts + firsts + nexts)).hexdigest()
    final = Rewriter({d: replace(d, data=(d.data[0], tuple(outer), digest)) for d in drafts})
    definition = (*map(final, drafts), *firsts, *map(final, nexts))
    sequences = tuple(Recurrence(definition, which) for which in range(len(names)))
    return sequences[0] if single else sequences


def _stepped(step: Callable[..., Any], index: Index, sequences: list[Expr]) -> Any:
    t, names = Size.of(index), ", ".join(sequence.data[0] for sequence in sequences)
    try:
        signature(step).bind(t, *sequences)
    except TypeError:
        raise InputError(
            f"The step of a recurrence is a function of its number and the present values. "
            f"Write `lambda t, {names}: ...`."
        ) from None
    return step(SIZE(data=t), *(STATE(sequence, data=t) for sequence in sequences))


def _shaped_like(sequence: Expr, value: Expr) -> Expr:
    if sequence.sides != value.sides:
        raise InputError(
            f"The recurrence {sequence!r} starts as {describe_shape(sequence.shape)}, but its step "
            f"gives {describe_shape(value.shape)}. Give both one shape; a zero is tc.zeros(n, k)."
        )
    return value * eye(1) if sequence.shape and not value.shape else alike(sequence, value, "")[1]


def _one_for_each(names: Sequence[str], values: object, role: str) -> list[Expr]:
    if not isinstance(values, Sequence) or len(values) != len(names):
        raise InputError(
            f"The recurrence of {', '.join(names)} needs {len(names)} {role}. Give a tuple of them."
        )
    if any(isinstance(value, Sequence) for value in values):
        raise InputError(f"The recurrence has more {role} than names. Name each, as in ('x', 'y').")
    return list(map(as_expr, values))

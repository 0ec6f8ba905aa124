"""Walking and rewriting expressions. Nothing here recurses, so depth is no limit."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, MutableMapping
from fractions import Fraction
from operator import attrgetter, is_
from typing import Any, TypeVar

from .leaves import Bound, Notation, Variable
from .nodes import Expr, Relation
from .sizes import Dim, Dims, Index, Size

Value = TypeVar("Value")
Children = Callable[[Expr], tuple[Expr, ...]]

_MISSING = object()
arguments: Children = attrgetter("args")


def walk(
    roots: Iterable[Expr], known: Container[Expr] = (), children: Children = arguments
) -> Iterator[Expr]:
    """Each distinct sub-expression once, after its arguments, leaving out those in `known`."""
    seen = set()
    path, waiting = list[Expr](), [iter(roots)]
    while True:
        for node in waiting[-1]:
            if node.key not in seen and node not in known:
                seen.add(node.key)
                if args := children(node):
                    path.append(node)
                    waiting.append(iter(args))
                    break
                yield node
        else:
            if not path:
                return
            waiting.pop()
            yield path.pop()


def operands(node: Expr) -> tuple[Expr, ...]:
    """The arguments that a node's value depends on: not those that only its notation shows."""
    return node.args[:1] if isinstance(node.data, Notation) else node.args


def fold(
    root: Expr,
    rule: Callable[..., Value],
    known: MutableMapping[Expr, Value] | None = None,
    children: Children = operands,
) -> Value:
    """The value of `root`, by a `rule` of each node and its operands' values. `known` gains all."""
    values = {} if known is None else known
    found: Callable[[Expr, object], Any] = values.get
    value: Value = found(root, _MISSING)
    if value is not _MISSING:
        return value
    # A node in hand, the operands that it still waits for, and the values of the others.
    node, waiting, ready = root, iter(children(root)), list[Value]()
    stack = []
    while True:
        for arg in waiting:
            if (value := found(arg, _MISSING)) is _MISSING:
                stack.append((node, waiting, ready))
                node, waiting, ready = arg, iter(children(arg)), []
                break
            ready.append(value)
        else:
            values[node] = value = rule(node, *ready)
            if not stack:
                return value
            node, waiting, ready = stack.pop()
            ready.append(value)


def remembered(
    rule: Callable[..., Value], children: Children = operands
) -> Callable[[Expr], Value]:
    """The function that folds by `rule`, and keeps each value for as long as its node lives."""

    def folded(root: Expr) -> Value:
        stack = [root]
        while rule not in root.notes:
            if rule in (node := stack[-1]).notes:
                stack.pop()
            elif missing := [arg for arg in children(node) if rule not in arg.notes]:
                stack += missing
            else:
                node.notes[rule] = rule(node, *[arg.notes[rule] for arg in children(node)])
        value: Value = root.notes[rule]
        return value

    return folded


class Signs:
    """1 for what is evidently never negative, -1 for what is never positive, and otherwise 0.

    For a square matrix that is in the Loewner order, and for a column it is entry by entry.
    `assumed` says whether an expression is granted to be never negative.
    """

    def __init__(self, assumed: Callable[[Expr], bool] = lambda expr: False) -> None:
        self._assumed = assumed
        self._signs: dict[Expr, int] = {}

    def __call__(self, expr: Expr) -> int:
        return fold(expr, self._sign, self._signs)

    def _sign(self, node: Expr, *signs: int) -> int:
        return 1 if self._assumed(node) else int(node.op.sign(self, node, *signs))


sign: Callable[[Expr], int] = remembered(lambda node, *signs: int(node.op.sign(sign, node, *signs)))
"""The sign that an expression has by its form alone, as `Signs` gives it."""


def is_affine(expr: Expr, variable: Expr) -> bool:
    """Whether `expr` is linear in `variable`, apart from a constant term."""
    involved = {variable}
    for node in walk([expr]):
        used = [arg in involved for arg in node.args]
        if any(used):
            allowed = {
                "jointly": True,
                "separately": sum(used) == 1,
                "in the first": not any(used[1:]),
            }
            if not allowed.get(node.op.linear or ""):
                return False
            involved.add(node)
    return True


def degree(expr: Expr, variable: Expr, dims: Dims) -> Fraction | None:
    """The p for which scaling `variable` by t > 0 scales `expr` by t^p, if one is evident."""
    degrees: dict[Expr, Fraction | None] = {}
    for node in walk([expr]):
        args = [
            degrees[arg] for arg in node.args if (arg.op.name, node.op.name) != ("ZEROS", "BLOCK")
        ]
        known = [arg for arg in args if arg is not None]
        if node == variable or not args:
            degrees[node] = Fraction(node == variable)
        else:
            degrees[node] = _degree(node, known, dims) if len(known) == len(args) else None
    return degrees[expr]


def _degree(node: Expr, args: list[Fraction], dims: Dims) -> Fraction | None:
    declared = node.op.degree
    if not any(args):
        return Fraction(0)
    if callable(declared):
        powers = [p.at(dims) if isinstance(p, Size) else p for p in declared(node)]
        pairs = [(arg, power) for arg, power in zip(args, powers, strict=True) if arg]
        known = [arg * power for arg, power in pairs if power is not None]
        return sum(known, Fraction(0)) if len(known) == len(pairs) else None
    return args[0] if declared and len(set(args)) == 1 else None


def sides(relations: Iterable[Relation]) -> list[Expr]:
    """Both sides of each relation."""
    return [side for relation in relations for side in (relation.lhs, relation.rhs)]


def variables(roots: Iterable[Expr]) -> list[Expr]:
    """The free variables in order of first mention."""
    return [node for node in declared(roots) if not isinstance(node.data, Bound)]


varies: Callable[[Expr], bool] = remembered(
    lambda node, *args: (
        any(args) or (isinstance(node.data, Variable) and not isinstance(node.data, Bound))
    ),
    arguments,
)
"""Whether an expression has any free variable."""


def declared(roots: Iterable[Expr]) -> list[Expr]:
    """The variables, free or bound, in order of first mention."""
    return [node for node in walk(roots) if isinstance(node.data, Variable)]


def sizes_in(node: Expr) -> list[Size]:
    """The sizes in a node's own shape and data."""
    found, pending = [], [node.data]
    while pending:
        if (item := pending.pop()) is None:
            continue
        if isinstance(item, Size):
            found.append(item)
        elif isinstance(item, Variable):
            pending += [item.kind.rank, *item.kind.counts]
        elif isinstance(item, tuple):
            pending += item
    return [*found, *node.shape] if node.shape else found


def dimensions(roots: Iterable[Expr]) -> list[Dim]:
    """The dimensions in shapes, exponents, scalars and the ranges of indices, sorted by name."""
    sizes = {size for node in walk(roots) for size in sizes_in(node)}
    return sorted({dim for size in sizes for dim in size.names() if not isinstance(dim, Index)})


def rebuilt(node: Expr, *args: Expr) -> Expr:
    """The same operation on other arguments of the same shapes."""
    return node if all(map(is_, args, node.args)) else Expr(node.op, args, node.shape, node.data)


class Rewriter:
    """Rebuilds expressions from the leaves up, remembering what it has done.

    `replacements` are put in as they are; `rule` sees every other node, with new arguments.
    """

    def __init__(
        self,
        replacements: Mapping[Expr, Expr] | None = None,
        rule: Callable[[Expr], Expr] = lambda node: node,
    ) -> None:
        self._done = dict(replacements or {})
        self._rule = rule

    def __call__(self, root: Expr) -> Expr:
        return fold(root, self._rebuilt, self._done, arguments)

    def _rebuilt(self, node: Expr, *args: Expr) -> Expr:
        return self._rule(rebuilt(node, *args))

    def relation(self, relation: Relation) -> Relation:
        """The relation with both sides rewritten."""
        return Relation(relation.kind, self(relation.lhs), self(relation.rhs))


class Expander(Rewriter):
    """Writes each operation that has an expansion in those that have none. Sizes must be fixed."""

    def __init__(self, kept: Iterable[Expr] = ()) -> None:
        super().__init__(
            {node: node for node in kept},
            lambda node: self(node.op.expansion(node)) if node.op.expansion else node,
        )

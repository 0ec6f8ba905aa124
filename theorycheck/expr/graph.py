"""Walking and rewriting expressions. Nothing here recurses, so depth is no limit."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, MutableMapping
from fractions import Fraction
from operator import is_
from typing import Any, TypeVar

from .leaves import Bound, Notation, Variable
from .nodes import Expr, Relation
from .sizes import Dim, Dims, Index, Size

Value = TypeVar("Value")
_MISSING = object()


def walk(
    roots: Iterable[Expr],
    known: Container[Expr] = (),
    children: Callable[[Expr], tuple[Expr, ...]] = lambda node: node.args,
) -> Iterator[Expr]:
    """Each distinct sub-expression once, after its arguments, leaving out those in `known`."""
    seen = set()
    stack = [(root, False) for root in roots][::-1]
    while stack:
        node, expanded = stack.pop()
        if expanded:
            yield node
        elif node.key not in seen and node not in known:
            seen.add(node.key)
            stack.append((node, True))
            stack.extend([(arg, False) for arg in reversed(children(node))])


def operands(node: Expr) -> tuple[Expr, ...]:
    """The arguments that a node's value depends on: not those that only its notation shows."""
    return node.args[:1] if isinstance(node.data, Notation) else node.args


def fold(
    root: Expr,
    rule: Callable[..., Value],
    known: MutableMapping[Expr, Value] | None = None,
    children: Callable[[Expr], tuple[Expr, ...]] = operands,
) -> Value:
    """The value of `root`, by a `rule` of each node and its operands' values. `known` gains all."""
    values = {} if known is None else known
    result: list[Value] = []
    # Each entry is a node, the operands that it still waits for, and the values of the others.
    stack: list[tuple[Expr, Iterator[Expr], list[Any]]] = [(root, iter([root]), result)]
    while not result:
        node, waiting, ready = stack[-1]
        for arg in waiting:
            if (value := values.get(arg, _MISSING)) is _MISSING:
                stack.append((arg, iter(children(arg)), []))
                break
            ready.append(value)
        else:
            stack.pop()
            if stack:
                values[node] = value = rule(node, *ready)
                stack[-1][2].append(value)
    return result[0]


class Signs:
    """1 for what is evidently never negative, -1 for what is never positive, and otherwise 0.

    For a square matrix that is in the Loewner order, and for a column it is entry by entry.
    `assumed` says whether an expression is granted to be never negative.
    """

    def __init__(self, assumed: Callable[[Expr], bool] = lambda expr: False) -> None:
        self._assumed = assumed
        self._signs: dict[Expr, int] = {}

    def __call__(self, expr: Expr) -> int:
        def rule(node: Expr, *signs: int) -> int:
            return 1 if self._assumed(node) else int(node.op.sign(self, node, *signs))

        return fold(expr, rule, self._signs)


def sign(expr: Expr) -> int:
    """The sign that an expression has by its form alone, as `Signs` gives it."""
    return Signs()(expr)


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


def declared(roots: Iterable[Expr]) -> list[Expr]:
    """The variables, free or bound, in order of first mention."""
    return [node for node in walk(roots) if isinstance(node.data, Variable)]


def sizes_in(node: Expr) -> Iterator[Size]:
    """The sizes in a node's own shape and data."""
    pending = [node.shape, node.data]
    while pending:
        if isinstance(item := pending.pop(), Size):
            yield item
        elif isinstance(item, Variable):
            pending += [item.kind.rank, item.kind.counts]
        elif isinstance(item, tuple):
            pending += item


def dimensions(roots: Iterable[Expr]) -> list[Dim]:
    """The dimensions in shapes, exponents, scalars and the ranges of indices, sorted by name."""
    sizes = {size for node in walk(roots) for size in sizes_in(node)}
    return sorted({dim for size in sizes for dim in size.names() if not isinstance(dim, Index)})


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
        return fold(root, self._rebuilt, self._done, lambda node: node.args)

    def _rebuilt(self, node: Expr, *args: Expr) -> Expr:
        same = all(map(is_, args, node.args))
        return self._rule(node if same else Expr(node.op, args, node.shape, node.data))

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

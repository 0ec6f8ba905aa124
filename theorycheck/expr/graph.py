"""Walking and rewriting expressions. Nothing here recurses, so depth is no limit."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from .nodes import Expr, Relation
from .ops import Op
from .sizes import Dim, Size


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
    return node.args[:1] if node.op is Op.NAMED else node.args


def sides(relations: Iterable[Relation]) -> list[Expr]:
    """Both sides of each relation."""
    return [side for relation in relations for side in (relation.lhs, relation.rhs)]


def variables(roots: Iterable[Expr]) -> list[Expr]:
    """The variables in order of first mention."""
    return [node for node in walk(roots) if node.op is Op.VARIABLE]


def dimensions(roots: Iterable[Expr]) -> list[Dim]:
    """The dimensions in shapes, exponents and scalars, sorted by name."""
    sizes: set[Size] = set()
    for node in walk(roots):
        sizes.update(node.shape or ())
        if isinstance(node.data, Size):
            sizes.add(node.data)
    return sorted({dim for size in sizes for dim, _ in size.terms})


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
        for node in walk([root], self._done):
            args = tuple(self._done[arg] for arg in node.args)
            same = all(new is old for new, old in zip(args, node.args, strict=True))
            rebuilt = node if same else Expr(node.op, args, node.shape, node.data)
            self._done[node] = self._rule(rebuilt)
        return self._done[root]

    def relation(self, relation: Relation) -> Relation:
        """The relation with both sides rewritten."""
        return Relation(relation.kind, self(relation.lhs), self(relation.rhs))


def unnamed(node: Expr) -> Expr:
    """A rule for `Rewriter` that leaves the mathematics alone: no names, constants as numbers."""
    if node.op is Op.CONSTANT:
        return Expr(Op.NUMBER, data=node.data.value)
    return node.args[0] if node.op is Op.NAMED else node

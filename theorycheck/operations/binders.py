"""Sums, products, extremes and quantifiers over indices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any

from ..errors import InputError
from ..expr.indices import free_indices
from ..expr.nodes import Expr, Operand, Relation
from ..expr.notation import Binding, Formula, joined, position_formula
from ..expr.operands import Relations, as_expr, as_square, as_whole, is_number, number, zero
from ..expr.operation import Operation, always
from ..expr.sizes import ONE, Index, Size
from ..expr.symbols import checked_name, symbol
from ..expr.symmetry import as_real, transposable
from ..expr.unrolling import Unroller
from .arithmetic import MATMUL, MUL
from .leaves import SIZE, VARIABLE, eye
from .logic import ALL, ANY, FALSE, IMPLIES, TRUE, choice, defined_where, holds, truth
from .piecewise import MAX, MIN

Over = Expr | Sequence[Expr]
# At some values of the indices: the truth value of the conditions, and the body.
Term = tuple[Expr, Expr]


def _indices(node: Expr) -> list[Index]:
    return [size.terms[0][0] for size in node.data]


def _terms(at: Unroller, node: Expr, indices: Sequence[Index]) -> Iterator[Term]:
    if indices:
        first, *others = indices
        for value in range(first.start.at(at.dims), first.stop.at(at.dims)):
            yield from _terms(at.binding(first, value), node, others)
    elif not is_number(condition := at(node.args[1]), 0):
        yield condition, at(node.args[0])


def _binder(
    name: str, notation: Callable[..., Formula], combine: Callable[..., Expr], **facts: Any
) -> Operation:
    """Its data is its indices, and its arguments are the body and the truth of the conditions."""
    return Operation(
        name,
        shape=lambda data, body, condition: body.shape,
        notation=notation,
        unroll=lambda at, node: combine(at.fixed(node.shape), [*_terms(at, node, _indices(node))]),
        binds=_indices,
        **facts,
    )


def _ranges(node: Expr) -> list[tuple[Formula, Formula, Formula]]:
    """For each index: its name, and its first and last values."""
    return [
        (
            Formula(i.name, symbol(i.name)),
            position_formula(i.start),
            position_formula(i.stop - ONE),
        )
        for i in _indices(node)
    ]


def _scope(node: Expr, condition: Formula) -> list[Formula]:
    """The ranges of the indices as inequalities, and the conditions."""
    return [
        Formula(f"{a.text} ≤ {i.text} ≤ {b.text}", rf"{a.tex} \le {i.tex} \le {b.tex}")
        for i, a, b in _ranges(node)
    ] + [condition.bound(Binding.RELATION)] * (node.args[1] != TRUE)


def _operator(text: str, tex: str, *, limits: bool = False) -> Callable[..., Formula]:
    def notation(node: Expr, body: Formula, condition: Formula) -> Formula:
        scope, body = _scope(node, condition), body.bound(Binding.OPERATOR)
        lines = r" \cr ".join(part.tex for part in scope)
        sign = rf"{tex}_{{\substack{{{lines}}}}}" if scope[1:] else f"{tex}_{{{lines}}}"
        if limits and node.args[1] == TRUE:
            sign = " ".join(f"{tex}_{{{i.tex}={a.tex}}}^{{{b.tex}}}" for i, a, b in _ranges(node))
        over = ", ".join(part.text for part in scope)
        return Formula(f"{text}[{over}] {body.text}", f"{sign} {body.tex}", Binding.OPERATOR)

    return notation


def _quantifier(word: str) -> Callable[..., Formula]:
    def notation(node: Expr, body: Formula, condition: Formula) -> Formula:
        scope, body = _scope(node, condition), body.bound(Binding.RELATION)
        ranges, conditions = scope[: len(node.data)], scope[len(node.data) :]
        over = joined(Formula("and", r"\text{ and }"), ranges, Binding.LOGIC)
        over = joined(Formula("with", r"\text{ with }"), [over, *conditions], Binding.LOGIC)
        phrase = Formula(f"for {word}", rf"\quad\text{{for {word} }}")
        return joined(phrase, [body, over], Binding.LOGIC)

    return notation


def _chosen(terms: list[Term], neutral: Expr) -> list[Expr]:
    values = [body if met == TRUE else choice(met, body, neutral) for met, body in terms]
    return values or [neutral]


def _product(shape: Any, terms: list[Term]) -> Expr:
    if shape is None:
        return reduce(MUL, _chosen(terms, number(1)))
    return reduce(MATMUL, _chosen(terms, eye(shape[0])))


def _extreme(op: Operation) -> Callable[..., Expr]:
    def combine(shape: None, terms: list[Term]) -> Expr:
        if terms and all(met == TRUE for met, _ in terms):
            return op.unchecked(*(body for _, body in terms))
        found, best = FALSE, FALSE
        for met, body in terms:
            best = choice(met, choice(found, op.unchecked(best, body), body), best)
            found = choice(met, TRUE, found)
        return defined_where(found, best)

    return combine


def _for_all(shape: None, terms: list[Term]) -> Expr:
    parts = [body if met == TRUE else IMPLIES(met, body) for met, body in terms]
    return ALL(*dict.fromkeys(parts)) if parts else TRUE


def _exists(shape: None, terms: list[Term]) -> Expr:
    parts = [body if met == TRUE else ALL(met, body) for met, body in terms]
    return ANY(*parts) if parts else FALSE


def _sign_of_body(at: object, node: Expr, body: int, condition: int) -> int:
    return body


SUM = _binder(
    "SUM",
    _operator("Σ", r"\sum", limits=True),
    lambda shape, terms: reduce(add, _chosen(terms, zero(shape))),
    sign=_sign_of_body,
    symmetry=transposable,
)
PRODUCT = _binder(
    "PRODUCT",
    _operator("Π", r"\prod", limits=True),
    _product,
    sign=lambda at, node, body, condition: int(body == 1 and node.shape is None),
)
SUP = _binder("SUP", _operator("max", r"\max"), _extreme(MAX), sign=_sign_of_body)
INF = _binder("INF", _operator("min", r"\min"), _extreme(MIN), sign=_sign_of_body)
FORALL = _binder("FORALL", _quantifier("all"), _for_all, logical=True, real=always)
EXISTS = _binder("EXISTS", _quantifier("some"), _exists, logical=True, real=always)


def index(name: str, start: int | Expr, stop: int | Expr | None = None) -> Expr:
    """An index for a sum or a quantifier. Its arguments are those of `range`, without a step."""
    ends = (0, start) if stop is None else (start, stop)
    first, end = (as_whole(value, f"a bound of the index {name}") for value in ends)
    declared = Index(checked_name(name), first.least, end.largest - 1, first, end)
    return SIZE(data=Size.of(declared))


def _bound(op: Operation, user: str, body: Expr, over: Over | None, given: Relations) -> Expr:
    listed = list(over) if isinstance(over, Sequence) else [over]
    sizes = tuple(getattr(item, "data", None) for item in listed)
    if variables := [item for item in listed if getattr(item, "op", None) is VARIABLE]:
        raise InputError(
            f"{user} runs over indices, and {variables[0]!r} is a variable. A claim is already for "
            "all values of its variables; in a hypothesis, use a norm, tc.eigmin or tc.loewner."
        )
    if not sizes or not all(map(_is_index, sizes)):
        raise InputError(
            f"{user} runs over an index or a list of them, but got over={over!r:.60}. "
            f"Make one with t = tc.index('t', T), and write {user}(..., over=t)."
        )
    node = op(body, truth(given, f"The `given` of {user}"), data=sizes)
    indices = _indices(node)
    names = [i.name for i in {*indices, *free_indices(node)}]
    if len(set(names)) < len(names) or len(set(indices)) < len(indices):
        raise InputError(f"Two indices in {node!r:.60} have one name. Rename one.")
    for place, inner in enumerate(indices):
        if early := [i for i in indices[:place] if inner in Size.of(i).names()]:
            raise InputError(f"The range of {early[0].name} uses {inner.name}; list that first.")
    if outer := [i for i in free_indices(node) if set(indices) & set(Size.of(i).names())]:
        raise InputError(
            f"The range of {outer[0].name} uses an index that {user} runs over, so {outer[0].name} "
            f"must be bound inside that {user}."
        )
    if any(set(indices) & set(side.names()) for side in node.sides):
        raise InputError(
            f"The shape of {body!r:.60} changes with the index of {user}. Pad it with tc.block."
        )
    return node


def _is_index(size: object) -> bool:
    dims = [dim for dim, _ in size.terms] if isinstance(size, Size) else []
    return len(dims) == 1 and isinstance(dims[0], Index) and size == Size.of(dims[0])


def total(body: Operand, over: Over | None = None, given: Relations = ()) -> Expr:
    """The sum over the values of the indices that meet `given`. An empty one is zero."""
    return _bound(SUM, "tc.sum", as_expr(body), over, given)


def prod(body: Operand, over: Over | None = None, given: Relations = ()) -> Expr:
    """The product, of matrices with the first on the left. An empty one is 1 or the identity."""
    factor = as_square(body, "tc.prod") if as_expr(body).shape else as_expr(body)
    return _bound(PRODUCT, "tc.prod", factor, over, given)


def sup(body: Operand, over: Over | None = None, given: Relations = ()) -> Expr:
    """The greatest value. A claim says nothing where there are none."""
    return _bound(SUP, "tc.sup", as_real(body, "tc.sup"), over, given)


def inf(body: Operand, over: Over | None = None, given: Relations = ()) -> Expr:
    """The least value. A claim says nothing where there are none."""
    return _bound(INF, "tc.inf", as_real(body, "tc.inf"), over, given)


def forall(body: Relations, over: Over | None = None, given: Relations = ()) -> Relation:
    """That the body holds at all values of the indices that meet `given`."""
    return holds(_bound(FORALL, "tc.forall", truth(body, "tc.forall"), over, given))


def exists(body: Relations, over: Over | None = None, given: Relations = ()) -> Relation:
    """That the body holds at some value of the indices that meets `given`."""
    return holds(_bound(EXISTS, "tc.exists", truth(body, "tc.exists"), over, given))

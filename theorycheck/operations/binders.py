"""Sums, products, extremes and quantifiers over indices, and the functions that write them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import add
from typing import Any

from ..errors import InputError
from ..expr.graph import sides, variables
from ..expr.indices import free_indices
from ..expr.leaves import Variable
from ..expr.nodes import Expr, Operand, Relation
from ..expr.notation import Binding, Formula, position_formula
from ..expr.operands import (
    Relations,
    as_expr,
    as_square,
    as_whole,
    is_number,
    number,
    relations,
    zero,
)
from ..expr.operation import Operation, always
from ..expr.sizes import ONE, Index, Size
from ..expr.symbols import checked_name, symbol
from ..expr.symmetry import as_real, transposable
from ..expr.unrolling import Unroller
from .arithmetic import MATMUL, MUL
from .families import Family
from .leaves import SIZE, VARIABLE, eye
from .logic import ALL, ANY, FALSE, IMPLIES, TRUE, choice, defined_where, holds, truth
from .maps import LinearMap
from .piecewise import MAX, MIN
from .quantifiers import (
    EXISTS_OVER,
    FORALL_OVER,
    INF_OVER,
    SUP_OVER,
    bind,
    conditions,
    operator_formula,
    quantifier_formula,
)

Over = Expr | Family | LinearMap | Sequence[Expr | Family | LinearMap]
# At some values of the indices: the truth value of the conditions, and the body.
Term = tuple[Expr, Expr]


def _indices(node: Expr) -> list[Index]:
    return [size.terms[0][0] for size in node.data]


def _terms(at: Unroller, node: Expr, indices: Sequence[Index]) -> Iterator[Term]:
    if indices:
        first, *others = indices
        for value in range(first.start.at(at.dims), first.stop.at(at.dims)):
            yield from _terms(at.term(first, value), node, others)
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


def _scope(node: Expr) -> list[Formula]:
    """The ranges of the indices as inequalities."""
    return [
        Formula(f"{a.text} ≤ {i.text} ≤ {b.text}", rf"{a.tex} \le {i.tex} \le {b.tex}")
        for i, a, b in _ranges(node)
    ]


def _operator(text: str, tex: str, *, limits: bool = False) -> Callable[..., Formula]:
    def notation(node: Expr, body: Formula, condition: Formula) -> Formula:
        scope = [*_scope(node), *conditions(node, condition)]
        formula = operator_formula(Formula(text, tex), scope, body)
        if not (limits and node.args[1] == TRUE):
            return formula
        signs = " ".join(f"{tex}_{{{i.tex}={a.tex}}}^{{{b.tex}}}" for i, a, b in _ranges(node))
        return replace(formula, tex=f"{signs} {body.bound(Binding.OPERATOR).tex}")

    return notation


def _quantifier(word: str) -> Callable[..., Formula]:
    return lambda node, body, condition: quantifier_formula(
        word, _scope(node), conditions(node, condition), body
    )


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


_OVER_VARIABLES = {SUP: SUP_OVER, INF: INF_OVER, FORALL: FORALL_OVER, EXISTS: EXISTS_OVER}


def _bound(op: Operation, user: str, body: Expr, over: Over | None, given: Relations) -> Expr:
    listed = list(over) if isinstance(over, Sequence) else [over]
    sizes = tuple(size for item in listed if _is_index(size := getattr(item, "data", None)))
    bound = [variable for item in listed if (variable := _variable(item)) is not None]
    if bound and op not in _OVER_VARIABLES:
        raise InputError(
            f"{user} runs over indices, and {bound[0]!r} is a variable. For a finite set of "
            "values, use the members of a tc.family."
        )
    if not listed or len(sizes) + len(bound) < len(listed):
        raise InputError(
            f"{user} runs over an index{', a variable' * (op in _OVER_VARIABLES)} or a list of "
            f"them, but got over={over!r:.60}. Make an index with t = tc.index('t', T), and write "
            f"{user}(..., over=t)."
        )
    if len({variable.data.name for variable in bound}) < len(bound):
        raise InputError(f"{user} runs over two variables of one name. Rename one.")
    met = relations(given, f"The `given` of {user}")
    if not bound:
        return _over_indices(op, user, body, sizes, truth(met))
    if not sizes:
        return bind(_OVER_VARIABLES[op], bound, truth(met), body)
    inner = [r for r in met if set(bound) & set(variables(sides([r])))]
    if not op.logical and free_indices(truth(inner)):
        # Some values of the indices may leave the variables none, and so no extreme of their own.
        return bind(
            _OVER_VARIABLES[op], bound, TRUE, _over_indices(op, user, body, sizes, truth(met))
        )
    outer = truth(r for r in met if r not in inner)
    return _over_indices(
        op, user, bind(_OVER_VARIABLES[op], bound, truth(inner), body), sizes, outer
    )


def _variable(item: object) -> Expr | None:
    """The variable behind a declaration: itself, a whole family or a linear map."""
    if isinstance(item, LinearMap) or (isinstance(item, Family) and not item.chosen):
        item = item.variable
    plain = isinstance(item, Expr) and item.op is VARIABLE and type(item.data) is Variable
    return item if plain else None  # type: ignore[return-value]


def _over_indices(
    op: Operation, user: str, body: Expr, sizes: tuple[object, ...], condition: Expr
) -> Expr:
    node = op(body, condition, data=sizes)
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
    """The least upper bound, over indices or variables. A claim says nothing of an empty set."""
    return _bound(SUP, "tc.sup", as_real(body, "tc.sup"), over, given)


def inf(body: Operand, over: Over | None = None, given: Relations = ()) -> Expr:
    """The greatest lower bound, over indices or variables. A claim says nothing of an empty set."""
    return _bound(INF, "tc.inf", as_real(body, "tc.inf"), over, given)


def forall(body: Relations, over: Over | None = None, given: Relations = ()) -> Relation:
    """That the body holds at all values of the indices or variables that meet `given`."""
    return holds(_bound(FORALL, "tc.forall", truth(body, "tc.forall"), over, given))


def exists(body: Relations, over: Over | None = None, given: Relations = ()) -> Relation:
    """That the body holds at some value of the indices or variables that meets `given`."""
    return holds(_bound(EXISTS, "tc.exists", truth(body, "tc.exists"), over, given))

"""Extremes and quantifiers over variables.

Under its binder a variable is a `BOUND` leaf, which is no `VARIABLE`. So substitution for a
variable never reaches it, and what is substituted is never captured. `opened` is the only way in.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..expr.graph import Rewriter, arguments, remembered, variables, walk
from ..expr.leaves import Bound, Variable
from ..expr.nodes import Expr, Relation
from ..expr.notation import Binding, Formula, joined, name_formula
from ..expr.operation import Operation, always
from ..expr.typeset import Typesetter
from ..expr.unrolling import Unroller
from .entries import ENTRYWISE, ITEM
from .families import members
from .leaves import VARIABLE, member_image
from .logic import TRUE, holds, truth

BOUND = Operation(
    "BOUND",
    notation=lambda node: name_formula(node.data.name),
    real=VARIABLE.real,
    sign=VARIABLE.sign,
    symmetry=member_image,
)


class Opened(NamedTuple):
    """What a binder holds, in ordinary variables. `given` is a truth value."""

    variables: list[Expr]
    given: Expr
    body: Expr


def bind(op: Operation, over: Sequence[Expr], given: Expr, body: Expr) -> Expr:
    """The binder of some variables. It is the inverse of `opened`."""
    taken = {node.data.name for node in walk([given, body]) if node.op is BOUND}
    bound = [
        Expr(BOUND, (), variable.shape, Bound(**vars(variable.data)))
        for variable in renamed((_renamed(x, x.data.name.rpartition("·")[2]) for x in over), taken)
    ]
    close = Rewriter(dict(zip(over, bound, strict=True)))
    return op.unchecked(close(body), close(given), *bound)


def opened(binder: Expr, taken: Iterable[str] = ()) -> Opened:
    """Its parts, in variables whose names are neither `taken` nor those of its free ones."""
    names = {*taken, *(variable.data.name for variable in variables([binder]))}
    declared = [Expr(VARIABLE, (), b.shape, Variable(**vars(b.data))) for b in binder.args[2:]]
    fresh = renamed(declared, names)
    return Opened(fresh, *instance(binder, fresh))


def instance(binder: Expr, values: Sequence[Expr]) -> tuple[Expr, Expr]:
    """The truth of its conditions, and its body, at values in which no bound variable is loose."""
    replacements = dict(zip(binder.args[2:], values, strict=True))
    return _put(binder.args[1], replacements), _put(binder.args[0], replacements)


def _put(expr: Expr, values: Mapping[Expr, Expr]) -> Expr:
    done = dict(values)
    # A substitution can bring one binder under another of the same variable, which it then hides.
    for node in walk([expr]):
        if node.op in BINDERS and (own := values.keys() & node.args[2:]):
            others = {bound: value for bound, value in values.items() if bound not in own}
            done[node] = replace(node, args=tuple(_put(arg, others) for arg in node.args))
    return Rewriter(done)(expr)


def renamed(originals: Iterable[Expr], taken: Container[str]) -> list[Expr]:
    """The variables, with as many primes as tell them from one another and the names `taken`."""
    found: dict[str, Expr] = {}
    for variable in originals:
        stem, bracket, subscripts = variable.data.name.partition("[")
        while (name := stem + bracket + subscripts) in taken or name in found:
            stem += "'"
        found[name] = _renamed(variable, name)
    return list(found.values())


def _renamed(variable: Expr, name: str) -> Expr:
    return replace(variable, data=replace(variable.data, name=name))


def _loose(node: Expr, *args: frozenset[Expr]) -> frozenset[Expr]:
    if node.op is ENTRYWISE:
        return args[1].union(x for x in args[0] if (x.op, x.data) != (ITEM, node.data))
    found = frozenset([node] * (node.op in (BOUND, ITEM))).union(*args)
    return found.difference(node.args[2:]) if node.op in BINDERS else found


loose = remembered(_loose, arguments)
"""The bound variables, and the items of entrywise functions, whose binders are outside a part."""

quantifies: Callable[[Expr], bool] = remembered(lambda node, *args: node.op in BINDERS or any(args))
"""Whether anything in an expression runs over a variable."""


def _unrolled(at: Unroller, node: Expr) -> Expr:
    # A state of a recurrence can bring in any variable, so these have names that no other has.
    over = [_renamed(x, f"{node.key.hex()}·{x.data.name}") for x in opened(node).variables]
    fixed = [each for variable in over for each in members(variable, at)]
    return bind(node.op, fixed, *map(at, instance(node, over)))


def _declared(node: Expr, names: Sequence[Formula]) -> list[Formula]:
    return [
        Formula(name.text, Typesetter.declaration(bound))
        for bound, name in zip(node.args[2:], names, strict=True)
    ]


def operator_formula(sign: Formula, scope: Sequence[Formula], body: Formula) -> Formula:
    """A sign such as sup, with what it runs over beneath it."""
    body, lines = body.bound(Binding.OPERATOR), r" \cr ".join(part.tex for part in scope)
    under = rf"\substack{{{lines}}}" if scope[1:] else lines
    over = ", ".join(part.text for part in scope)
    text, tex = f"{sign.text}[{over}] {body.text}", f"{sign.tex}_{{{under}}} {body.tex}"
    return Formula(text, tex, Binding.OPERATOR)


def quantifier_formula(
    word: str, ranges: Sequence[Formula], conditions: Sequence[Formula], body: Formula
) -> Formula:
    """A statement, followed by "for all" or "for some" and what that runs over."""
    over = joined(Formula("and", r"\text{ and }"), ranges, Binding.LOGIC)
    over = joined(Formula("with", r"\text{ with }"), [over, *conditions], Binding.LOGIC)
    phrase = Formula(f"for {word}", rf"\quad\text{{for {word} }}")
    return joined(phrase, [body.bound(Binding.RELATION), over], Binding.LOGIC)


def conditions(node: Expr, given: Formula) -> list[Formula]:
    """The conditions of a binder, if it has any."""
    return [given.bound(Binding.RELATION)] * (node.args[1] != TRUE)


def _binder(name: str, notation: Callable[..., Formula], **facts: Any) -> Operation:
    """Its arguments are the body, the truth of the conditions, and then its `BOUND` variables."""
    return Operation(
        name, notation=notation, unroll=_unrolled, real=always, lazy=True, deferred=True, **facts
    )


def _inhabited(extreme: Expr) -> list[Relation]:
    """That there is some value to take the extreme of."""
    body, *others = extreme.args
    return [holds(EXISTS_OVER.unchecked(truth(body <= body), *others))]


def _extreme(word: str) -> Operation:
    def notation(node: Expr, body: Formula, given: Formula, *names: Formula) -> Formula:
        scope = [*_declared(node, names), *conditions(node, given)]
        return operator_formula(Formula(word, rf"\{word}"), scope, body)

    return _binder(
        f"{word.upper()}_OVER",
        notation,
        domain=_inhabited,
        sign=lambda at, node, body, *others: body,
    )


def _quantifier(name: str, word: str) -> Operation:
    def notation(node: Expr, body: Formula, given: Formula, *names: Formula) -> Formula:
        return quantifier_formula(word, _declared(node, names), conditions(node, given), body)

    return _binder(name, notation, logical=True)


SUP_OVER, INF_OVER = _extreme("sup"), _extreme("inf")
FORALL_OVER, EXISTS_OVER = _quantifier("FORALL_OVER", "all"), _quantifier("EXISTS_OVER", "some")
BINDERS: tuple[Operation, ...] = (SUP_OVER, INF_OVER, FORALL_OVER, EXISTS_OVER)

"""Declaring unknown functions, convex sets and operators."""

from __future__ import annotations

from typing import NoReturn

from ..errors import InputError
from ..expr.graph import Rewriter, dimensions, variables
from ..expr.indices import free_indices, is_indexed
from ..expr.nodes import Expr, Operand, Relation
from ..expr.operands import as_expr, as_size, number
from ..expr.symbols import checked_name
from ..expr.symmetry import as_real
from ..kernel.evaluator import Evaluator
from ..operations import unknowns as ops
from ..operations.relations import Eq
from ..operations.unknowns import Declared, Unknown, has_unknowns


class Function(Unknown):
    """Any real function on ℝⁿ with the declared properties."""

    def __call__(self, x: Operand) -> Expr:
        return ops.VALUE(self.node, x)

    def grad(self, x: Operand) -> Expr:
        """The gradient. Where a convex function has none, any subgradient, one for each point."""
        return ops.GRADIENT(self.node, x)

    def prox(self, x: Operand, step: Operand = 1) -> Expr:
        """The minimiser of step·f(u) + ‖u − x‖²/2, for a positive step."""
        if self.constant("strongly_convex") is None:
            raise InputError(f"{self!r}.prox needs a convex function. Declare it with convex=True.")
        node = ops.PROX(self.node, x, step)
        if any(map(_never, node.op.domain(node))):
            raise InputError(f"The step of {self!r}.prox is {step!r}; give a positive one.")
        return node

    @property
    def argmin(self) -> Expr:
        """Any one global minimiser. A claim that uses it is about the functions that have one."""
        return ops.ARGMIN(self.node)


class ConvexSet(Unknown):
    """Any closed convex subset of ℝⁿ that is not empty."""

    def project(self, x: Operand) -> Expr:
        """The point of the set that is nearest to x."""
        return ops.PROJECT(self.node, x)

    def contains(self, x: Operand) -> Relation:
        """The relation that x is in the set, which is to say that it is its own projection."""
        return Eq(self.project(x), x)


class Operator(Unknown):
    """Any map of ℝⁿ into itself with the declared properties."""

    def __call__(self, x: Operand) -> Expr:
        return ops.IMAGE(self.node, x)

    @property
    def fixed_point(self) -> Expr:
        """Any one x with T(x) = x. A claim that uses it is about the maps that have one."""
        return ops.FIXED_POINT(self.node)

    @property
    def zero(self) -> Expr:
        """Any one x with T(x) = 0. A claim that uses it is about the maps that have one."""
        return ops.ZERO(self.node)


def function(
    name: str,
    size: int | Expr,
    *,
    smooth: Operand | None = None,
    convex: bool = False,
    strongly_convex: Operand | None = None,
    lipschitz: Operand | None = None,
    **others: NoReturn,
) -> Function:
    """Every function with the properties named. Each constant may be symbolic.

    `smooth` is a Lipschitz constant of the gradient, and `lipschitz` one of the function.
    """
    _refuse(others, "tc.function", "smooth, convex, strongly_convex and lipschitz")
    if not isinstance(convex, bool):
        raise InputError(f"`convex` is True or False, not {convex!r}. Use strongly_convex=mu.")
    least = 0 if strongly_convex is None and convex else strongly_convex
    if lipschitz is not None and least is not None and as_expr(least) != number(0):
        raise InputError(
            f"The class of {name} is empty: no function on all of ℝⁿ is both strongly convex and "
            f"Lipschitz. Drop `lipschitz`, and put tc.norm({name}.grad(x)) <= G in `given` for "
            "the points x that need it."
        )
    f = Function("function", checked_name(name), as_size(size))
    return _with_properties(f, smooth=smooth, strongly_convex=least, lipschitz=lipschitz)


def convex_set(name: str, size: int | Expr, **others: NoReturn) -> ConvexSet:
    """Every closed convex set that is not empty."""
    _refuse(others, "tc.convex_set", "none; bound the distances of its points in `given`")
    return ConvexSet("set", checked_name(name), as_size(size))


def operator(
    name: str,
    size: int | Expr,
    *,
    lipschitz: Operand | None = None,
    monotone: Operand | None = None,
    cocoercive: Operand | None = None,
    **others: NoReturn,
) -> Operator:
    """Every map with the properties named. Each constant may be symbolic.

    With u = x − y and v = T(x) − T(y), they say ‖v‖ ≤ lipschitz·‖u‖, ⟨u, v⟩ ≥ monotone·‖u‖² and
    ⟨u, v⟩ ≥ cocoercive·‖v‖².
    """
    _refuse(others, "tc.operator", "lipschitz, monotone and cocoercive")
    T = Operator("operator", checked_name(name), as_size(size))
    return _with_properties(T, lipschitz=lipschitz, monotone=monotone, cocoercive=cocoercive)


def _refuse(others: dict[str, NoReturn], user: str, known: str) -> None:
    for name in others:
        raise InputError(f"{user} has no property {name!r}. Its properties are {known}.")


def _with_properties(bare: Declared, **constants: Operand | None) -> Declared:
    properties = tuple(
        (word, _constant(bare, word, value))
        for word, value in constants.items()
        if value is not None
    )
    unknown = type(bare)(bare.kind, bare.name, bare.size, properties)
    for relation in filter(_never, unknown.inhabited):
        given = ", ".join(f"{word}={value!r}" for word, value in properties)
        raise InputError(
            f"The class of {bare.name} is empty: with {given}, a member needs {relation!r}. "
            "Change a constant or its range."
        )
    return unknown


def _constant(unknown: Unknown, word: str, value: Operand) -> Expr:
    if isinstance(value, bool):
        plain = "; monotone=0 is plain monotonicity" * (word == "monotone")
        raise InputError(f"`{word}` takes its constant, as in {word}=1, and not {value}{plain}.")
    constant = as_real(as_expr(value), f"`{word}`")
    if free_indices(constant) or has_unknowns([constant]):
        raise InputError(
            f"The `{word}` of {unknown.name} cannot be random, nor depend on an index or on "
            "another unknown. For constants that differ, declare each function or operator apart."
        )
    return constant


def _never(relation: Relation) -> bool:
    """Whether numbers and declared ranges alone show that a comparison fails."""
    ends = [
        getattr(side.data, end, None)
        for side, end in ((relation.lhs, "low"), (relation.rhs, "high"))
    ]
    best = Rewriter(
        {
            side: number(end)
            for side, end in zip((relation.lhs, relation.rhs), ends, strict=True)
            if end is not None
        }
    ).relation(relation)
    roots = [best.lhs, best.rhs]
    if variables(roots) or dimensions(roots) or has_unknowns(roots) or any(map(is_indexed, roots)):
        return False
    return Evaluator({}, {}).holds(best) is False

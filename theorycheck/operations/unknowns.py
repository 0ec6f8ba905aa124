"""Unknown functions, convex sets and operators, and what a claim can ask of one.

None of these has a value at a point. Lowering gives each question a variable for its answer.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, Self, TypeVar

from ..errors import InputError
from ..expr.graph import walk
from ..expr.nodes import Expr, Relation
from ..expr.notation import (
    Binding,
    Formula,
    filled,
    marked,
    name_formula,
    position_formula,
    size_formula,
    subscripted,
)
from ..expr.operands import as_whole, number
from ..expr.operation import Operation, always, like_first
from ..expr.sizes import ONE, Size, describe_shape, in_range
from ..expr.symmetry import as_real
from .entries import place
from .leaves import eye

_PHRASES = {
    "smooth": "smooth",
    "strongly_convex": "strongly convex",
    "lipschitz": "Lipschitz",
    "monotone": "strongly monotone",
    "cocoercive": "cocoercive",
}
_POINTS = {"ARGMIN": "minimiser", "FIXED_POINT": "fixed point", "ZERO": "zero"}
_PLAIN = {"strongly_convex": "convex", "monotone": "monotone"}


@dataclass(frozen=True)
class Unknown:
    """A declaration. Each property has a constant: a convex function is 0-strongly convex.

    A family has `counts`, and one of its members has a `position` along each of them.
    """

    kind: Literal["function", "set", "operator"]
    name: str
    size: Size
    properties: tuple[tuple[str, Expr], ...] = ()
    counts: tuple[Size, ...] = ()
    position: tuple[Size, ...] = ()

    @classmethod
    def of(cls, node: Expr) -> Self:
        """The inverse of `node`."""
        kind, name, size, names, counts, position = node.data
        return cls(kind, name, size, tuple(zip(names, node.args, strict=True)), counts, position)

    @property
    def node(self) -> Expr:
        """The first argument of every question about it."""
        if len(self.position) < len(self.counts):
            raise InputError(f"{self.name} is a family. Take one member, as in {self.name}[i].")
        names, constants = tuple(dict(self.properties)), dict(self.properties).values()
        data = (self.kind, self.name, self.size, names, self.counts, self.position)
        return UNKNOWN(*constants, data=data)

    def constant(self, name: str) -> Expr | None:
        """The constant of a property, if it has that property."""
        return dict(self.properties).get(name)

    def given(self, name: str) -> Expr:
        """The constant of a property that it has."""
        return dict(self.properties)[name]

    @property
    def words(self) -> set[str]:
        """The names of its properties."""
        return {word for word, _ in self.properties}

    @property
    def kinked(self) -> bool:
        """Whether a point can have several slopes."""
        return self.kind == "set" or self.words & {"strongly_convex", "smooth"} == {
            "strongly_convex"
        }

    @property
    def inhabited(self) -> list[Relation]:
        """What its constants meet, if the class has any member."""
        found = [c > 0 if name == "cocoercive" else c >= 0 for name, c in self.properties]
        least = self.constant("strongly_convex" if self.kind == "function" else "monotone")
        most = self.constant("smooth" if self.kind == "function" else "lipschitz")
        if least is not None and least != number(0):
            found += [] if most is None else [least <= most]
            if self.kind == "function" and self.constant("lipschitz") is not None:
                found.append(least <= 0)
            found += [] if (beta := self.constant("cocoercive")) is None else [least * beta <= 1]
        return [relation for relation in found if relation.lhs != relation.rhs]

    def family(self, count: int | Expr) -> Self:
        """`count` unknowns that are declared alike."""
        if self.position:
            raise InputError(f"tc.family takes a declaration, and {self!r} is a family's member.")
        return replace(self, counts=(as_whole(count, "a count"), *self.counts))

    def __getitem__(self, position: int | Expr | tuple[int | Expr, ...]) -> Self:
        positions = position if isinstance(position, tuple) else (position,)
        if len(positions) > len(counts := self.counts[len(self.position) :]):
            raise InputError(
                f"Too many subscripts for {self!r}. Call it as {self.name}(x), or make a family "
                f"with tc.family({self.name}, N)."
            )
        return replace(self, position=(*self.position, *map(place, positions, counts)))

    __iter__ = Expr.__iter__

    def __repr__(self) -> str:
        return self.name + "".join(f"[{index}]" for index in self.position)


Declared = TypeVar("Declared", bound=Unknown)


def _declaration(unknown: Unknown, name: Formula, constants: tuple[Formula, ...]) -> str:
    space = rf"\mathbb{{R}}^{{{size_formula(unknown.size).tex}}}"
    if unknown.counts:
        ends = ([Size()] * len(unknown.counts), [count - ONE for count in unknown.counts])
        first, last = (subscripted(name, *map(position_formula, end)).tex for end in ends)
        name = Formula("", rf"{first}, \dots, {last}")
    if unknown.kind == "set":
        return rf"{name.tex} \subseteq {space} \text{{ closed and convex}}"
    phrases = [
        rf"\text{{{_PLAIN[word]}}}"
        if word in _PLAIN and value == number(0)
        else rf"{constant.bound(Binding.ATOM).tex}\text{{-{_PHRASES[word]}}}"
        for (word, value), constant in zip(unknown.properties, constants, strict=True)
    ]
    target = r"\mathbb{R}" if unknown.kind == "function" else space
    return r",\ ".join([rf"{name.tex} \colon {space} \to {target}", *phrases])


def _unknown_notation(node: Expr, *constants: Formula) -> Formula:
    unknown = Unknown.of(node)
    name = name_formula(unknown.name)
    shown = subscripted(name, *map(position_formula, unknown.position)) if unknown.counts else name
    return replace(shown, defines={_declaration(unknown, name, constants): name.tex})


_abstract = partial(Operation, real=always)

# Its arguments are the constants of its properties, and its shape is that of its points.
UNKNOWN: Operation = _abstract(
    "UNKNOWN",
    shape=lambda data, *constants: (data[2], ONE),
    notation=_unknown_notation,
    domain=lambda node: Unknown.of(node).inhabited,
    needs=lambda node: in_range(Unknown.of(node).position, Unknown.of(node).counts),
)


def _at_a_point(unknown: Expr, point: Expr, *step: Expr) -> tuple[Expr, ...]:
    if point.shape is None and unknown.sides == (ONE, ONE):
        point = point * eye(1)
    if point.shape != unknown.shape:
        raise InputError(
            f"{unknown!r} takes a vector of size {unknown.sides[0]}, but {point!r:.60} is "
            f"{describe_shape(point.shape)}. Declare both with one tc.dim; for a matrix, "
            "use tc.vec."
        )
    return unknown, point, *(as_real(each, "The step of a proximal map") for each in step)


def _applied(text: str, tex: str) -> Any:
    """The notation of a map, which is written with #1, at the point #2."""

    def notation(node: Expr, *args: Formula) -> Formula:
        return replace(filled(f"{text}(#2)", rf"{tex}\left(#2\right)", *args), binding=Binding.ATOM)

    return notation


def _prox_notation(node: Expr, f: Formula, point: Formula, step: Formula) -> Formula:
    rule = _applied("prox[#3 #1]", r"\mathrm{prox}_{#3 #1}")
    formula: Formula = rule(node, f, point, step.bound(Binding.PRODUCT))
    return formula


def _special_point(name: str, text: str, tex: str) -> Operation:
    def notation(node: Expr, unknown: Formula) -> Formula:
        symbol = marked(Formula(f"x_{unknown.text}", f"x_{{{unknown.tex}}}"), text, tex)
        meaning = {
            "ARGMIN": rf" \in \arg\min {unknown.tex}",
            "FIXED_POINT": rf" = {unknown.tex}\left({symbol.tex}\right)",
            "ZERO": rf" \in {unknown.tex}^{{-1}}(0)",
        }
        return replace(symbol, defines={symbol.tex + meaning[name]: symbol.tex})

    return _abstract(
        name,
        shape=like_first,
        notation=notation,
        domain=lambda node: [HAS_POINT(*node.args, data=name) > 0],
    )


# Positive if the unknown has a special point, whose operation's name is its data.
HAS_POINT = _abstract(
    "HAS_POINT",
    notation=lambda node, unknown: filled(
        f"[#1 has a {_POINTS[node.data]}]",
        rf"\left[#1 \text{{ has a {_POINTS[node.data]}}}\right]",
        unknown,
    ),
)


_map = partial(_abstract, takes=_at_a_point, shape=like_first)

VALUE = _abstract("VALUE", takes=_at_a_point, notation=_applied("#1", "#1"))
GRADIENT = _map("GRADIENT", notation=_applied("∇#1", r"\nabla #1"))
PROX = _map("PROX", notation=_prox_notation, domain=lambda node: [node.args[2] > 0])
PROJECT = _map("PROJECT", notation=_applied("P_#1", r"\Pi_{#1}"))
IMAGE = _map("IMAGE", notation=_applied("#1", "#1"))
ARGMIN = _special_point("ARGMIN", "*", r"\ast")
FIXED_POINT = _special_point("FIXED_POINT", "*", r"\ast")
ZERO = _special_point("ZERO", "°", r"\circ")

QUESTIONS = frozenset({VALUE, GRADIENT, PROX, PROJECT, IMAGE, ARGMIN, FIXED_POINT, ZERO})


def has_unknowns(roots: Iterable[Expr]) -> bool:
    """Whether some expressions speak of an unknown function, set or operator."""
    return any(node.op is UNKNOWN for node in walk(roots))


def class_ranges(roots: Iterable[Expr]) -> list[Relation]:
    """What the constants of the unknowns in some expressions meet, since each class has members."""
    nodes = (node for node in walk(roots) if node.op is UNKNOWN)
    return list(dict.fromkeys(r for node in nodes for r in Unknown.of(node).inhabited))

"""Typesetting whole statements: relations, declarations, and the definitions of their names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from .graph import sides, walk
from .indices import free_indices
from .leaves import Constant, Notation, Variable
from .nodes import Expr, Relation
from .notation import (
    SIGNS,
    Binding,
    Formula,
    joined,
    name_formula,
    number_formula,
    position_formula,
    size_formula,
    subscripted,
)
from .operands import size_of
from .sizes import ONE, Dim, Size
from .symbols import symbol

# A repeated sub-expression longer than this is cut short, or a loop's result could fill a disk.
_LONGEST_REPEAT = 120


class Typesetter:
    """Typesets the expressions of one statement, and gathers the `definitions` of their names.

    Each definition is a formula, mapped to the symbol that it defines. A long repeat gets a symbol
    too, unless the formulas are to stand `alone`, with no definitions beside them.
    """

    def __init__(self, roots: Iterable[Expr], *, alone: bool = False) -> None:
        nodes = list(walk(roots, children=_shown))
        repeats = Counter(arg for node in nodes for arg in _shown(node))
        self.definitions: dict[str, str] = {}
        self.formulas: dict[Expr, Formula] = {}
        self._taken = {node.op.notation(node).tex for node in nodes if _is_symbol(node)}
        abbreviations = 0
        for node in nodes:
            args = [self.formulas[arg] for arg in _shown(node)]
            formula = node.op.notation(node, *args)
            if node.args and (size := size_of(node)) is not None and free_indices(node):
                formula = size_formula(size)
            self.definitions |= formula.defines
            if isinstance(node.data, Constant) and not node.data.inline:
                self._define(formula, number_formula(node.data.value))
            elif isinstance(node.data, Notation) and len(node.args) == 1:
                formula = self._define(_with_indices(self._unused(formula), node), args[0])
            elif repeats[node] > 1 and len(formula.text) > _LONGEST_REPEAT:
                abbreviations += 1
                short = Formula(f"({formula.text[:24]}…)", r"\left(\cdots\right)")
                name = _with_indices(replace(short, tex=rf"\Xi_{{{abbreviations}}}"), node)
                formula = short if alone else self._define(name, formula)
            self.formulas[node] = formula

    def _define(self, name: Formula, meaning: Formula) -> Formula:
        self.definitions[f"{name.tex} = {meaning.tex}"] = name.tex
        return name

    def _unused(self, name: Formula) -> Formula:
        """The name, with as many primes as tell it from the other things that it would name."""
        while name.tex in self._taken:
            name = Formula(f"{name.text}′", rf"{{{name.tex}}}^{{\prime}}", Binding.POWER)
        self._taken.add(name.tex)
        return name

    def relation(self, relation: Relation) -> Formula:
        """A relation between two of the roots."""
        lhs, rhs = self.formulas[relation.lhs], self.formulas[relation.rhs]
        if relation.logical:
            return rhs
        return joined(self.sign(relation), [lhs, rhs], Binding.RELATION)

    @staticmethod
    def sign(relation: Relation) -> Formula:
        """What stands between the sides of a relation."""
        return SIGNS[relation.kind]

    @staticmethod
    def range(dim: Dim) -> str:
        """The values of a dimension that are searched, in LaTeX."""
        if dim.low == dim.high:
            return f"{symbol(dim.name)} = {dim.low}"
        return rf"{dim.low} \le {symbol(dim.name)} \le {dim.high}"

    @staticmethod
    def declaration(variable: Expr) -> str:
        """The set that a variable ranges over, in LaTeX."""
        declared: Variable = variable.data
        kind, name = declared.kind, name_formula(declared.name)
        ends = [Size(), *(count - ONE for count in kind.counts)]
        first, last = (
            subscripted(name, *map(position_formula, at)).tex
            for at in (ends[:1] * len(kind.counts), ends[1:])
        )
        member = (rf"{first}, \dots, {last}" if kind.counts else name.tex) + r" \in "
        space = r"\mathbb{Z}" if kind.whole else r"\mathbb{C}" if kind.complex else r"\mathbb{R}"
        if variable.shape:
            rows, columns = (size_formula(s).bound(Binding.PRODUCT).tex for s in variable.shape)
            phrase = rf"\text{{ {kind.phrase}}}" * bool(kind.phrase)
            rank = rf"\text{{ of rank at most }} {size_formula(kind.rank).tex}" if kind.rank else ""
            return rf"{member}{space}^{{{rows} \times {columns}}}{phrase}{rank}"
        if declared.low is None and declared.high is None:
            return member + space
        low = r"(-\infty" if declared.low is None else f"[{number_formula(declared.low).tex}"
        high = r"\infty)" if declared.high is None else f"{number_formula(declared.high).tex}]"
        return member + rf"{space} \cap " * kind.whole + f"{low}, {high}"


def text(item: Expr | Relation) -> str:
    """An expression or a relation as one line of plain text."""
    return _formula(item).text


def latex(item: Expr | Relation) -> str:
    """An expression or a relation in LaTeX."""
    return _formula(item).tex


def _formula(item: Expr | Relation) -> Formula:
    if isinstance(item, Relation):
        return Typesetter(sides([item]), alone=True).relation(item)
    return Typesetter([item], alone=True).formulas[item]


def _shown(node: Expr) -> tuple[Expr, ...]:
    """The arguments that appear on the page: a notation hides the expression that it means."""
    return node.args[1:] if isinstance(node.data, Notation) and len(node.args) > 1 else node.args


def _is_symbol(node: Expr) -> bool:
    return not node.args and isinstance(node.data, Variable | Constant | Size)


def _with_indices(name: Formula, node: Expr) -> Formula:
    """A name for what depends on indices shows which."""
    indices = [position_formula(Size.of(index)) for index in sorted(free_indices(node))]
    return subscripted(name, *indices) if indices else name

"""Typesetting whole statements: relations, declarations, and the definitions of their names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from .graph import sides, walk
from .indices import OUTCOME, free_indices
from .leaves import Constant, Notation, Random, Variable
from .nodes import OPERATIONS, Expr, Relation
from .notation import (
    SIGNS,
    Binding,
    Formula,
    marked,
    name_formula,
    number_formula,
    position_formula,
    related,
    size_formula,
    subscripted,
)
from .operands import size_of
from .sizes import ONE, Compound, Dim, Size
from .symbols import symbol

# A repeated sub-expression longer than this is cut short, or a loop's result could fill a disk.
_LONGEST_REPEAT = 120
_LONGEST_KEPT = 1000
_STEP_LETTERS = ("t", "k", "j", r"\ell", r"\tau", r"\nu")


class Typesetter:
    """Typesets the expressions of one statement, and gathers the `definitions` of their names.

    Each definition is a formula, mapped to the symbol that it defines. A long repeat gets a
    numbered `letter`, unless the formulas are to stand `alone`, with no definitions beside them.
    """

    def __init__(self, roots: Iterable[Expr], *, alone: bool = False, letter: str = "Xi") -> None:
        wanted = dict.fromkeys(roots)
        nodes = list(walk(wanted, children=_shown))
        repeats = Counter(arg for node in nodes for arg in _shown(node))
        self.definitions: dict[str, str] = {}
        self.formulas: dict[Expr, Formula] = {}
        self._taken = {node.op.notation(node).tex for node in nodes if _is_symbol(node)}
        abbreviations = 0
        for node in nodes:
            args = [self.formulas[arg] for arg in _shown(node)]
            formula = node.op.notation(node, *args)
            if node.args and (size := _linear_in_indices(node)):
                formula = size_formula(size)
            self.definitions |= formula.defines
            if node.op is OPERATIONS["SEQUENCE"]:
                formula = self._unused(formula)
            elif isinstance(node.data, Constant) and not node.data.inline:
                self._define(formula, number_formula(node.data.value))
            elif isinstance(node.data, Notation) and len(node.args) == 1:
                formula = self._define(_with_indices(self._unused(formula), node), args[0])
            elif repeats[node] > 1 and len(formula.text) > _LONGEST_REPEAT:
                abbreviations += 1
                short = Formula(f"({formula.text[:24]}…)", r"\left(\cdots\right)")
                name = _with_indices(replace(short, tex=rf"\{letter}_{{{abbreviations}}}"), node)
                formula = short if alone else self._define(name, formula)
            self.formulas[node] = formula
            # Kept, the beginnings of a long sum would take memory that is quadratic in its length.
            for arg, part in zip(_shown(node), args, strict=True):
                if len(part.text) > _LONGEST_KEPT and repeats[arg] == 1 and arg not in wanted:
                    del self.formulas[arg]
        steps = {
            symbol(index.name): None
            for node in nodes
            if node.op is OPERATIONS["ITERATE"]
            for index in node.op.binds(node)
        }
        self.definitions = {self._lettered(tex, steps): to for tex, to in self.definitions.items()}

    def _lettered(self, definition: str, steps: Iterable[str]) -> str:
        """The definition, with a letter that means nothing else for each recurrence's step."""
        for step in filter(definition.__contains__, steps):
            used = {*self._taken, *re.findall(r"\\?[a-zA-Z]+", definition)}
            free = [letter for letter in _STEP_LETTERS if letter not in used]
            definition = definition.replace(step, [*free, step][0])
        return definition

    def _define(self, name: Formula, meaning: Formula) -> Formula:
        self.definitions[f"{name.tex} = {meaning.tex}"] = name.tex
        return name

    def _unused(self, name: Formula) -> Formula:
        """The name, with as many primes as tell it from the other things that it would name."""
        while name.tex in self._taken:
            name = marked(name, "′", r"\prime")
        self._taken.add(name.tex)
        return name

    def relation(self, relation: Relation) -> Formula:
        """A relation between two of the roots."""
        lhs, rhs = self.formulas[relation.lhs], self.formulas[relation.rhs]
        if relation.logical:
            return rhs
        return related(self.sign(relation), sides([relation]), [lhs, rhs])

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
        """The set that a variable ranges over, and how it is drawn if it is random, in LaTeX."""
        declared = variable.data
        return Typesetter._domain(variable) + (
            _law(declared) if isinstance(declared, Random) else ""
        )

    @staticmethod
    def _domain(variable: Expr) -> str:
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
            extent = rf"{rows} \times {columns}"
            if variable.shape[1] == ONE != variable.shape[0]:
                extent = size_formula(variable.shape[0]).tex
            return rf"{member}{space}^{{{extent}}}{phrase}{rank}"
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


def _law(declared: Random) -> str:
    words = {"joint": "with any joint law", "independent": "independent", "copy": "i.i.d."}
    how = ", each ".join(words[role] for role in declared.roles)
    partners = ", ".join(symbol(name) for name in declared.drawn_with if name != declared.name)
    phrase = rf"\text{{ (random{f', {how}' * bool(how)}"
    return phrase + (rf", jointly with }} {partners} \text{{)}}" if partners else ")}")


def _shown(node: Expr) -> tuple[Expr, ...]:
    """The arguments that appear on the page: a notation hides the expression that it means."""
    return node.args[1:] if isinstance(node.data, Notation) and len(node.args) > 1 else node.args


def _is_symbol(node: Expr) -> bool:
    return not node.args and isinstance(node.data, Variable | Constant | Size)


def _linear_in_indices(node: Expr) -> Size | None:
    """The size that a node is, if collecting its terms absorbs the shift of its indices."""
    size = size_of(node)
    if size is None or any(isinstance(dim, Compound) for dim, _ in size.terms):
        return None
    return size if free_indices(node) else None


def _with_indices(name: Formula, node: Expr) -> Formula:
    """A name for what depends on indices shows which, unless it does already, as V_t does."""
    shown = name.text.split("_")[1:] if isinstance(node.data, Notation) else []
    hidden = sorted(index for index in free_indices(node) - {OUTCOME} if index.name not in shown)
    indices = [position_formula(Size.of(index)) for index in hidden]
    return subscripted(name, *indices) if indices else name

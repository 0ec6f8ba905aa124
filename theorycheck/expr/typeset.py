"""Writing expressions as plain text and as LaTeX, in one pass so that the two agree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from .graph import sides, walk
from .nodes import Expr, Relation
from .numbers import format_number
from .ops import Op
from .sizes import ONE, Dim, Size
from .symbols import symbol

# A repeated sub-expression longer than this gets a name, or a loop's result could fill a disk.
_LONGEST_REPEAT = 120


class Binding(IntEnum):
    """How tightly a formula holds together, which decides whether it needs parentheses."""

    SUM = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


@dataclass(frozen=True)
class Formula:
    """An expression in both notations. A sum has `terms`: its LaTeX, cut before each sign."""

    text: str
    tex: str
    binding: Binding = Binding.ATOM
    terms: tuple[str, ...] = ()

    def bound(self, binding: Binding) -> Formula:
        """The formula, in parentheses if it binds less tightly than `binding`."""
        if self.binding >= binding:
            return self
        return Formula(f"({self.text})", rf"\left({self.tex}\right)")


class Typesetter:
    """Typesets the expressions of one statement, and gathers the `definitions` of their names.

    Each definition is a formula, mapped to the symbol that it defines.
    """

    def __init__(self, roots: Iterable[Expr]) -> None:
        nodes = list(walk(roots, children=_shown))
        repeats = Counter(arg for node in nodes for arg in _shown(node))
        self.definitions: dict[str, str] = {}
        self.formulas: dict[Expr, Formula] = {}
        abbreviations = 0
        for node in nodes:
            args = [self.formulas[arg] for arg in _shown(node)]
            formula = RULES[node.op](node, *args)
            if node.op is Op.CONSTANT and not node.data.inline:
                self._define(formula, _number(node.data.value))
            elif node.op is Op.NAMED and len(node.args) == 1:
                self._define(formula, args[0])
            elif repeats[node] > 1 and len(formula.text) > _LONGEST_REPEAT:
                abbreviations += 1
                name = Formula(f"Ξ{abbreviations}", rf"\Xi_{{{abbreviations}}}")
                self._define(name, formula)
                formula = name
            self.formulas[node] = formula

    def _define(self, name: Formula, meaning: Formula) -> None:
        self.definitions[f"{name.tex} = {meaning.tex}"] = name.tex

    def relation(self, relation: Relation) -> Formula:
        """A relation between two of the roots."""
        lhs, rhs = self.formulas[relation.lhs], self.formulas[relation.rhs]
        sign = self.sign(relation)
        return Formula(f"{lhs.text} {sign.text} {rhs.text}", f"{lhs.tex} {sign.tex} {rhs.tex}")

    @staticmethod
    def sign(relation: Relation) -> Formula:
        """What stands between the sides of a relation."""
        return Formula(*_SIGNS[relation.kind])

    @staticmethod
    def range(dim: Dim) -> str:
        """The values of a dimension that are searched, in LaTeX."""
        if dim.low == dim.high:
            return f"{symbol(dim.name)} = {dim.low}"
        return rf"{dim.low} \le {symbol(dim.name)} \le {dim.high}"

    @staticmethod
    def declaration(variable: Expr) -> str:
        """The set that a variable ranges over, in LaTeX."""
        declared = variable.data
        member = rf"{symbol(declared.name)} \in "
        if variable.shape:
            rows, columns = (_size(side).bound(Binding.PRODUCT).tex for side in variable.shape)
            space = rf"\mathbb{{R}}^{{{rows} \times {columns}}}"
            return member + space + _KINDS[declared.kind]
        space = r"\mathbb{Z}" if declared.kind == "integer" else r"\mathbb{R}"
        if declared.low is None and declared.high is None:
            return member + space
        low = r"(-\infty" if declared.low is None else f"[{_number(declared.low).tex}"
        high = r"\infty)" if declared.high is None else f"{_number(declared.high).tex}]"
        return member + (rf"{space} \cap " if declared.kind == "integer" else "") + f"{low}, {high}"


def text(item: Expr | Relation) -> str:
    """An expression or a relation as one line of plain text."""
    return _formula(item).text


def latex(item: Expr | Relation) -> str:
    """An expression or a relation in LaTeX."""
    return _formula(item).tex


def _formula(item: Expr | Relation) -> Formula:
    if isinstance(item, Relation):
        return Typesetter(sides([item])).relation(item)
    return Typesetter([item]).formulas[item]


def _shown(node: Expr) -> tuple[Expr, ...]:
    """The arguments that appear on the page: a notation hides the expression that it means."""
    return node.args[1:] if node.op is Op.NAMED and len(node.args) > 1 else node.args


def _number(value: Fraction) -> Formula:
    text = format_number(value)
    tex = re.sub(r"e(-?\d+)$", r" \\cdot 10^{\1}", text).removeprefix(r"1 \cdot ")
    tex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", tex)
    binding = Binding.ATOM if tex == text else Binding.PRODUCT
    return Formula(text, tex, Binding.SUM if value < 0 else binding)


def _size(size: Size) -> Formula:
    text = str(size)
    tex = re.sub(r"[^\W\d][\w'*]*", lambda name: symbol(name[0]), text)
    simple = text.isdigit() or text.isidentifier()
    return Formula(text, tex, Binding.ATOM if simple else Binding.SUM)


def _name(node: Expr) -> Formula:
    return _notated(node.data.name, symbol(node.data.name))


def _notated(text: str, tex: str, *args: Formula) -> Formula:
    """Templates in which `#1`, `#2`, ... stand for `args`."""
    # A name with a superscript of its own needs parentheses under another.
    binding = Binding.POWER if "^" in tex else Binding.ATOM
    return Formula(
        re.sub(r"#(\d)", lambda slot: args[int(slot[1]) - 1].text, text),
        re.sub(r"#(\d)", lambda slot: args[int(slot[1]) - 1].tex, tex),
        binding,
    )


def _template(text: str, tex: str) -> Callable[..., Formula]:
    return lambda node, *args: _notated(text, tex, *args)


def _function(text: str, tex: str) -> Callable[..., Formula]:
    def rule(node: Expr, *args: Formula) -> Formula:
        texts, texs = ", ".join(a.text for a in args), ", ".join(a.tex for a in args)
        return Formula(f"{text}({texts})", rf"{tex}\left({texs}\right)")

    return rule


def _add(node: Expr, left: Formula, right: Formula) -> Formula:
    sign, right = "+" if node.op is Op.ADD else "-", right.bound(Binding.PRODUCT)
    terms = (*(left.terms or [left.tex]), f"{sign} {right.tex}")
    return Formula(f"{left.text} {sign} {right.text}", " ".join(terms), Binding.SUM, terms)


def _negate(node: Expr, arg: Formula) -> Formula:
    arg = arg.bound(Binding.PRODUCT)
    return Formula(f"-{arg.text}", f"-{arg.tex}", Binding.SUM)


def _multiply(node: Expr, left: Formula, right: Formula) -> Formula:
    signed = left.text.startswith("-") and node.args[0].op not in (Op.ADD, Op.SUB, Op.SIZE)
    left, right = left if signed else left.bound(Binding.PRODUCT), right.bound(Binding.PRODUCT)
    if left.text == "1":
        return right
    if node.shape == (ONE, ONE) and node.args[1].op is Op.EYE:
        return left
    # Juxtaposition would read as one number, or as a mixed fraction.
    dotted = right.tex[0].isdigit() or (left.tex[-1].isdigit() and right.tex.startswith(r"\frac"))
    if "/" in left.text and node.args[0].op in (Op.DIV, Op.NUMBER):
        left = Formula(f"({left.text})", left.tex)
    return Formula(
        left.text + ("·" if right.text[0].isdigit() else " ") + right.text,
        left.tex + (r" \cdot " if dotted else " ") + right.tex,
        Binding.SUM if signed else Binding.PRODUCT,
    )


def _divide(node: Expr, top: Formula, bottom: Formula) -> Formula:
    text = f"{top.bound(Binding.PRODUCT).text}/{bottom.bound(Binding.POWER).text}"
    return Formula(text, rf"\frac{{{top.tex}}}{{{bottom.tex}}}", Binding.PRODUCT)


def _raised(base: Formula, text: str, tex: str) -> Formula:
    base = base.bound(Binding.ATOM)
    return Formula(base.text + text, f"{base.tex}^{{{tex}}}", Binding.POWER)


def _power(node: Expr, base: Formula) -> Formula:
    exponent = _size(node.data)
    if node.data.terms:
        return _raised(base, f"^{exponent.bound(Binding.ATOM).text}", exponent.tex)
    raised = str(node.data.offset).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return _raised(base, raised, exponent.tex)


def _block(node: Expr, *blocks: Formula) -> Formula:
    rows = [blocks[start : start + node.data] for start in range(0, len(blocks), node.data)]
    text = "; ".join(", ".join(entry.text for entry in row) for row in rows)
    tex = r" \cr ".join(" & ".join(entry.tex for entry in row) for row in rows)
    return Formula(f"[{text}]", rf"\begin{{bmatrix}} {tex} \end{{bmatrix}}")


def _trace(node: Expr, arg: Formula) -> Formula:
    return (
        arg
        if node.args[0].shape == (ONE, ONE)
        else _function("tr", r"\mathop{\mathrm{tr}}")(node, arg)
    )


def _unit(node: Expr) -> Formula:
    position = ",".join(str(index + 1) for index in node.data)
    return Formula(f"e[{position}]", f"e_{{{position}}}")


_SIGNS = {"<=": ("≤", r"\le"), "<": ("<", r"\lt"), "=": ("=", "="), "loewner": ("⪯", r"\preceq")}

_KINDS = {
    "matrix": "",
    "symmetric": r"\text{ symmetric}",
    "psd": r"\text{ positive semidefinite}",
    "diagonal": r"\text{ diagonal}",
    "orthonormal": r"\text{ with orthonormal columns}",
}

RULES: dict[Op, Callable[..., Formula]] = {
    Op.VARIABLE: _name,
    Op.NUMBER: lambda node: _number(node.data),
    Op.CONSTANT: lambda node: _number(node.data.value) if node.data.inline else _name(node),
    Op.SIZE: lambda node: _size(node.data),
    Op.EYE: _template("𝟙", r"\mathbb{I}"),
    Op.ZEROS: _template("0", "0"),
    Op.UNIT: _unit,
    Op.NAMED: lambda node, *args: _notated(node.data.text, node.data.tex, *args),
    Op.ADD: _add,
    Op.SUB: _add,
    Op.NEG: _negate,
    Op.MUL: _multiply,
    Op.DIV: _divide,
    Op.POW: _power,
    Op.MATMUL: _multiply,
    Op.TRANSPOSE: lambda node, arg: _raised(arg, "ᵀ", r"\top"),
    Op.BLOCK: _block,
    Op.INV: lambda node, arg: _raised(arg, "⁻¹", "-1"),
    Op.SOLVE: _function("solve", r"\mathrm{solve}"),
    Op.ABS: _template("|#1|", r"\left\lvert #1 \right\rvert"),
    Op.SQRT: _template("√(#1)", r"\sqrt{#1}"),
    Op.LOG: _function("log", r"\log"),
    Op.EXP: _function("exp", r"\exp"),
    Op.FLOOR: _template("⌊#1⌋", r"\left\lfloor #1 \right\rfloor"),
    Op.MIN: _function("min", r"\min"),
    Op.MAX: _function("max", r"\max"),
    Op.TRACE: _trace,
    Op.DET: _function("det", r"\det"),
    Op.EIGMIN: _function("λmin", r"\lambda_{\min}"),
    Op.EIGMAX: _function("λmax", r"\lambda_{\max}"),
    Op.SVMIN: _function("σmin", r"\sigma_{\min}"),
    Op.NORM: _template("‖#1‖", r"\left\lVert #1 \right\rVert"),
    Op.FROBENIUS: _template("‖#1‖_F", r"\left\lVert #1 \right\rVert_F"),
    Op.NUCLEAR: _template("‖#1‖_*", r"\left\lVert #1 \right\rVert_{\ast}"),
}

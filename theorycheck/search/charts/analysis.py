"""Reading the form of an expression: its sign, its terms, its degree and its magnitude."""

from __future__ import annotations

from fractions import Fraction

from ...expr.graph import walk
from ...expr.nodes import Expr, number
from ...expr.ops import Op
from ...expr.sizes import Dims

ONE = number(1)

_NEVER_NEGATIVE = {Op.ABS, Op.SQRT, Op.EXP, Op.SVMIN, Op.NORM, Op.FROBENIUS, Op.NUCLEAR, Op.EYE}
_SPECTRAL = {Op.TRACE, Op.EIGMIN, Op.EIGMAX, Op.SVMIN, Op.NORM, Op.FROBENIUS, Op.NUCLEAR}
_MOST_TERMS = 1000


def sign(expr: Expr) -> int:
    """1 if `expr` is evidently never negative, -1 if never positive, and otherwise 0.

    For a matrix, that is in the Loewner order.
    """
    signs: dict[Expr, int] = {}
    for node in walk([expr]):
        signs[node] = _sign(node, [signs[arg] for arg in node.args])
    return signs[expr]


def _sign(node: Expr, args: list[int]) -> int:
    match node.op:
        case Op.NUMBER:
            return 1 if node.data >= 0 else -1
        case Op.SIZE:
            return int((node.data * -1).largest <= 0)
        case Op.VARIABLE:
            return int(
                node.data.kind == "psd" or (node.data.low is not None and node.data.low >= 0)
            )
        case Op.NEG:
            return -args[0]
        case Op.MUL | Op.DIV:
            return args[0] * args[1]
        case Op.SUB:
            return args[0] if args[0] == -args[1] else 0
        case Op.MAX if 1 in args:
            return 1
        case Op.ADD | Op.MIN | Op.MAX | Op.TRACE | Op.EIGMIN | Op.EIGMAX | Op.INV | Op.FLOOR:
            return args[0] if len(set(args)) == 1 else 0
        case Op.DET:
            return int(args[0] == 1)
        case Op.POW:
            even = node.shape is None and not node.data.terms and node.data.offset % 2 == 0
            return int(even or args[0] == 1)
        case Op.MATMUL:
            return int(node.args[0].T == node.args[1] or node.args[0] == node.args[1].T)
        case Op.LOG if node.args[0].op is Op.SIZE:
            return int((node.args[0].data * -1).largest <= -1)
    return int(node.op in _NEVER_NEGATIVE)


def depends(expr: Expr, variable: Expr) -> bool:
    """Whether `variable` occurs in `expr`."""
    return variable in walk([expr])


def split(expr: Expr, variable: Expr) -> tuple[dict[Expr, Expr], Expr] | None:
    """`expr` as a sum: each term in `variable` with its scalar coefficient, and the rest.

    None if there are too many terms to list.
    """
    involved = {variable}
    for node in walk([expr]):
        if involved.intersection(node.args):
            involved.add(node)
    terms: dict[Expr, Expr] = {}
    rest: list[Expr] = []
    pending = [(ONE, expr)]
    for _ in range(_MOST_TERMS):
        if not pending:
            return terms, sum(rest[1:], rest[0]) if rest else zero_like(expr)
        factor, node = pending.pop()
        first, last = (node.args[0], node.args[-1]) if node.args else (node, node)
        if node not in involved:
            if node != zero_like(node):
                rest.append(times(factor, node))
        elif node.op in (Op.ADD, Op.SUB):
            pending += [(factor if node.op is Op.ADD else negated(factor), last), (factor, first)]
        elif node.op is Op.NEG:
            pending.append((negated(factor), first))
        elif node.op is Op.MUL and first not in involved:
            pending.append((times(factor, first), last))
        elif node.op is Op.MUL and last not in involved and last.shape is None:
            pending.append((times(factor, last), first))
        elif node.op is Op.DIV and last not in involved:
            pending.append((over(factor, last), first))
        else:
            terms[node] = terms[node] + factor if node in terms else factor
    return None


def degree(expr: Expr, variable: Expr, dims: Dims) -> Fraction | None:
    """The p for which scaling `variable` by t > 0 scales `expr` by t^p, if one is evident."""
    degrees: dict[Expr, Fraction | None] = {}
    for node in walk([expr]):
        args = [
            degrees[arg] for arg in node.args if arg.op is not Op.ZEROS or node.op is not Op.BLOCK
        ]
        known = [arg for arg in args if arg is not None]
        if node == variable or not args:
            degrees[node] = Fraction(node == variable)
        else:
            degrees[node] = _degree(node, known, dims) if len(known) == len(args) else None
    return degrees[expr]


def _degree(node: Expr, args: list[Fraction], dims: Dims) -> Fraction | None:
    if not any(args):
        return Fraction(0)
    match node.op:
        case Op.MUL | Op.MATMUL:
            return args[0] + args[1]
        case Op.DIV:
            return args[0] - args[1]
        case Op.POW:
            return args[0] * int(node.data.at(dims))
        case Op.DET:
            return args[0] * node.args[0].sides[0].at(dims)
        case Op.INV:
            return -args[0]
        case Op.SQRT:
            return args[0] / 2
        case Op.LOG | Op.EXP | Op.FLOOR | Op.SOLVE:
            return None
    return args[0] if len(set(args)) == 1 else None


def is_affine(expr: Expr, variable: Expr) -> bool:
    """Whether `expr` is linear in `variable`, apart from a constant term."""
    linear = (Op.ADD, Op.SUB, Op.NEG, Op.TRANSPOSE, Op.BLOCK, Op.TRACE)
    involved = {variable}
    for node in walk([expr]):
        used = [arg in involved for arg in node.args]
        if any(used):
            product = node.op in (Op.MUL, Op.MATMUL) and not all(used)
            if not (product or node.op in linear or (node.op is Op.DIV and not used[1])):
                return False
            involved.add(node)
    return True


def magnitude(expr: Expr) -> Expr:
    """How large `expr` would be if nothing in it cancelled, up to a modest factor."""
    transparent = {Op.NEG, Op.TRANSPOSE, Op.ABS, *_SPECTRAL}
    additive = {Op.ADD, Op.SUB, Op.BLOCK, Op.MIN, Op.MAX}
    compound = {Op.MUL, Op.MATMUL, Op.DIV, Op.POW, Op.DET, *transparent, *additive}
    sizes: dict[Expr, Expr] = {}
    for node in walk([expr], children=lambda node: node.args if node.op in compound else ()):
        if node.op not in compound:
            sizes[node] = length(node)
        elif node.op in additive:
            sizes[node] = Expr(Op.MAX, tuple(sizes[arg] for arg in node.args))
        elif node.op in transparent:
            sizes[node] = sizes[node.args[0]]
        elif node.op is Op.DET:
            sizes[node] = Expr(Op.POW, (sizes[node.args[0]],), None, node.args[0].sides[0])
        elif node.op is Op.POW:
            power = Expr(Op.POW, (sizes[node.args[0]],), None, node.data)
            sizes[node] = power if (node.data * -1).largest <= 0 else length(node)
        elif node.op is Op.DIV:
            sizes[node] = sizes[node.args[0]] / abs(node.args[1])
        else:
            sizes[node] = sizes[node.args[0]] * sizes[node.args[1]]
    return sizes[expr]


def length(expr: Expr) -> Expr:
    """The absolute value of a scalar, or the Frobenius norm of a matrix."""
    return Expr(Op.FROBENIUS if expr.shape else Op.ABS, (expr,))


def zero_like(expr: Expr) -> Expr:
    """The zero of the same shape."""
    return Expr(Op.ZEROS, shape=expr.shape) if expr.shape else number(0)


def is_zero(expr: Expr) -> bool:
    """Whether `expr` is written as zero, as in `0` or `0 * I`."""
    while expr.op in (Op.MUL, Op.NEG) and expr.args[0].op is not Op.NUMBER:
        expr = expr.args[-1]
    return expr == zero_like(expr) or (expr.op is Op.MUL and expr.args[0] == number(0))


def negated(expr: Expr) -> Expr:
    """Minus `expr`, with the sign folded in where that is plain."""
    if expr.op is Op.NUMBER:
        return number(-expr.data)
    return expr.args[0] if expr.op is Op.NEG else expr if expr.op is Op.ZEROS else -expr


def times(factor: Expr, expr: Expr) -> Expr:
    """The product, with ones, zeros and numbers folded."""
    if factor == ONE or is_zero(expr):
        return expr
    if factor.op is Op.NUMBER and expr.op is Op.NUMBER:
        return number(factor.data * expr.data)
    return negated(expr) if factor == number(-1) else factor * expr


def over(expr: Expr, divisor: Expr) -> Expr:
    """The quotient, folded like `times`."""
    if divisor.op is Op.NUMBER and divisor.data:
        return times(number(1 / divisor.data), expr)
    return expr if is_zero(expr) else Expr(Op.DIV, (expr, divisor), expr.shape)

"""The form of an expression, which has its value wherever its `Conditions` hold.

A form is a sum of rational multiples of a monomial in real scalars times a word in matrices. Beyond
sums, products, transposes, conjugates and whole powers, the expansion knows:

- that a trace depends only on the cyclic word, and that a 1×1 product is a trace;
- blocks, slices and entries, as products with columns of the identity;
- declarations, such as UᵀU = I, and the inverses of square letters;
- that a norm ignores a change of sign, and the squares of roots, moduli and Euclidean norms;
- that sums, expectations, and Kronecker and Hadamard products are linear;
- that expectations of independent factors multiply, and variances of independent terms add.

Any other operation is an unknown, which is the same for arguments of the same form.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial, reduce
from itertools import accumulate, product
from operator import mul

from flint import fmpq

from ... import operations as ops
from ...expr.graph import fold, operands
from ...expr.nodes import OPERATIONS, Expr, Relation
from ...expr.operation import Operation
from ...expr.sizes import ONE, Size
from ...operations import complexes
from ...operations.blocks import partition
from ...operations.entries import DIAGONAL_MATRIX, SLICE
from ...operations.families import MEMBER
from ...operations.leaves import ONES
from ...variables.kinds import PROJECTION
from ..reals import from_fraction, root
from .conditions import SUMS, flattened
from .forms import CONJUGATED, SCALAR, Form
from .limits import Budget, require
from .rings import Atom, Ring
from .selectors import Selectors

MOST_BITS = 100_000
_HIGHEST_MATRIX_POWER = 24
# Transposing or conjugating each of their arguments does the same to the value.
_EQUIVARIANT = {
    *("INV", "PINV", "POW", "MATRIX_POWER", "LOGM", "EXPM", "SYMMETRIC_EXPM"),
    *("TRUNCATE", "EIGENSPACE", "POLAR", "HADAMARD", "KRON", "PARTIAL_TRACE"),
}

Expansion = Callable[..., Form | None]
EXPANSIONS: dict[Operation, Expansion] = {}
"""The form of a node from the algebra, the node and its operands' forms, if not an unknown."""


class Algebra:
    """Expands expressions, remembering each."""

    def __init__(self, budget: Budget) -> None:
        self.ring = Ring(budget, cache(self._product))
        self.selectors = Selectors(self.ring)
        self._forms: dict[Expr, Form] = {}
        self._operands = partial(flattened, self._forms)
        self._products: dict[tuple[int, int], Form] = {}
        self._inverses: dict[int, int] = {}

    def __call__(self, expr: Expr) -> Form:
        return fold(expr, self._form, self._forms, self._operands)

    def gap(self, relation: Relation) -> Form:
        """The right side less the left."""
        return self(relation.rhs) - self(relation.lhs)

    def _form(self, node: Expr, *args: Form) -> Form:
        self.ring.budget.spend(5)
        form = EXPANSIONS[node.op](self, node, *args) if node.op in EXPANSIONS else None
        if form is None:
            linear = args and (node.op.linear == "separately" or (node.op.linear and not args[1:]))
            form = self._multilinear(node, *args) if linear else self.unknown(node, *args)
        require(form.sides == node.sides, "a term has the wrong size")
        require(all(c.height_bits() <= MOST_BITS for c in form.terms.values()), "a number is huge")
        return form

    def unknown(self, node: Expr, *args: Form) -> Form:
        """A node of which it is only known that equal arguments give equal values."""
        key = (node.op, node.data, node.sides) if args else node
        if node.op is DIAGONAL_MATRIX:
            conjugates = [args[0].varied(how & CONJUGATED) for how in range(4)]
            return self.opaque(node, [(key, column) for column in conjugates], diagonal=True)
        if node.op.name in _EQUIVARIANT:
            keys = [(node.op, node.data, *(arg.varied(how) for arg in args)) for how in range(4)]
            return self.opaque(node, keys)
        return self.opaque(
            node, [(key, args, how if node.complex else how & 1) for how in range(4)]
        )

    def opaque(self, node: Expr, keys: Sequence[Hashable], *, diagonal: bool = False) -> Form:
        """An atom or a letter, from keys for it, its transpose, its conjugate and its adjoint."""
        ring = self.ring
        if node.sides == SCALAR:
            value = ops.TRACE.unchecked(node) if node.shape else node
            real = ring.atom(("Re", keys[0]), Atom(lambda: complexes.real(value)))
            if keys[0] == keys[CONJUGATED]:
                return real
            return real + ring.i * ring.atom(("Im", keys[0]), Atom(lambda: complexes.imag(value)))
        variants = ring.letter(node, keys)
        for letter in variants if diagonal else ():
            ring.letters[letter].diagonal = letter
        return ring.word((variants[0],))

    def _multilinear(self, node: Expr, *args: Form) -> Form:
        ring, parts = self.ring, []
        for terms in product(*(arg.terms.items() for arg in args)):
            factor, words = ring.number(1), []
            for arg, ((monomial, word), c) in zip(args, terms, strict=True):
                factor *= Form(ring, {(monomial, ()): c})
                words.append(Form(ring, {((), word): fmpq(1)}, arg.sides))
            matrices = (
                ops.MUL.unchecked(ring.expr(w), Expr(ops.EYE, shape=SCALAR))
                if w.sides == SCALAR
                else ring.expr(w)
                for w in words
            )
            parts.append(
                factor * self.unknown(node.op.unchecked(*matrices, data=node.data), *words)
            )
        return ring.total(parts, node.sides)

    def _product(self, left: int, right: int) -> Form | None:
        letters = self.ring.letters
        if (left, right) in self._products:
            return self._products[left, right]
        first, second = letters[left].diagonal, letters[right].diagonal
        if first is not None and second is not None and first > second:
            return Form(self.ring, {((), (right, left)): fmpq(1)}, letters[left].sides)
        return self.selectors.product(left, right)

    def _declare(self, left: int, right: int, value: Form) -> None:
        """Record a product of two new letters, with its transpose and their conjugates."""
        for how in range(4):
            a, b = (self.ring.letters[letter].variants[how] for letter in (left, right))
            self._products[(b, a) if how & 1 else (a, b)] = value.varied(how)

    def variable(self, node: Expr) -> Form:
        """A variable or a member of a family, with what its kind says of its products."""
        kind = (node.args[0] if node.args else node).data.kind
        hows = [how if kind.complex else how & 1 for how in range(4)]
        if kind.symmetric:
            require(node.sides[0] == node.sides[1], "a symmetric matrix is not square")
            hows = [min(hows[how], hows[how ^ 3]) for how in range(4)]
        keys = [(node, how) for how in hows]
        if node.sides == SCALAR:
            return self.opaque(node, keys)
        letter, *_, adjoint = self.ring.letter(node, keys)
        if kind.orthonormal:
            self._declare(adjoint, letter, self.ring.identity(node.sides[1]))
        if kind.orthonormal and node.sides[0] == node.sides[1]:
            self._declare(letter, adjoint, self.ring.identity(node.sides[0]))
            for how, variant in enumerate(self.ring.letters[letter].variants):
                self._inverses[variant] = self.ring.letters[adjoint].variants[how]
        form = self.opaque(node, keys, diagonal=kind.diagonal)
        if kind.name == PROJECTION.name:
            self._declare(letter, letter, form)
        return form

    def reciprocal(self, divisor: Expr) -> Form:
        """One over a scalar, factor by factor."""

        def factors(node: Expr) -> tuple[Expr, ...]:
            power = node.op is ops.POW and not node.data.terms and node.data.offset > 0
            return operands(node) if power or node.op in (ops.MUL, ops.NAMED) else ()

        def inverted(node: Expr, *parts: Form) -> Form:
            if not parts:
                return self.ring.reciprocal(self(node))
            return reduce(mul, parts * (node.data.offset if node.op is ops.POW else 1))

        return fold(divisor, inverted, children=factors)

    def inverse(self, node: Expr, form: Form) -> Form:
        """The inverse of a matrix, `node`. That of a product of square letters is taken apart."""
        ring = self.ring
        require(form.sides[0] == form.sides[1], "an inverse is of a matrix that is not square")
        if len(words := {word for _, word in form.terms}) == 1:
            (word,) = words
            if all(ring.letters[letter].sides == form.sides for letter in word):
                factor = Form(ring, {(monomial, ()): c for (monomial, _), c in form.terms.items()})
                inverted = tuple(map(self._inverted, reversed(word)))
                return ring.reciprocal(factor) * ring.form({((), inverted): fmpq(1)}, form.sides)
        return self.unknown(ops.INV.unchecked(node), form)

    def _inverted(self, letter: int) -> int:
        if letter not in self._inverses:
            ring, base = self.ring, self.ring.letters[letter]
            variants = ring.letter(ops.INV.unchecked(base.expr), [("⁻¹", x) for x in base.variants])
            for variant, inverse in zip(base.variants, variants, strict=True):
                self._inverses |= {variant: inverse, inverse: variant}
                ring.letters[inverse].diagonal = ring.letters[variant].diagonal
            self._declare(letter, variants[0], ring.identity(base.sides[0]))
            self._declare(variants[0], letter, ring.identity(base.sides[0]))
        return self._inverses[letter]

    def root(self, node: Expr, square: Form) -> Form:
        """The square root, `node`, of a scalar that is not negative."""
        value = square.number
        if value is not None and value >= 0 and isinstance(exact := root(value), fmpq):
            return self.ring.number(exact)
        return self.ring.atom(("√", square), Atom(lambda: node, 2, square))


def _sum(at: Algebra, node: Expr, first: Form, *others: Form) -> Form:
    """A run of additions, as `flattened` gives it."""
    signed = []
    for form in reversed(others):
        signed.append(form if node.op is ops.ADD else -form)
        node = node.args[0]
    return at.ring.total([first, *reversed(signed)], first.sides)


def _power(at: Algebra, node: Expr, base: Form) -> Form | None:
    exponent: int = node.data.offset
    if node.data.terms or (base.sides != SCALAR and abs(exponent) > _HIGHEST_MATRIX_POWER):
        return None
    bits = max((c.height_bits() for c in base.terms.values()), default=0)
    require(bits * abs(exponent) <= MOST_BITS, "a number is huge")
    return (base if exponent >= 0 else at.inverse(node.args[0], base)) ** abs(exponent)


def _length(at: Algebra, node: Expr, value: Form) -> Form:
    """A modulus or a norm. A change of sign leaves it alone, and a Frobenius norm is a root."""
    if node.op is ops.FROBENIUS or ONE in value.sides:
        return at.root(node, (value.H * value).trace)
    return at.ring.atom((node.op, frozenset([value, -value])), Atom(lambda: node))


def _block(at: Algebra, node: Expr, *blocks: Form) -> Form:
    rows, columns = (
        [
            at.selectors(start, n, whole)
            for start, n in zip(accumulate([Size(), *cuts]), cuts, strict=False)
        ]
        for cuts, whole in zip(partition(node.args, node.data), node.sides, strict=True)
    )
    cells = list(zip(blocks, product(rows, columns), strict=True))
    require(all(b.sides == (r.sides[1], c.sides[1]) for b, (r, c) in cells), "blocks do not fit")
    return at.ring.total((row * block * column.T for block, (row, column) in cells), node.sides)


def _slice(at: Algebra, node: Expr, matrix: Form) -> Form:
    spans = zip(node.data, matrix.sides, strict=True)
    rows, columns = (at.selectors(start, count or ONE, whole) for (start, count), whole in spans)
    return rows.T * matrix * columns


EXPANSIONS |= {
    ops.NUMBER: lambda at, node: at.ring.number(from_fraction(node.data)),
    ops.CONSTANT: lambda at, node: at.ring.number(from_fraction(node.data.value)),
    ops.SIZE: lambda at, node: at.ring.size(node.data),
    ops.VARIABLE: Algebra.variable,
    MEMBER: Algebra.variable,
    ops.NAMED: lambda at, node, value: value,
    ops.ZEROS: lambda at, node: Form(at.ring, {}, node.sides),
    ops.EYE: lambda at, node: at.ring.identity(node.sides[0]) if len({*node.sides}) == 1 else None,
    ONES: lambda at, node: at.selectors.ones(node.sides[0]) * at.selectors.ones(node.sides[1]).T,
    **dict.fromkeys(SUMS, _sum),
    ops.NEG: lambda at, node, value: -value,
    ops.MUL: lambda at, node, factor, value: factor * value,
    ops.MATMUL: lambda at, node, left, right: left * right,
    ops.DIV: lambda at, node, value, divisor: value * at.reciprocal(node.args[1]),
    ops.INV: lambda at, node, matrix: at.inverse(node.args[0], matrix),
    ops.POW: _power,
    ops.TRANSPOSE: lambda at, node, matrix: matrix.T,
    ops.TRACE: lambda at, node, matrix: matrix.trace,
    ops.BLOCK: _block,
    SLICE: _slice,
    ops.SQRT: lambda at, node, square: None if node.complex else at.root(node, square),
    **dict.fromkeys([ops.ABS, ops.FROBENIUS, ops.NORM, ops.NUCLEAR, ops.SVMIN], _length),
    OPERATIONS["IMAGINARY_UNIT"]: lambda at, node: at.ring.i,
    complexes.CONJ: lambda at, node, value: value.varied(CONJUGATED),
    complexes.ADJOINT: lambda at, node, matrix: matrix.H,
    complexes.REAL: lambda at, node, value: value.real,
    complexes.KNOWN_REAL: lambda at, node, value: value.real,
    complexes.IMAG: lambda at, node, value: (-at.ring.i * value).real,
}

"""Deciding whether a matrix expression is symmetric for all values of its variables.

The expression is evaluated modulo a large prime, with a pseudo-random matrix for each variable.
That is exact, so the smallest asymmetry shows, and needs no expansion, so it is quick.
"""

from __future__ import annotations

import hashlib
from itertools import product

from flint import nmod_mat

from .graph import operands, walk
from .nodes import Expr, value_of
from .ops import Op
from .sizes import ONE

_PRIME = 2**61 - 1
_SIDE = 6
_POSITIONS = list(product(range(_SIDE), repeat=2))


def is_symmetric(matrix: Expr) -> bool:
    """Whether `matrix` equals its transpose by the rules of algebra alone."""
    if matrix.sides == (ONE, ONE):
        return True
    images: dict[Expr, nmod_mat] = {}
    for node in walk([matrix], children=operands):
        images[node] = _image(node, [images[arg] for arg in operands(node)])
    return images[matrix] == images[matrix].transpose()


def _image(node: Expr, args: list[nmod_mat]) -> nmod_mat:
    """A stand-in for `node`. A scalar is a multiple of the identity."""
    if (value := value_of(node)) is not None:
        return _multiple(value.numerator * pow(value.denominator, _PRIME - 2, _PRIME))
    match node.op:
        case Op.VARIABLE if node.data.kind == "diagonal":
            entries = _random(node.key)
            return _matrix([int(entries[i, j]) * (i == j) for i, j in _POSITIONS])
        case Op.VARIABLE if node.data.is_symmetric:
            return _random(node.key) + _random(node.key).transpose()
        case Op.EYE | Op.ZEROS:
            return _multiple(int(node.op is Op.EYE))
        case Op.NAMED:
            return args[0]
        case Op.ADD:
            return args[0] + args[1]
        case Op.SUB:
            return args[0] - args[1]
        case Op.NEG:
            return -args[0]
        case Op.MUL | Op.MATMUL:
            return args[0] * args[1]
        case Op.DIV:
            return args[0] * _inverse(args[1])
        case Op.INV:
            return _inverse(args[0])
        case Op.POW:
            power: int = node.data.offset + sum(7 * count for _, count in node.data.terms)
            return (args[0] if power >= 0 else _inverse(args[0])) ** abs(power)
        case Op.TRANSPOSE:
            return args[0].transpose()
        case Op.BLOCK:
            total = _multiple(0)
            for index, block in enumerate(args):
                row, column = (_random(b"%d" % i) for i in divmod(index, node.data))
                total += row * block * column.transpose()
            return total
    # Anything else is opaque: a scalar if it is 1×1, and otherwise a general matrix.
    opaque = _random(node.key)
    return _multiple(int(opaque[0, 0])) if node.sides == (ONE, ONE) else opaque


def _matrix(entries: list[int]) -> nmod_mat:
    return nmod_mat(_SIDE, _SIDE, entries, _PRIME)


def _multiple(value: int) -> nmod_mat:
    return _matrix([value % _PRIME * (i == j) for i, j in _POSITIONS])


def _random(key: bytes) -> nmod_mat:
    return _matrix(memoryview(hashlib.shake_128(key).digest(8 * _SIDE**2)).cast("Q").tolist())


def _inverse(matrix: nmod_mat) -> nmod_mat:
    return matrix.inv() if matrix.det() else matrix

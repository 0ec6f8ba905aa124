"""Treating a block matrix of variables as one variable, so that bounds on it can be solved."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import product

from ...expr.graph import Rewriter, sides, variables, walk
from ...expr.nodes import Expr, Relation
from ...expr.ops import Kind, Op, Variable
from ...expr.sizes import Size


def merged_blocks(
    hypotheses: Sequence[Relation], fixed: Container[Expr]
) -> Iterator[tuple[Expr, Expr, dict[Expr, Expr]]]:
    """Each block matrix that can be merged, a variable for it, and its parts as slices of that.

    Its parts must be distinct variables, not `fixed`, that the hypotheses use in no other way.
    """
    roots = sides(hypotheses)
    for number, block in enumerate(node for node in walk(roots) if node.op is Op.BLOCK):
        if (kind := _kind(block)) is None:
            continue
        whole = Expr(Op.VARIABLE, shape=block.shape, data=Variable(f"·block{number}", kind))
        elsewhere = variables(map(Rewriter({block: whole}), roots))
        if not any(part in fixed or part in elsewhere for part in variables([block])):
            heights = [part.sides[0] for part in block.args[:: block.data]]
            widths = [part.sides[1] for part in block.args[: block.data]]
            cells = product(_selectors(heights), _selectors(widths))
            slices = {
                part: rows.T @ whole @ columns
                for part, (rows, columns) in zip(block.args, cells, strict=True)
                if part.op is Op.VARIABLE
            }
            yield block, whole, slices


def _kind(block: Expr) -> Kind | None:
    """The kind of matrix that the block ranges over entirely, if there is one."""
    parts, width = block.args, block.data
    declared = [part for part in parts if part.op is Op.VARIABLE]
    if len(set(declared)) < len(declared):
        return None
    if all(getattr(part.data, "kind", None) == "matrix" for part in parts):
        return "matrix"
    if len(parts) != width * width:
        return None
    for i, j in product(range(width), repeat=2):
        part, mirror = parts[i * width + j], parts[j * width + i]
        if i == j:
            fits = getattr(part.data, "kind", None) in ("symmetric", "psd")
        else:
            first, second = (part, mirror) if part.op is Op.VARIABLE else (mirror, part)
            fits = getattr(first.data, "kind", None) == "matrix" and second == first.T
        if not fits:
            return None
    return "symmetric"


def _selectors(sizes: list[Size]) -> list[Expr]:
    """For each of the sizes, the columns of the identity that pick out its stretch."""
    total = sum(sizes, Size())
    return [
        Expr(
            Op.BLOCK,
            tuple(
                Expr(Op.EYE if i == j else Op.ZEROS, shape=(other, size))
                for j, other in enumerate(sizes)
            ),
            (total, size),
            1,
        )
        for i, size in enumerate(sizes)
    ]

"""Treating a block matrix of variables as one variable, so that bounds on it can be solved."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import product

from ... import operations as ops
from ...expr.graph import Rewriter, sides, variables, walk
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr, Relation
from ...operations.blocks import partition, selector
from ...variables import kinds
from .analysis import kind_of


def merged_blocks(
    hypotheses: Sequence[Relation], fixed: Container[Expr]
) -> Iterator[tuple[Expr, Expr, dict[Expr, Expr]]]:
    """Each block matrix that can be merged, a variable for it, and its parts as slices of that.

    Its parts must be distinct variables, not `fixed`, that the hypotheses use in no other way.
    """
    roots = sides(hypotheses)
    for number, block in enumerate(node for node in walk(roots) if node.op is ops.BLOCK):
        if (kind := _kind(block)) is None:
            continue
        whole = Expr(ops.VARIABLE, shape=block.shape, data=Variable(f"·block{number}", kind))
        elsewhere = variables(map(Rewriter({block: whole}), roots))
        if not any(part in fixed or part in elsewhere for part in variables([block])):
            cuts = partition(block.args, block.data)
            cells = product(*([selector(sizes, i) for i in range(len(sizes))] for sizes in cuts))
            slices = {
                part: rows.T @ whole @ columns
                for part, (rows, columns) in zip(block.args, cells, strict=True)
                if part.op is ops.VARIABLE
            }
            yield block, whole, slices


def _kind(block: Expr) -> Kind | None:
    """The kind of matrix that the block ranges over entirely, if there is one."""
    parts, width = block.args, block.data
    declared = [part for part in parts if part.op is ops.VARIABLE]
    if len(set(declared)) < len(declared):
        return None
    if all(kind_of(part) == kinds.MATRIX for part in parts):
        return kinds.MATRIX
    if len(parts) != width * width:
        return None
    for i, j in product(range(width), repeat=2):
        part, mirror = parts[i * width + j], parts[j * width + i]
        if i == j:
            fits = kind_of(part) in (kinds.SYMMETRIC, kinds.PSD)
        else:
            first, second = (part, mirror) if part.op is ops.VARIABLE else (mirror, part)
            fits = kind_of(first) == kinds.MATRIX and second == first.T
        if not fits:
            return None
    return kinds.SYMMETRIC

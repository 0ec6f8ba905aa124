"""Changes of variable after which more hypotheses can be solved."""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ... import operations as ops
from ...expr.graph import Rewriter, Signs, remembered, sides, variables, walk
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr, Relation
from ...expr.operands import size_of
from ...expr.sizes import Size
from ...lowering.inner.domains import Domain, Sparsity
from ...operations.blocks import partition, selector
from ...operations.entries import SLICE, diag
from ...operations.gathering import assembled, entries, extent
from ...operations.logic import WHERE, where
from ...operations.norms import singular_values
from ...variables import kinds
from .analysis import depends, kind_of
from .entries import entry_bounds

# New variables for some expressions in the hypotheses, and the old variables in terms of the new.
Substitution = tuple[dict[Expr, Expr], dict[Expr, Expr]]

_MOST_ENTRIES = 40

_counts: Callable[[Expr], bool] = remembered(
    lambda node, *args: node.op in (ops.RANK, WHERE) or any(args)
)


def substitutions(hypotheses: Sequence[Relation], fixed: Container[Expr]) -> Iterator[Substitution]:
    """Those that apply, each to variables that are not among the `fixed` when it is reached."""
    for kind in (_bounded_ranks, _sparse_vectors, _merged_blocks, _split_entries):
        yield from kind(hypotheses, fixed)


def _bounded_ranks(
    hypotheses: Sequence[Relation], fixed: Container[Expr]
) -> Iterator[Substitution]:
    """A variable whose rank a hypothesis bounds, as one that is declared with that rank."""
    for hypothesis in hypotheses:
        lhs, rhs = hypothesis.lhs, hypothesis.rhs
        rank, bound = (rhs, lhs) if hypothesis.kind == "=" and rhs.op is ops.RANK else (lhs, rhs)
        if rank.op is not ops.RANK or (most := size_of(bound)) is None:
            continue
        kind = kind_of(old := rank.args[0])
        if kind and old not in fixed and not (kind.diagonal or kind.orthonormal or kind.stochastic):
            kind = replace(kind, rank=most - Size(hypothesis.kind == "<"))
            new = replace(old, data=Variable(f"·{old.data.name}", kind))
            yield {old: new}, {old: new}


def _sparse_vectors(
    hypotheses: Sequence[Relation], fixed: Container[Expr]
) -> Iterator[Substitution]:
    """A vector with few entries that are not 0, as the largest entries of another."""
    for hypothesis in (each for each in hypotheses if _counts(each.lhs)):
        old, *others = variables(sides([hypothesis])) or [hypothesis.lhs]
        if others or old in fixed or kind_of(old) != kinds.MATRIX:
            continue
        for sparsity in Domain([old], [hypothesis], Signs()).of(Sparsity) * (extent(old)[1] == 1):
            new = replace(old, data=Variable(f"·{old.data.name}", kinds.MATRIX))
            most = len(sparsity.supports[0])
            last, dropped = entries(singular_values(diag(new)))[most - 1 : most + 1]
            kept = [where(2 * abs(entry) > last + dropped, entry, 0) for entry in entries(new)]
            yield {}, {old: assembled(kept)}


def _split_entries(
    hypotheses: Sequence[Relation], fixed: Container[Expr]
) -> Iterator[Substitution]:
    """A matrix of which the hypotheses only relate single entries, as so many scalars."""
    roots = sides(hypotheses)
    picks = [node for node in walk(roots) if node.op is SLICE and not node.shape]
    elsewhere = set(walk(roots, set(picks)))
    for old in dict.fromkeys(pick.args[0] for pick in picks):
        kind, count = kind_of(old), math.prod(extent(old))
        if kind != kinds.MATRIX or old in fixed or old in elsewhere or count > _MOST_ENTRIES:
            continue
        if all(entry_bounds(h, old) for h in hypotheses if depends(h.rhs - h.lhs, old)):
            continue
        new = {
            old[at]: ops.VARIABLE(data=Variable(f"·{old.data.name}{at}", kinds.SCALAR))
            for at in np.ndindex(extent(old))
        }
        yield new, {old: assembled(list(new.values()), like=old)}


def _merged_blocks(
    hypotheses: Sequence[Relation], fixed: Container[Expr]
) -> Iterator[Substitution]:
    """A block matrix of distinct variables, which the hypotheses use in no other way, as one."""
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
            yield {block: whole}, slices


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

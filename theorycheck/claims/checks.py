"""The limits on a statement, and the slips that show in it as it is written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..errors import InputError
from ..expr.graph import dimensions, variables, walk
from ..expr.indices import free_indices
from ..expr.nodes import Expr
from ..expr.symbols import symbol
from ..expr.unrolling import MAX_OPERATIONS
from ..operations import CONSTANT
from ..operations.unknowns import UNKNOWN, Unknown
from .chance import original

MAX_SIDE = 64
MAX_ENTRIES = 4_000_000


def check_limits(claim: str, roots: Sequence[Expr]) -> None:
    """Refuse a statement that is too large."""
    entries = 0
    for count, node in enumerate(walk(roots), 1):
        rows, columns = (max(side.largest, 0) for side in node.shape) if node.shape else (1, 1)
        entries += rows * columns
        if max(rows, columns) > MAX_SIDE:
            raise InputError(
                f"Claim {claim} has a matrix of up to {rows}×{columns}, and the limit is "
                f"{MAX_SIDE}×{MAX_SIDE}. Lower its sizes: most false claims fail at small ones."
            )
        if count > MAX_OPERATIONS or entries > MAX_ENTRIES:
            raise InputError(
                f"Claim {claim} is past the limit of {MAX_OPERATIONS:,} operations or "
                f"{MAX_ENTRIES:,} entries in all their results. Split it, or lower its sizes."
            )


def check_names(claim: str, roots: Sequence[Expr]) -> None:
    """Refuse two different things that a reader could not tell apart."""
    nodes = list(walk(roots))
    constants = [node.data for node in nodes if node.op is CONSTANT]
    shown = [*dict.fromkeys(map(original, variables(roots))), *dimensions(roots)]
    shown += [constant for constant in constants if not constant.inline]
    shown += {replace(Unknown.of(n), position=()) for n in nodes if n.op is UNKNOWN}
    # Separate sums may each have an index of one name.
    shown += {i.name: i for node in nodes for i in node.op.binds(node)}.values()
    for members in (shown, constants):
        for first, second in pairwise(sorted((m.name for m in members), key=symbol)):
            if symbol(first) == symbol(second):
                alike = f"named {first!r}" if first == second else f"({first} and {second})"
                raise InputError(
                    f"Claim {claim} has two different things {alike} that would print "
                    "alike. Rename one, or use the same declaration for both."
                )


def check_indices(claim: str, roots: Sequence[Expr], unknowns: Sequence[Expr]) -> None:
    """Refuse an index that nothing runs over, and an unknown whose size depends on one."""
    for index in sorted(frozenset().union(*map(free_indices, roots))):
        raise InputError(
            f"In claim {claim}, nothing runs over the index {index.name}. Put it under "
            f"tc.sum(..., over={index.name}) or tc.forall(..., over={index.name})."
        )
    for variable in filter(free_indices, unknowns):
        raise InputError(
            f"The size of {variable!r} changes with an index. Declare it with a tc.dim, and "
            "use a slice or a shorter sum."
        )

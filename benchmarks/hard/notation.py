"""Shorthand that the topics share."""

import theorycheck as tc


def squared(M: tc.Expr) -> tc.Expr:
    """The sum of the squared moduli of the entries."""
    return tc.norm(M, "fro") ** 2


def entries_between(low: int, A: tc.Expr, high: int, rows: int, columns: int) -> tc.Relation:
    """The entries of A lie from `low` to `high`."""
    return tc.norm(2 * A - (low + high) * tc.ones(rows, columns), "max") <= high - low


def nonnegative(A: tc.Expr, rows: int, columns: int) -> tc.Relation:
    """No entry of A is negative."""
    i, j = tc.index("i", rows), tc.index("j", columns)
    return tc.forall(A[i, j] >= 0, over=[i, j])

"""Shorthand that the topics share."""

import theorycheck as tc


def squared(M: tc.Expr) -> tc.Expr:
    """The sum of the squared moduli of the entries."""
    return tc.norm(M, "fro") ** 2


def between(low: int, A: tc.Expr, high: int, size: int) -> list[tc.Relation]:
    """The eigenvalues of A lie from `low` to `high`."""
    return [tc.loewner(low * tc.eye(size), A), tc.loewner(A, high * tc.eye(size))]

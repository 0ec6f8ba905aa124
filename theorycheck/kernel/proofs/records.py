"""A proof as plain data, and its replay.

A record is a table whose rows are lists: a tag, and then mostly the numbers of earlier rows. The
sub-expressions of the claim and their data come before the first row, and the theorem is the last.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from typing import Any

from flint import fmpq

from ...claims.propositions import Proposition
from ...expr.graph import walk
from ...expr.leaves import Kind
from ...expr.nodes import OPERATIONS, Expr
from ...expr.numbers import Exact, as_text, from_text
from . import analysis, rules, variables  # noqa: F401  (defines them)
from .goals import Goal, goals
from .limits import Budget, Exhausted, Rejected, require
from .terms import STORED, from_fields, kind_of, node_of
from .theorems import RULES, Kernel, Theorem

Record = list[list[Any]]

MOST_ROWS = 200_000
MOST_DIGITS = 10_000
REPLAY_STEPS = 10_000_000


def _preamble(claim: Proposition) -> list[Any]:
    return [None, *(item for node in walk(claim.roots) for item in (node, node.data))]


def _parts(item: Any) -> tuple[list[Any], tuple[Any, ...]]:
    """The start of an item's row, and the items whose numbers follow."""
    if isinstance(item, Theorem):
        return ["rule", item.rule], item.arguments
    if isinstance(item, Expr):
        return [item.op.name], (item.data, *item.args) if item.args else (item.data, item.shape)
    if isinstance(item, tuple):
        return ["tuple"], item
    if isinstance(item, Fraction | fmpq):
        return ["rational", as_text(item) if isinstance(item, Fraction) else str(item)], ()
    if isinstance(item, int | str):
        return ["plain", item], ()
    if isinstance(item, Kind):
        return ["kind", item.name], (int(item.complex), item.rank, item.counts)
    require(type(item).__name__ in STORED, f"a {type(item).__name__} cannot be stored")
    return [type(item).__name__], tuple(getattr(item, field.name) for field in fields(item))


def _key(item: Any) -> object:
    """Tells apart things that Python takes to be equal, such as 1, True and the fraction 1."""
    if isinstance(item, tuple):
        return tuple(map(_key, item))
    return isinstance(item, int) and type(item), item


def record(claim: Proposition, theorem: Theorem) -> Record:
    """The proof of a theorem about a claim."""
    preamble = _preamble(claim)
    numbers = {_key(item): number for number, item in reversed(list(enumerate(preamble)))}
    written: dict[object, tuple[int, list[Any]]] = {}
    stack: list[Any] = [theorem]
    while stack:
        if _key(item := stack.pop()) in numbers:
            continue
        head, parts = _parts(item)
        if missing := [part for part in parts if _key(part) not in numbers]:
            stack += [item, *reversed(missing)]
        else:
            row = (*head, *(numbers[_key(part)] for part in parts))
            numbers[_key(item)] = written.setdefault(
                _key(row), (len(preamble) + len(written), [*row])
            )[0]
    return [row for _, row in written.values()]


def replay(
    claim: Proposition, link: int, proof: Record, lemmas: Callable[[str, int], Goal] | None = None
) -> Theorem:
    """The theorem that proves a link of a claim, or else `Rejected` is raised."""
    budget = Budget(REPLAY_STEPS)
    kernel, items = Kernel(budget, lemmas) if lemmas else Kernel(budget), _preamble(claim)
    require(len(proof) <= MOST_ROWS, f"the proof is past the limit of {MOST_ROWS:,} rows")
    try:
        goal = goals(claim)[link]
        for row in proof:
            budget.spend(len(row))
            items.append(_made(kernel, items, *row))
    except Exhausted:
        raise Rejected(f"the proof is past the limit of {REPLAY_STEPS:,} steps") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise Rejected("the proof is malformed") from None
    theorem = items[-1]
    require(isinstance(theorem, Theorem), "the proof does not end in a theorem")
    require(theorem.statement == goal.conclusion, "the proof is of another statement")
    require(theorem.assumptions <= {*goal.given}, "the proof assumes what the claim does not")
    assert isinstance(theorem, Theorem)
    return theorem


def _made(kernel: Kernel, items: list[Any], tag: str, *row: Any) -> Any:
    if tag in ("plain", "rational"):
        (value,) = row
        require(isinstance(value, int | str) and len(str(value)) <= MOST_DIGITS, "a number is huge")
        return value if tag == "plain" else Exact(from_text(value))
    name, numbers = (row[0], row[1:]) if tag in ("rule", "kind") else (tag, row)
    parts = [items[number] for number in numbers]
    if tag == "rule":
        return RULES[name](kernel, *parts)
    if tag == "kind":
        return kind_of(name, *parts)
    if tag == "tuple":
        return tuple(parts)
    return from_fields(tag, *parts) if tag in STORED else node_of(OPERATIONS[tag], *parts)

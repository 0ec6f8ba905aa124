"""Declaring random variables."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..expr.leaves import Random
from ..expr.nodes import Expr
from ..operations.families import Family, declared_by, family
from ..operations.probability.draws import drawn


def random(*variables: Expr | Family) -> Any:
    """A random variable with any law on a variable's domain, independent of those of other calls.

    Several variables give as many random ones, with any joint law. So do the members of a family.
    """
    plain = [_plain(item) for item in variables]
    names, call = tuple(variable.data.name for variable in plain), object()
    if not names or len(set(names)) < len(names):
        raise InputError(
            "tc.random takes one variable or more, each with a name of its own, as in "
            "X, Y = tc.random(tc.scalar('X'), tc.scalar('Y'))."
        )
    made = []
    for variable in plain:
        data, counts = variable.data, variable.data.kind.counts
        law = Random(
            data.name, data.kind, data.low, data.high, names, ("joint",) * len(counts), call
        )
        made.append((Family if counts else drawn)(replace(variable, data=law)))
    return tuple(made) if made[1:] else made[0]


def copies(original: Expr | Family, count: int | Expr) -> Family:
    """A family of `count` variables with the law of a random one, independent of it and each other.

    If X and Y have a joint law, their copies with one subscript have it too.
    """
    variable = declared_by(original)
    if variable is None or not isinstance(variable.data, Random):
        raise InputError(
            f"tc.copies takes a variable from tc.random, but got {original!r:.60}. For copies of "
            "an expression, write it in the copies of its variables."
        )
    grown = family(original, count).variable
    law = replace(grown.data, inner_roles=("copy", *variable.data.roles), call=object())
    return Family(replace(grown, data=law))


def _plain(item: object) -> Expr:
    variable = declared_by(item)
    if variable is None:
        raise InputError(
            f"tc.random takes variables, as in tc.random(tc.scalar('X', 0, 1)), but got "
            f"{item!r:.60}. An expression in random variables is random already."
        )
    if isinstance(variable.data, Random):
        raise InputError(f"{variable!r} is random already. For more like it, use tc.copies.")
    return variable

"""The values of variables as the kernel takes them: by name, and with a scalar as a number."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...expr.nodes import Expr
from ...kernel.evaluator import Rows
from ...lowering.real_form import carrier, uncarried


def by_name(values: Mapping[Expr, Sequence[Sequence[Any]]]) -> dict[str, Any]:
    """From the rows of each variable."""
    return {v.data.name: rows if v.shape else rows[0][0] for v, rows in values.items()}


def from_carriers(variables: Iterable[Expr], carriers: Mapping[Expr, Rows]) -> dict[str, Any]:
    """From the rows of the real variables that stand for them."""
    return by_name({v: uncarried(v, carriers[carrier(v)]) for v in variables})

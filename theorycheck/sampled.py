"""Evaluating an inequality or an identity at points that the caller supplies."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .claims.base import Claim
from .claims.propositions import Proposition
from .errors import InputError
from .expr.graph import walk
from .expr.nodes import Expr
from .expr.sizes import Dims
from .lowering.real_form import carried, carrier
from .operations.maps import RIP
from .operations.quantifiers import BINDERS
from .operations.unknowns import has_unknowns
from .variables.kinds import domain

if TYPE_CHECKING:
    from .numeric import Floats, Layout

_SYMMETRY = 1e-12
_COPIES = 4
# No exact check follows, so rounding is given a wider berth than in the search.
_SAFETY = 4


@dataclass(frozen=True)
class Margins:
    """How a claim fares at each of some points, in floats: a measurement, never a verdict.

    `admissible` says where the hypotheses hold. `margin` is the least over the claim's links: NaN
    at a point that is not admissible, and 0 where rounding could explain its sign.
    """

    admissible: NDArray[np.bool_]
    margin: Floats

    @property
    def violated(self) -> NDArray[np.bool_]:
        """Where the hypotheses hold, and the conclusion fails by more than rounding."""
        return self.margin < 0


def margins(claim: Claim, dims: Mapping[str, int], values: Mapping[str, ArrayLike]) -> Margins:
    """Evaluate an `Inequality` or an `Identity` at many points, such as the iterates of a run.

    `values` gives each variable one value for all the points, or a stack with the points along
    the first axis. Sizes and values that the claim does not mention are ignored.
    """
    from .search.charts import plain_chart
    from .search.screening.measures import outputs
    from .search.screening.space import Space

    if not isinstance(claim, Proposition):
        raise InputError(f"tc.margins takes an Inequality or an Identity, not {claim!r:.60}.")
    if claim.supports:
        raise InputError(f"tc.margins needs numbers, and claim {claim.id} has random variables.")
    if has_unknowns(claim.roots):
        raise InputError(
            f"tc.margins needs numbers, and claim {claim.id} has an unknown function, set or "
            "operator. Write its values as variables."
        )
    if any(node.op in (*BINDERS, RIP) for node in walk(claim.roots)):
        raise InputError(
            f"tc.margins evaluates formulas, and claim {claim.id} runs over a variable. State it "
            "in closed form, or leave that variable free and give its values."
        )
    for dim in claim.dims:
        if dims.get(dim.name) not in range(dim.low, dim.high + 1):
            raise InputError(
                f"Claim {claim.id} needs dims[{dim.name!r}], a whole number from {dim.low} to "
                f"{dim.high}, but got {dims.get(dim.name)!r}."
            )
    sizes = {dim.name: int(dims[dim.name]) for dim in claim.dims}
    chart = plain_chart(instance := claim.instance(sizes))
    # A singular matrix that was built in floats is semidefinite only up to rounding.
    declared = (r for v in instance.variables for r in domain(v) if r.kind == "loewner")
    cones = list(map(instance.real.relation, declared))
    tested = [r for r in chart.tested if r not in cones]
    chart = replace(chart, built=chart.built + cones, tested=tested)
    space = Space(chart, outputs(chart), sizes)
    points = _packed(
        space.layout, {carrier(v): _stack(v, sizes, values) for v in instance.variables}
    )
    readings = space.read(points)
    with np.errstate(all="ignore"):
        errors = _SAFETY * space.errors(points, readings.slack, readings.scale, _COPIES)
        by_link = np.where(np.abs(readings.slack) > errors, readings.slack / readings.scale, 0.0)
    least = np.where(readings.admissible, by_link.min(axis=0), np.nan)
    return Margins(readings.admissible, least)


def _packed(layout: Layout, stacks: Mapping[Expr, Floats]) -> Floats:
    lengths = {len(stack) for stack in stacks.values()} - {1}
    if len(lengths) > 1:
        raise InputError(f"The values are stacks of {sorted(lengths)} points; make them equal.")
    # The last column takes the entries that have no place, which are zero.
    points = np.zeros((max(lengths, default=1), layout.width + 1))
    for variable, stack in stacks.items():
        places = layout.places[variable]
        points[:, places] = stack
        points[:, -1] = 0
        size = np.abs(stack).max(axis=(1, 2), keepdims=True)
        if np.any(np.abs(points[:, places] - stack) > _SYMMETRY * size):
            wanted = "diagonal" if variable.data.kind.diagonal else "symmetric"
            raise InputError(f"The claim declares {variable.data.name} {wanted}; its value is not.")
    return points[:, :-1]


def _stack(variable: Expr, dims: Dims, values: Mapping[str, ArrayLike]) -> Floats:
    """The values of a variable's carrier, with the points along the first axis."""
    name, shape = variable.data.name, tuple(side.at(dims) for side in variable.sides)
    if name not in values:
        raise InputError(f"The claim mentions {name}; give it a value with the others.")
    value, wanted = np.asarray(values[name]), shape if variable.shape else ()
    if wanted not in (value.shape, value.shape[1:]):
        raise InputError(
            f"{name} has shape {value.shape}; give one value of shape {wanted}, or a stack of them."
        )
    if not variable.complex and np.iscomplex(value).any():
        raise InputError(f"The claim declares {name} real; its value is not.")
    stack = value.reshape(-1, *shape).astype(complex if variable.complex else float)
    return np.asarray(carried(variable, stack) if variable.complex else stack, dtype=float)

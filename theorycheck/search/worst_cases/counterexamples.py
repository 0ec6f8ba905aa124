"""Taking the rounded values of a worst case to the kernel."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from ...errors import NotCertified
from ...expr.nodes import Expr
from ...expr.sizes import ONE, Dims
from ...kernel.certificates import certify
from ...kernel.evaluator import Rows
from ...results import Witness
from ..campaign import Campaign
from ..certifying.certifier import Certifier, Counterexample
from ..certifying.naming import by_name
from ..certifying.simplify import simplest

# Nobody checks a witness with more samples by hand.
_MOST_SIMPLIFIED = 5


def certified(
    campaign: Campaign, dims: Dims, link: int, values: Mapping[Expr, Rows]
) -> Witness | None:
    """The witness at some values, or at a solution of the claim's equations near them."""
    instance = campaign.claim.instance(dims)
    named = by_name(values)
    if named.keys() != {variable.data.name for variable in instance.variables}:
        return None
    with suppress(NotCertified):
        return certify(campaign.claim, dims, named, link)
    if not any(h.kind == "=" and h.lhs.sides == (ONE, ONE) for h in instance.hypotheses):
        return None
    plain, certifier = campaign.atlas.plain(dims), Certifier(campaign.atlas)
    point = plain.layout.pack({v: _rows(v, named[v.data.name]) for v in instance.variables})
    return next((found.witness for found in certifier.broken_nearby(plain, link, point)), None)


def simplified(campaign: Campaign, witness: Witness) -> Witness:
    """A witness with shorter numbers, if it has few."""
    data = campaign.claim.instance(witness.dims).data
    if witness.radius or sum(len(each.samples) for each in data) > _MOST_SIMPLIFIED:
        return witness
    plain, values = campaign.atlas.plain(witness.dims), witness.fractions
    point = plain.layout.pack({v: _rows(v, values[v.data.name]) for v in plain.layout.places})
    certifier = Certifier(campaign.atlas)
    return simplest(certifier, [Counterexample(plain, point, witness)], plain)


def _rows(variable: Expr, value: object) -> Rows:
    rows: Rows = np.array(value, dtype=object).reshape(variable.sides[0].offset, -1).tolist()
    return rows

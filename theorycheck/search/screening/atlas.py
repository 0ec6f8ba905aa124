"""All the spaces of one claim."""

from __future__ import annotations

from ...claims.propositions import Proposition
from ...expr.nodes import Expr
from ...expr.sizes import Dims
from ...lowering.instances import Instance
from ..charts import Chart, plain_chart, solved_charts
from .measures import outputs
from .space import Space


class Atlas:
    """Makes a claim's spaces at any sizes. Sizes that share an instance share its charts."""

    def __init__(self, claim: Proposition) -> None:
        self.claim = claim
        self._solved: dict[Instance, list[tuple[Chart, list[Expr]]]] = {}
        self._plain: dict[Instance, tuple[Chart, list[Expr]]] = {}

    def solved(self, dims: Dims) -> list[Space]:
        """The spaces in which hypotheses are met by construction. Equations may give several."""
        instance = self.claim.instance(dims)
        solved = self._solved.get(instance)
        if not solved or any(chart.sized for chart, _ in solved):
            solved = [(chart, outputs(chart)) for chart in solved_charts(instance, dims)]
            self._solved[instance] = solved
        return [Space(chart, expressions, dims) for chart, expressions in solved]

    def plain(self, dims: Dims) -> Space:
        """The space whose coordinates are the variables' own entries."""
        if (instance := self.claim.instance(dims)) not in self._plain:
            self._plain[instance] = (chart := plain_chart(instance)), outputs(chart)
        return Space(*self._plain[instance], dims)

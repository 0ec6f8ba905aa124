"""The notation and hypotheses that the claims of a page share, so that each is shown once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...results import Description, Hypotheses, Result
from .. import markdown
from ..formulas import Dialect
from ..markdown import text

# With fewer users, a declaration is easier to read beside the claims themselves.
_FEWEST_USERS = 3


class Preamble:
    """What `claims` have in common. `Preamble([])` shares nothing, and leaves each claim whole."""

    def __init__(self, claims: Sequence[Result]) -> None:
        statements = [claim.statement for claim in claims]
        self._variables = _common_variables(statements)
        users = Counter(tex for s in statements for tex in dict.fromkeys(s.definitions))
        symbols = {tex: symbol for s in statements for tex, symbol in s.symbols.items()}
        # A symbol with two meanings on the page is defined by each claim that has it.
        meanings = Counter(symbols.values())
        self._definitions = [
            tex for tex in users if users[tex] > 1 and meanings[symbols.get(tex, "")] == 1
        ]
        self.regions: list[Hypotheses] = []
        for region in (region for s in statements for region in s.hypotheses):
            if region.name and region not in self.regions:
                self.regions.append(region)

    def own_variables(self, statement: Description) -> list[str]:
        """All of a claim's variables or none, since some would be taken for all."""
        return [] if {*statement.variables} <= {*self._variables} else statement.variables

    def own_definitions(self, statement: Description) -> list[str]:
        """The definitions that the top of the page does not give."""
        return [tex for tex in statement.definitions if tex not in self._definitions]

    def link(self, region: Hypotheses) -> str:
        """The name of one of `regions`, linked to its hypotheses."""
        position = self.regions.index(region)
        return f"[{self._label(position)}](#region.{position + 1})"

    def sections(self, math: Dialect) -> list[str]:
        """The notation and the regions."""
        regions = [
            markdown.blocks(
                [
                    f'<a id="region.{position + 1}"></a>**{self._label(position)}**',
                    markdown.bullets(map(math.inline, region.formulas)),
                    markdown.paragraphs(region.note),
                ]
            )
            for position, region in enumerate(self.regions)
        ]
        variables = "; ".join(map(math.inline, self._variables))
        notation = [
            variables and f"Unless a claim declares its own variables, it is for {variables}.",
            markdown.bullets(map(math.inline, self._definitions)),
        ]
        return [markdown.section("Notation", notation), markdown.section("Hypotheses", regions)]

    def _label(self, position: int) -> str:
        name = self.regions[position].name
        earlier = sum(region.name == name for region in self.regions[:position])
        return text(f"{name} (variant {earlier + 1})" if earlier else name)


def _common_variables(statements: Sequence[Description]) -> list[str]:
    """The declarations that serve the most claims, if they serve at least half of the page."""

    def served(variables: list[str]) -> int:
        return sum(bool(s.variables) and {*s.variables} <= {*variables} for s in statements)

    counts = Counter(tuple(s.variables) for s in statements)
    best = max((list(variables) for variables, _ in counts.most_common(8)), key=served, default=[])
    return best if served(best) >= max(_FEWEST_USERS, len(statements) / 2) else []

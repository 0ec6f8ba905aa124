"""The notation and hypotheses that the claims of a page share, so that each is shown once."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..results import Hypotheses, Result
from . import markdown
from .markdown import GITHUB, text

# With fewer users, a declaration is easier to read beside the claims themselves.
_FEWEST_USERS = 3


class Setting:
    """What `claims` have in common. `Setting([])` shares nothing, and leaves each claim whole."""

    def __init__(self, claims: Sequence[Result]) -> None:
        statements = [claim.statement for claim in claims]
        variables = Counter(tex for s in statements for tex in dict.fromkeys(s.variables))
        definitions = Counter(tex for s in statements for tex in dict.fromkeys(s.definitions))
        # A symbol with two meanings on the page is explained by each claim that has it.
        meanings = Counter(map(_symbol, variables + definitions))

        def shared(users: Counter[str], fewest: int) -> list[str]:
            return [tex for tex in users if users[tex] >= fewest and meanings[_symbol(tex)] == 1]

        self._variables = shared(variables, _FEWEST_USERS)
        self._definitions = shared(definitions, 2)
        self.notation = {*self._variables, *self._definitions}
        self.regions: list[Hypotheses] = []
        for region in (region for s in statements for region in s.hypotheses):
            if region.name and region not in self.regions:
                self.regions.append(region)

    def link(self, region: Hypotheses) -> str:
        """The name of one of `regions`, linked to its hypotheses."""
        position = self.regions.index(region)
        return f"[{self._label(position)}](#region.{position + 1})"

    def sections(self) -> list[str]:
        """The notation and the regions."""
        regions = [
            markdown.blocks(
                [
                    f'<a id="region.{position + 1}"></a>**{self._label(position)}**',
                    markdown.bullets(map(GITHUB.inline, region.formulas)),
                    markdown.paragraphs(region.note),
                ]
            )
            for position, region in enumerate(self.regions)
        ]
        notation = [
            "; ".join(map(GITHUB.inline, self._variables)),
            markdown.bullets(map(GITHUB.inline, self._definitions)),
        ]
        return [markdown.section("Notation", notation), markdown.section("Hypotheses", regions)]

    def _label(self, position: int) -> str:
        name = self.regions[position].name
        earlier = sum(region.name == name for region in self.regions[:position])
        return text(f"{name} (variant {earlier + 1})" if earlier else name)


def _symbol(tex: str) -> str:
    """What a range, a declaration or a definition is about."""
    return re.split(r" \\in | \\le | = ", re.sub(r"^\d+ \\le ", "", tex))[0]

"""The notation and hypotheses that the claims of a page share, so that each is shown once."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..results import Hypotheses, Result
from . import markdown
from .markdown import GITHUB, text

# With fewer users, a symbol is easier to read beside the claims themselves.
_FEWEST_USERS = 3
_SYMBOL = re.compile(r"(?:\d+ \\le )?(.*?)(?: \\in | \\le | = |$)")


class Setting:
    """What `claims` have in common. `Setting([])` shares nothing, and leaves each claim whole."""

    def __init__(self, claims: Sequence[Result]) -> None:
        statements = [claim.statement for claim in claims]
        variables = Counter(tex for s in statements for tex in dict.fromkeys(s.variables))
        definitions = Counter(tex for s in statements for tex in dict.fromkeys(s.definitions))
        # Claims may give one symbol different meanings. The commonest is the page's.
        meanings: dict[str, str] = {}
        for tex, users in (variables + definitions).most_common():
            if users >= _FEWEST_USERS:
                meanings.setdefault(_SYMBOL.findall(tex)[0], tex)
        self.notation = set(meanings.values())
        self._variables = [tex for tex in variables if tex in self.notation]
        self._definitions = [tex for tex in definitions if tex in self.notation]
        self.regions: list[Hypotheses] = []
        for region in (region for s in statements for region in s.hypotheses):
            if region.name and region not in self.regions:
                self.regions.append(region)

    def link(self, region: Hypotheses) -> str:
        """The name of one of `regions`, linked to its hypotheses."""
        position = self.regions.index(region)
        return f"[{self._label(position)}](#region.{position + 1})"

    def sections(self) -> list[str]:
        """The regions and the notation."""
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
            "A claim that gives a symbol another meaning says so." if self.notation else "",
            ", ".join(map(GITHUB.inline, self._variables)),
            markdown.bullets(map(GITHUB.inline, self._definitions)),
        ]
        return [markdown.section("Hypotheses", regions), markdown.section("Notation", notation)]

    def _label(self, position: int) -> str:
        name = self.regions[position].name
        earlier = sum(region.name == name for region in self.regions[:position])
        return text(f"{name} (variant {earlier + 1})" if earlier else name)

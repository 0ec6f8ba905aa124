"""The editions of the source, and what the latest one calls each claim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from ...results import Result
from ..index import Index


class Editions:
    """`names` are the keys of `cite`, earliest first; none if they name different sources."""

    def __init__(self, index: Index) -> None:
        self._index = index
        claims = [claim for claim in index.audit.claims if claim.role in ("result", "step")]
        fullest_first = sorted(claims, key=lambda claim: -len(claim.cite))
        lateness = Counter({edition: 0 for claim in fullest_first for edition in claim.cite})
        revisions = [claim for claim in claims if claim.revises in index.claims]
        for claim in revisions:
            lateness.update(claim.cite.keys())
            lateness.subtract(index.claims[claim.revises or ""].cite.keys())
        # Keys that never meet on one claim name different sources, not editions of one.
        related = len(lateness) == 1 or revisions or any(len(claim.cite) > 1 for claim in claims)
        self.names = sorted(lateness, key=lateness.__getitem__) if related else []
        self.latest = "".join(self.names[-1:])

    def is_current(self, claim: Result, cite: Mapping[str, str] | None = None) -> bool:
        """Whether the claim is as the latest edition prints it, going by `cite` if there is one."""
        revised = any(later.role == claim.role for later in self._index.revisions[claim.id])
        return self._is_latest(cite or claim.cite) and not revised

    def _is_latest(self, cite: Mapping[str, str]) -> bool:
        return self.latest in cite or not cite.keys() & self.names

    def place(self, cite: Mapping[str, str]) -> str:
        """The last of the places. It names its edition unless that is the latest."""
        if self.latest in cite:
            return cite[self.latest]
        names = [name for name in self.names if name in cite] or [*cite]
        return f"{names[-1]} {cite[names[-1]]}" if names else ""

    def links(self, claims: Sequence[Result]) -> list[str]:
        """Links that name the claims by their places, and by their ids where that is needed."""
        places = [self.place(claim.cite) for claim in claims]
        uses = Counter(places)
        return [
            self._index.link(
                claim.id, f"{place} ({claim.id})" if place and uses[place] > 1 else place
            )
            for claim, place in zip(claims, places, strict=True)
        ]

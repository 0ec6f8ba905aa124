"""Where everything in a report is: the file of each page, the anchor of each claim."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..results import Audit, Page, Result
from .markdown import text

SUMMARY = "README.md"
# No module's page has such a name: a double hyphen is followed by a number or a digest there.
FINDINGS, TABLES = "all--findings.md", "all--tables.md"
HTML = "report.html"
MARGINS = "figures/margins.svg"

_LONGEST_NAME = 60
# The summary's name, and the names that Windows keeps for devices whatever their extension.
_RESERVED = re.compile(r"(readme|con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class Index:
    """The claims of an audit by id and by page, with links to them."""

    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.claims = {claim.id: claim for claim in audit.claims}
        self.on_page: dict[str, list[Result]] = defaultdict(list)
        self.repairs: dict[str | None, list[Result]] = defaultdict(list)
        self.revisions: dict[str | None, list[Result]] = defaultdict(list)
        for claim in audit.claims:
            self.on_page[claim.page].append(claim)
            self.repairs[claim.repairs].append(claim)
            self.revisions[claim.revises].append(claim)
        self.results = [claim for claim in audit.claims if claim.role == "result"]
        declared = {page.name: page for page in audit.pages}
        self.pages = [
            declared.get(name) or Page(name=name, title=name or "Claims")
            for name in dict.fromkeys([*declared, *self.on_page])
            if name in self.on_page
        ]
        self._page_names = _safe_names(page.name for page in self.pages)
        self._claim_names = _safe_names(self.claims)
        self.parts = {page: [claims] for page, claims in self.on_page.items()}
        self._part_of = dict.fromkeys(self.claims, 1)

    def divide(self, page: str, parts: list[list[Result]]) -> None:
        """Spread the claims of a page over several files."""
        self.parts[page] = parts
        self._part_of |= {claim.id: n for n, claims in enumerate(parts, 1) for claim in claims}

    def file(self, page: str, part: int = 1) -> str:
        """The path of a page, from the top of the report."""
        return self._page_names[page] + (f"--{part}.md" if part > 1 else ".md")

    def anchor(self, id: str) -> str:
        """A claim's place on its page. The anchors that GitHub gives headings have no dot."""
        return f"claim.{self._claim_names[id]}"

    def figure(self, id: str, number: int) -> str:
        """The path of one of a claim's figures."""
        return f"figures/{self._claim_names[id]}.{number}.svg"

    def link(self, id: str, label: str = "") -> str:
        """A claim's id, or `label`, linked if the claim was in the run."""
        if id not in self.claims:
            return text(id)
        file = self.file(self.claims[id].page, self._part_of[id])
        return f"[{text(label or id)}]({file}#{self.anchor(id)})"

    def links(self, ids: Iterable[str]) -> str:
        """Several links, with commas between."""
        return ", ".join(map(self.link, ids))

    def page_link(self, page: Page) -> str:
        """A page's title, linked."""
        return f"[{text(page.title or page.name)}]({self.file(page.name)})"


def _safe_names(names: Iterable[str]) -> dict[str, str]:
    """A short lower-case ASCII name for each, distinct on any file system and fit for a URL."""
    slugs = {name: _slug(name) for name in names}
    uses = Counter(slugs.values())
    # No slug has a double hyphen, so a name with a digest cannot meet one without.
    return {
        name: slug
        if uses[slug] == 1 and not _RESERVED.fullmatch(slug)
        else f"{slug.replace('.', '-')}--{hashlib.sha256(ascii(name).encode()).hexdigest()[:12]}"
        for name, slug in slugs.items()
    }


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = re.sub(r"[^a-z0-9_]+", lambda gap: "." if gap[0] == "." else "-", letters)
    return words[:_LONGEST_NAME].strip(".-_") or "claims"

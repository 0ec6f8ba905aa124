"""The findings as an author needs them: what is wrong, where, and what to read in its place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...results import Result
from .. import markdown, wording
from ..formulas import Dialect
from ..index import FINDINGS, SUMMARY, Index
from ..markdown import text
from ..pages.claims import correction
from ..pages.witnesses import in_a_line
from .causes import Cause, Effect, causes
from .editions import Editions

_MOST_CORRECTIONS, _MOST_PLACES = 6, 4


def findings_text(index: Index, math: Dialect) -> str:
    """The page of every finding with all its effects; empty if there is none."""
    found, writer = causes(index), _Writer(index, math)
    items = [writer.item(n, cause, cause.effects, whole=True) for n, cause in enumerate(found, 1)]
    body = writer.lists(found, items)
    return body and markdown.blocks(
        ["# All the findings", f"[Back to the summary]({SUMMARY})", body]
    )


def section(index: Index, math: Dialect, room: int) -> str:
    """The findings that matter most, in at most `room` lines."""
    found, writer = causes(index), _Writer(index, math)
    items: list[str] = []
    for number, cause in enumerate(found, 1):
        if not cause.prominent and found[0].prominent:
            break
        item = writer.item(number, cause, cause.leading, whole=False)
        if _framed(found, [*items, item], writer).count("\n") >= room:
            break
        items.append(item)
    return _framed(found, items, writer) if found else ""


def _framed(found: Sequence[Cause], items: Sequence[str], writer: _Writer) -> str:
    rest = found[len(items) :]
    where = "" if any(cause.prominent for cause in rest) else " in steps of the proofs"
    more = f", and {len(rest):,} more{where}" if rest else ""
    link = f"[All the findings]({FINDINGS}) has every claim that these explain{more}."
    return markdown.section("Findings", [writer.lists(found, items), link])


def repaired(claims: Sequence[Result], index: Index) -> str:
    """Whether the repairs of some false claims are proved; empty if they have none."""
    repairs = [repair for claim in claims for repair in index.repairs[claim.id]]
    first = {wording.verdict(repair): repair for repair in reversed(repairs)}
    verdicts = ", ".join(index.link(repair.id, verdict) for verdict, repair in first.items())
    mended = sum(bool(index.repairs[claim.id]) for claim in claims)
    part = f" for {mended} of these {len(claims)}" * (mended < len(claims))
    unproved = ", not proved" * all(repair.verdict == "held" for repair in repairs)
    return verdicts and f"Repair{part}: {verdicts}{unproved}."


class _Writer:
    def __init__(self, index: Index, math: Dialect) -> None:
        self._index, self._math, self._editions = index, math, Editions(index)

    def lists(self, found: Sequence[Cause], items: Sequence[str]) -> str:
        """The items of the first causes, under a label wherever their kind changes."""
        parts = []
        for label, group in groupby(zip(found, items, strict=False), lambda x: self._label(x[0])):
            parts += [label, "\n".join(item for _, item in group)]
        return markdown.blocks(parts)

    def item(self, number: int, cause: Cause, effects: Sequence[Effect], *, whole: bool) -> str:
        """A cause, with a line for each correction and one for its smallest counterexample."""
        groups: dict[tuple[object, ...], list[Effect]] = {}
        for effect in effects:
            erratum = effect.erratum
            said = (erratum.printed, erratum.read, effect.gap, *erratum.cite.items())
            particular = (erratum.detail, effect.current) * whole
            groups.setdefault(said + particular, []).append(effect)
        lines = [self._correction(group, whole=whole) for group in groups.values()]
        if not whole and len(lines) > _MOST_CORRECTIONS:
            lines[_MOST_CORRECTIONS - 1 :] = [
                f"[And {len(lines) - _MOST_CORRECTIONS + 1} more]({FINDINGS})."
            ]
        heading = self._heading(cause)
        # With nothing else to name the finding, its claims do.
        if len(lines) == 1 and not cause.erratum.title and cause.erratum.severity == "unrated":
            heading = f"{lines.pop()} {heading}"
        lines += self._counterexample(cause)
        marker = f"{number}. "
        nested = (f"{' ' * len(marker)}- {line}" for line in lines)
        return "\n".join([marker + heading, *nested])

    def _label(self, cause: Cause) -> str:
        if not cause.prominent:
            return "**In steps of the proofs alone:**"
        if not cause.current:
            earlier = " or ".join(map(text, self._editions.names[:-1])) or "earlier"
            return f"**Found only in the {earlier} edition:**"
        return "**Only on one reading:**" * cause.reading

    def _heading(self, cause: Cause) -> str:
        erratum = cause.erratum
        severity = "" if erratum.severity == "unrated" else erratum.severity.capitalize()
        name = ": ".join(filter(None, [severity, text(erratum.title.strip().rstrip("."))]))
        cited = {edition for effect in cause.effects for edition in effect.cite}
        earlier = [text(edition) for edition in self._editions.names[:-1] if edition in cited]
        also = f"It is in the {wording.listed(earlier)} edition too." * bool(
            earlier and cause.current
        )
        reason = text(erratum.reason) or "No erratum is recorded."
        return " ".join(filter(None, [name and f"**{name}.**", reason, also]))

    def _correction(self, effects: Sequence[Effect], *, whole: bool) -> str:
        effects = sorted(effects, key=lambda effect: effect.erratum.reading)
        erratum, gap = effects[0].erratum, effects[0].gap
        claims = [effect.claim for effect in effects]
        links = self._editions.links(claims)
        readings = [effect.erratum.reading.strip().rstrip(".") for effect in effects]
        for at, reading in enumerate(readings):
            if reading:
                again = reading in readings[:at]
                links[at] += (
                    " (on that reading)" if again else f" (on one reading: {text(reading)})"
                )
        if not whole and len(links) > _MOST_PLACES:
            links[_MOST_PLACES - 1 :] = [f"and {len(links) - _MOST_PLACES + 1:,} more"]
        subjects = "; ".join(links)
        said = [text(erratum.detail) * whole, correction(erratum, self._math)]
        place = self._editions.place(erratum.cite)
        if place in ("", self._editions.place(claims[0].cite)):
            parts = [f"{'A gap in the proof of ' * gap}{subjects}.", *said]
        else:
            verb = "leaves a gap in the proof of" if gap else "breaks"
            parts = [f"{text(place)}.", *said, f"As printed it {verb} {subjects}."]
        return " ".join(filter(None, [*parts, "" if gap else repaired(claims, self._index)]))

    def _counterexample(self, cause: Cause) -> Iterator[str]:
        effects = sorted(cause.leading, key=lambda effect: bool(effect.erratum.reading))
        claims = [effect.claim for effect in effects if not effect.gap] or cause.asides
        exact = [(claim, claim.witness) for claim in claims if claim.witness]
        if exact:
            claim, witness = min(exact, key=lambda x: len(str(x[1].values)))
            label, shown = "Exact counterexample", in_a_line(claim, witness, self._math)
        elif claims:
            claim = claims[0]
            label, shown = "Measured", text(wording.first_sentence(claim.reason).rstrip("."))
        else:
            return
        name = self._editions.place(claim.cite) or claim.id
        of = f" for {text(name)}" * (len(effects) > 1 or claim in cause.asides)
        yield f"{self._index.link(claim.id, label)}{of}{shown and ': '}{shown}."

"""The results and what they rest on, as a Mermaid flowchart."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...results import Result
from .. import markdown, wording
from ..index import Index
from ..survival import Standing, by_standing, reachable

# With more results than this, a box for each makes a graph that nobody can follow.
_MOST_BOXES = 14
_MOST_PAGES = 30
_MOST_IDS = 6
_LONGEST_LABEL = 40

_COMPACT = '%%{init: {"flowchart": {"nodeSpacing": 30, "rankSpacing": 24, "padding": 6}}}%%'
_CAPTIONS_AND_COLOURS = {
    Standing.SOUND: ("passes, steps too", "#b7e4c7"),
    Standing.STEPLESS: ("passes, no steps listed", "#e3f4e8"),
    Standing.UNSETTLED: ("passes, a step unsettled", "#dbe9f6"),
    Standing.GAPPED: ("passes, a step is false", "#fff1b8"),
    Standing.FLAWED: ("passes, a gap in its proof", "#fff1b8"),
    Standing.READING: ("fails on one reading", "#ffe3c9"),
    Standing.REPAIRED: ("false, with a repair", "#ffc9a0"),
    Standing.FALSE: ("false", "#f8a9a9"),
    Standing.UNDECIDED: ("undecided", "#e4e4e4"),
}

Edges = dict[str, list[str]]


def flowchart(index: Index) -> str:
    """The graph with its legend; nothing if no result rests on another."""
    rests_on = {result.id: _nearest_results(result, index) for result in index.results}
    pages: dict[str, list[Result]] = {}
    for result in index.results:
        pages.setdefault(result.page, []).append(result)
    grouped = len(index.results) > _MOST_BOXES
    if not any(rests_on.values()) or (grouped and len(pages) > _MOST_PAGES):
        return ""
    groups = pages if grouped else {result.id: [result] for result in index.results}
    nodes = {r.id: f"n{number}" for number, group in enumerate(groups.values()) for r in group}
    lines = [_COMPACT, "flowchart TD"]
    edges: Edges = {}
    for name, results in groups.items():
        node = nodes[results[0].id]
        boxes = list(_boxes(node, results, index, grouped))
        lines += [f'subgraph {node}["{_label(name)}"]', *boxes, "end"] if grouped else boxes
        sources = (nodes[id] for result in results for id in rests_on[result.id])
        edges[node] = [source for source in dict.fromkeys(sources) if source != node]
    lines += [f"{source} --> {node}" for node, kept in _reduced(edges).items() for source in kept]
    lines += [
        f"classDef {standing.name} fill:{colour},stroke:#666,color:#111"
        for standing, (_, colour) in _CAPTIONS_AND_COLOURS.items()
    ]
    if grouped:
        lines += ["classDef page fill:none,stroke:#999", f"class {','.join(edges)} page"]
    unit = "page" if grouped else "result"
    legend = f"Arrows lead from a {unit} to those that use it, less any that a longer path implies."
    return markdown.blocks([markdown.fenced("mermaid", "\n".join(lines)), legend])


def _nearest_results(result: Result, index: Index) -> list[str]:
    """The results that it uses, directly or through proof steps."""

    def uses(id: str) -> list[str]:
        claim = index.claims[id]
        stop = claim.role == "result" and claim is not result
        return [] if stop else [used for used in claim.uses if used in index.claims]

    return [id for id in reachable(result.id, uses) if index.claims[id].role == "result"]


def _reduced(edges: Edges) -> Edges:
    """The edges without those that others imply. Pages can use each other, so cycles may occur."""
    kept = {node: list(targets) for node, targets in edges.items()}
    for node, targets in edges.items():
        for target in targets:
            kept[node].remove(target)
            if target not in reachable(node, kept.__getitem__):
                kept[node].append(target)
    return kept


def _boxes(node: str, results: Sequence[Result], index: Index, grouped: bool) -> Iterator[str]:
    for standing, members in by_standing(results, index).items():
        ids = [member.id for member in members]
        if len(ids) > _MOST_IDS:
            ids[_MOST_IDS - 1 :] = [f"and {len(ids) - _MOST_IDS + 1} more"]
        caption, _ = _CAPTIONS_AND_COLOURS[standing]
        label = "<br>".join([f"<b>{caption}</b>", *map(_label, ids)])
        yield f'{node}{standing.name if grouped else ""}["{label}"]:::{standing.name}'


def _label(raw: str) -> str:
    """Mermaid reads Markdown, HTML and its own keywords in labels, so punctuation goes by code."""
    short = wording.shortened(raw, _LONGEST_LABEL)
    special = r"[^\w .]|_|\.(?!\w)|(?<=www)\.|(?<=direction) "
    return re.sub(special, lambda char: f"#{ord(char[0])};", short, flags=re.IGNORECASE) or "claims"

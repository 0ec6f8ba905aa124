"""Further hypotheses that put the atoms of a law where chance and descent would not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ... import operations as ops
from ...expr.graph import sides, variables, walk
from ...expr.nodes import Expr, Relation
from ...operations import logic
from ...operations.probability.laws import WEIGHT

_MOST_EVENTS = 4

Placement = list[tuple[Relation, bool]]
"""Some relations, and whether each is to hold."""


def placements(given: Sequence[Relation], links: Sequence[Relation]) -> Iterator[Placement]:
    """Those that are worth a chart of their own."""
    if any(v.data.kind == WEIGHT for v in variables(sides([*given, *links]))):
        yield from _at_named_values(given)
        yield from _across_a_threshold(links)


def _at_named_values(given: Sequence[Relation]) -> Iterator[Placement]:
    """Where hypotheses name values, as P(X = 1) = 1/2 does: an atom at each, and all at those."""
    laws: dict[str, dict[Expr, list[Relation]]] = {}
    for node in walk(sides(given)):
        if node.op is logic.COMPARISON and node.data == "=":
            for atom in (side for side in node.args if side.op is ops.VARIABLE):
                name, is_atom, _ = atom.data.name.partition("@")
                if is_atom:
                    laws.setdefault(name, {}).setdefault(atom, []).append(logic.atom(node))
    turns = [(j, values) for atoms in laws.values() for j, values in enumerate(atoms.values())]
    some = [(values[j], True) for j, values in turns if j < len(values)]
    if some:
        yield some
    if len(some) < len(turns):
        yield [(values[j % len(values)], True) for j, values in turns]


def _across_a_threshold(links: Sequence[Relation]) -> Iterator[Placement]:
    """The first outcomes in an event and the others not, or the first exactly on its edge.

    A probability jumps as an atom crosses a threshold. Descent stops at such a cliff, but it can
    follow a wall, and a chart can often solve for the threshold.
    """
    weighed = (node.args[1] for node in walk(sides(links)) if node.op is ops.MUL)
    events = [logic.holds(event) for event in dict.fromkeys(weighed) if event.op.logical]
    if len(events) > _MOST_EVENTS:
        # Among many outcomes, the weights can bring the worst threshold to any one in the tail.
        event = events[len(events) // 5]
        yield [(event, logic.truth(event) in walk(link.lhs for link in links))]
        return
    for count in range(1, min(len(events), 3)):
        yield [(event, place < count) for place, event in enumerate(events)]
    parts = walk(map(logic.truth, events[:1]), children=lambda node: node.args * node.op.logical)
    for edge in (node for node in parts if node.op is logic.COMPARISON):
        yield from [[(Relation("=", *edge.args), True)]] * (edge.data in ("<=", "<"))

"""Cutting a proof down. A line that goes leaves its reasons and sources to those that cite it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

from ...expr.graph import remembered, walk
from ...expr.nodes import Relation
from ...kernel.proofs.signs import SQUARES
from ...operations import NAMED
from ...operations.logic import truth
from .inferences import HYPOTHESES, MINOR, Inference, is_routine

_MOST_IN_FULL, _MOST_IN_OUTLINE = 4, 12
_length = remembered(lambda node, *parts: 1 if node.op is NAMED else 1 + sum(parts))


def outline(lines: Sequence[Inference], wanted: Collection[Relation]) -> list[Inference]:
    """A few lines, among which are all that are `wanted` and all that cite a lemma."""
    if len(lines) <= _MOST_IN_FULL:
        return [*lines]
    premises = {cited for line in lines if line.named for cited in line.cites}
    essential = (
        line
        for line in lines
        if line.named
        or _is_of_matrices(line)
        or (line in premises and not is_routine(line.statement))
    )
    lines = _only(lines, {*essential, *_fixed(lines, wanted)})
    heights = {HYPOTHESES: 0}
    for line in lines:
        heights[line] = 1 + max((heights[cited] for cited in line.cites), default=0)
    fixed = _fixed(lines, wanted)
    # The longest theorem behind a line is nearly always the split that drives its proof.
    behind = ([cited for cited in line.cites if cited.named] for line in fixed)
    splits = [
        max(named, key=lambda line: _length(truth(line.statement))) for named in behind if named
    ]
    kept, height = {*lines}, 0
    while len(kept) > _MOST_IN_OUTLINE and (height := height + 1) <= max(heights.values()):
        kept = {*fixed, *splits, *(line for line in lines if heights[line] > height)}
    return _only(lines, kept)


def _fixed(lines: Sequence[Inference], wanted: Collection[Relation]) -> list[Inference]:
    return [
        line for line in lines if line.lemma or (line.statement in wanted and not line.supposing)
    ]


def _only(lines: Sequence[Inference], chosen: Collection[Inference]) -> list[Inference]:
    kept, hidden = {HYPOTHESES: HYPOTHESES}, dict[Inference, Inference]()
    for line in lines:
        absorbed = [hidden[cited] for cited in line.cites if cited in hidden]
        cites = [kept[cited] for cited in line.cites if cited in kept]
        reasons = dict.fromkeys(chain(line.reasons, *(each.reasons for each in absorbed)))
        whole = all(each.statement.kind == "=" for each in absorbed)
        (kept if line in chosen and not line.is_absurd else hidden)[line] = replace(
            line,
            cites=tuple(dict.fromkeys(chain(cites, *(each.cites for each in absorbed)))),
            reasons=tuple(sorted(reasons, key=lambda reason: reason.startswith(MINOR))),
            certificate=line.certificate if whole else None,
            gaps={gap: kept[cited] for gap, cited in line.gaps.items() if cited in kept},
        )
    return [*kept.values()][1:]


def _is_of_matrices(line: Inference) -> bool:
    """Whether a step of algebra is more than arithmetic."""
    if line.certificate is None:
        return False
    squares = (node for node in walk([line.certificate]) if node.op is SQUARES)
    return line.statement.kind == "loewner" or any(node.args[1].shape for node in squares)

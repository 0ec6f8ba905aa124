"""Rechecking the stored proofs of an audit. Only the kernel runs: no prover, solver or search."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ..claims.base import Claim
from ..claims.propositions import Proposition
from ..errors import NotCertified
from ..kernel.proofs.goals import Goal, goals
from ..kernel.proofs.limits import Rejected
from ..kernel.proofs.records import replay
from ..results import Audit, Result


class _Waiting(Exception):
    """A replay has come to a lemma whose own proof has not been replayed yet."""


class Replayer:
    """Replays each proof once. `claims` are those of the sources, by id."""

    def __init__(
        self, audit: Audit, claims: Mapping[str, Claim], constants: Mapping[str, Fraction]
    ) -> None:
        self._claims, self._constants = dict(claims), constants
        proofs = {result.id: result.proof for result in audit.claims if result.proof}
        self._records = {id: each for p in proofs.values() for id, each in p.lemmas.items()}
        self._records |= {id: proof.links for id, proof in proofs.items()}
        self._goals: dict[str, Sequence[Goal]] = {}
        self._objections: dict[str, str] = {}

    def recheck(self, result: Result) -> None:
        """Confirm a result's proof, or raise `NotCertified`."""
        waiting = [result.id]
        while waiting:
            try:
                self._replay(waiting[-1])
            except _Waiting as lemma:
                if (id := lemma.args[0]) not in waiting:
                    waiting.append(id)
                    continue
                circle = " uses ".join([*waiting[waiting.index(id) :], id])
                self._objections[waiting[-1]] = f"the proof is circular: {circle}"
            except Rejected as objection:
                self._objections[waiting[-1]] = str(objection)
            waiting.pop()
        if result.id in self._objections:
            raise NotCertified(self._objections[result.id])

    def _replay(self, id: str) -> None:
        if id in self._goals or id in self._objections:
            return
        claim, records = self._claims.get(id), self._records.get(id)
        if not isinstance(claim, Proposition):
            raise Rejected("no inequality or identity has this id now")
        if records is None or len(records) != len(claim.links):
            raise Rejected("the file lacks its proof, or that of one of its links")
        for cited in claim.cited:
            if isinstance(lemma := getattr(cited, "lemma", cited), Claim):
                self._claims.setdefault(lemma.id, lemma)
        claim = claim.with_constants(self._constants)
        for link, record in enumerate(records):
            replay(claim, link, record, self._lemma)
        self._goals[id] = goals(claim)

    def _lemma(self, id: str, link: int) -> Goal:
        if id in self._objections:
            raise Rejected(f"it rests on {id!r:.60}, where {self._objections[id]:.200}")
        if id not in self._goals:
            raise _Waiting(id)
        return self._goals[id][link]

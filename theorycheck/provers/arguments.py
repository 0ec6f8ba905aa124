"""A claim with the steps that its author gives for it, each lemma found and with its own steps."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache
from graphlib import TopologicalSorter

from ..claims.applications import Application, applied
from ..claims.base import Claim
from ..claims.propositions import Proposition
from ..errors import InputError
from ..expr.graph import sides, variables
from ..expr.nodes import Relation
from ..operations.families import Family


@dataclass(frozen=True)
class Argument:
    """Arguments are equal if they are written alike, down to the proofs of their lemmas."""

    key: bytes
    claim: Proposition = field(compare=False)
    steps: tuple[Relation | Citation, ...] = field(compare=False)
    """What it uses, and then the lines of `by`."""


@dataclass(frozen=True)
class Citation:
    """A lemma, and what it is applied to. Both are None if no inequality or identity has the id."""

    id: str
    lemma: Argument | None = None
    application: Application | None = None


def arguments(
    claim: Proposition, library: Mapping[str, Claim] = {}, constants: Mapping[str, Fraction] = {}
) -> list[Argument]:
    """That of a claim comes last, and each comes after those of its lemmas.

    `library` has the lemmas that are named by id, and `constants` the new values in them.
    """

    @cache
    def found(name: Claim | str) -> Proposition | None:
        lemma = library.get(name) if isinstance(name, str) else name
        return lemma.with_constants(constants) if isinstance(lemma, Proposition) else None

    def original(name: Claim | str) -> Proposition | None:
        return found(name.lemma if isinstance(name, Application) else name)

    def cited(name: Claim | str, user: Proposition) -> Citation:
        if not ((lemma := original(name)) and (application := found(name))):
            return Citation(name if isinstance(name, str) else name.id)
        if not isinstance(application, Application):
            application = _in_terms_of(lemma, user)
        return Citation(lemma.id, linked[lemma], application)

    lemmas: dict[Proposition, list[Proposition]] = {}
    waiting = [claim]
    for user in waiting:
        if user not in lemmas:
            lemmas[user] = list(filter(None, map(original, user.cited)))
            waiting += lemmas[user]
    linked: dict[Proposition, Argument] = {}
    for user in TopologicalSorter(lemmas).static_order():
        steps = tuple(
            step if isinstance(step, Relation) else cited(step, user)
            for step in (*user.lemmas, *user.by)
        )
        text = repr([user.id, user.fingerprint, *map(_key, steps)])
        linked[user] = Argument(hashlib.sha256(text.encode()).digest(), user, steps)
    return [*linked.values()]


@lru_cache(maxsize=2048)
def _in_terms_of(lemma: Proposition, user: Proposition) -> Application:
    """A lemma for the variables of the same names, which another module may declare afresh."""
    own = {v.data.name: v for v in variables([*user.roots, *sides(user.lines)])}
    shared = (own[v.data.name] for v in lemma.variables if v.data.name in own)
    with suppress(InputError):
        return applied(lemma, {v.data.name: Family(v) if v.data.kind.counts else v for v in shared})
    return applied(lemma, {})


def _key(step: Relation | Citation) -> object:
    if isinstance(step, Relation):
        return step.kind, step.lhs.key, step.rhs.key
    return step.id, step.lemma and step.lemma.key, step.application and step.application.fingerprint

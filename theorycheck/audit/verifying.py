"""Rechecking the witnesses and proofs of a `results.json` against the current statements."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path

from ..claims.base import Claim, Experiment
from ..claims.checks import MAX_SIDE
from ..claims.propositions import Proposition
from ..errors import InputError, NotCertified
from ..expr.numbers import format_number, from_text
from ..kernel.certificates import certify
from ..results import Audit, Description, Result, Witness
from .collecting import collect, loaded
from .failures import claim_failure
from .options import number
from .publishing import storage
from .replaying import Replayer

MAX_DIGITS = 50_000
MAX_WITNESS_DIGITS = 1_000_000
_UNSIGNED = rf"\d{{1,{MAX_DIGITS}}}(/[1-9]\d{{0,{MAX_DIGITS - 1}}})?"
_RATIONAL = re.compile(rf"-?{_UNSIGNED}([+-]{_UNSIGNED}j)?", re.ASCII)
_SYMBOL = re.compile(r"[A-Za-z0-9≤≥<>=⪯+/−-]")


@dataclass(frozen=True)
class Recheck:
    """One certificate's fate. `objection` is empty if it stands, and there may be a `remark`."""

    id: str
    objection: str = ""
    remark: str = ""


def verify(file: Path, paths: Sequence[Path]) -> list[Recheck]:
    """Recheck each certificate in the file against the claims in `paths`, with no search."""
    file = storage.located(file)
    audit = storage.read(file)
    for fault in _faults(audit):
        raise storage.unusable(file, f"malformed ({fault})")
    # The file names its sources, but running what a file of data names would make it code.
    if not paths and audit.pages and all(page.source for page in audit.pages):
        raise InputError(
            f"{file} is not about the bundled paper. Name the folder of its claims after it, "
            f"as in `theorycheck verify {file} lemmas`."
        )
    constants = {name: number(value) for name, value in audit.constants.items()}
    entries = collect(paths).entries
    claims = {entry.claim.id: entry.claim for entry in entries}
    lemmas = loaded({id: source for entry in entries for id, source in entry.lemmas.items()})
    replayer, earlier = Replayer(audit, lemmas | claims, constants), storage.unstored_proofs(file)
    rechecks = []
    for result in audit.claims:
        claim = claims.get(result.id)
        sampled = result.evidence == "statistical" and not isinstance(claim, Proposition)
        proved = result.proof or (result.verdict == "proved" and result.id not in earlier)
        if not (proved or result.witness or (result.verdict == "refuted" and not sampled)):
            continue
        if claim is None:
            rechecks.append(Recheck(result.id, "no claim has this id now"))
            continue
        try:
            recheck = partial(_recheck_proof, replayer) if proved else _recheck
            rechecks.append(recheck(result, claim.with_constants(constants)))
        except NotCertified as objection:
            rechecks.append(Recheck(result.id, str(objection)))
        except Exception as error:
            rechecks.append(Recheck(result.id, claim_failure(error, claim)))
    return rechecks


def _recheck_proof(replayer: Replayer, result: Result, claim: Claim) -> Recheck:
    if result.proof is None:
        raise NotCertified("it is recorded as proved, but has no proof")
    if (result.verdict, result.evidence) != ("proved", "symbolic") or result.witness:
        raise NotCertified("it has a proof, but is not recorded as simply proved")
    remark = _unchanged(result, claim)
    replayer.recheck(result)
    return Recheck(result.id, remark="; ".join(filter(None, ["a proof", remark])))


def _recheck(result: Result, claim: Claim) -> Recheck:
    stored = result.witness
    if stored is None:
        raise NotCertified("it is recorded as refuted, but has no witness")
    contradiction = result.verdict == "error"
    if not contradiction and (result.verdict, result.evidence) != ("refuted", "exact"):
        raise NotCertified("it has a witness, but is not recorded as an exact refutation")
    remark = _unchanged(result, claim)
    if isinstance(claim, Experiment):
        claim.recheck(stored)
    elif isinstance(claim, Proposition):
        radius = from_text(stored.radius or "0")
        fresh = certify(
            claim,
            stored.dims,
            stored.fractions,
            stored.link,
            radius,
            stored.unknowns,
            stored.proofs,
        )
        if fresh.indices != stored.indices or not _same_sides(fresh, stored):
            raise NotCertified(
                f"the witness has changed: its sides are {fresh.lhs} and {fresh.rhs}, "
                "which are not those recorded"
            )
        if fresh.laws != stored.laws:
            raise NotCertified("the witness has changed: its laws are not those of its values")
    if contradiction:
        raise NotCertified(
            "the witness is valid, but the audit also proved the claim. That is a fault of "
            "theorycheck, so please report it"
        )
    box = f"a box of radius {format_number(from_text(stored.radius))}" if stored.radius else ""
    return Recheck(result.id, remark="; ".join(filter(None, [box, remark])))


def _same_sides(fresh: Witness, stored: Witness) -> bool:
    """Whether they agree as numbers. The centre of a ball around 0 or 2 has many spellings."""
    if (fresh.lhs, fresh.rhs) == (stored.lhs, stored.rhs):
        return True
    with suppress(ArithmeticError):
        a, b, c, d = map(Decimal, (fresh.lhs, fresh.rhs, stored.lhs, stored.rhs))
        return all(x == y or (not x and abs(y) < abs(a - b) / 10**9) for x, y in ((a, c), (b, d)))
    return False


def _could_become(recorded: str, current: str) -> bool:
    """Whether a text may be an earlier printing of one that adds marks but drops no symbol."""
    symbols = iter(current)
    return all(symbol in symbols for symbol in _SYMBOL.findall(recorded))


def _unchanged(result: Result, claim: Claim) -> str:
    """Reject a changed statement. New typesetting cannot be told from an edit, so gets a remark."""
    recorded, current = result.statement, claim.describe()
    if not (claim.has_fingerprint_of(recorded) and _could_become(recorded.text, current.text)):
        raise NotCertified("the statement has changed since the audit")

    def printed(statement: Description) -> object:
        formulas = [group.formulas for group in statement.hypotheses]
        return statement.text, statement.conclusions, formulas

    if printed(recorded) == printed(current):
        return ""
    return f"the file prints it differently, and what is {result.verdict} is {current.text}"


def _faults(audit: Audit) -> Iterator[str]:
    """What the schema lets through but an audit never writes. Nothing is converted until then."""
    for name, value in audit.constants.items():
        try:
            number(value)
        except InputError:
            yield f"the constant {name!r:.40} is {value!r:.40}, which is no number of a usable size"
    for id, count in Counter(result.id for result in audit.claims).items():
        if count > 1:
            yield f"it has {count} results for {id!r:.60}"
    for result in audit.claims:
        for fault in _witness_faults(result.witness) if result.witness else ():
            yield f"the witness of {result.id!r:.60} {fault}"


def _witness_faults(witness: Witness) -> Iterator[str]:
    digits = 0
    if witness.radius and not re.fullmatch(_UNSIGNED, witness.radius, re.ASCII):
        yield f"has the radius {witness.radius!r:.40}, which is no positive rational"
    for value in witness.values.values():
        rows = [[value]] if isinstance(value, str) else value
        if max([len(rows), *map(len, rows)]) > MAX_SIDE:
            yield f"has a matrix past the limit of {MAX_SIDE}×{MAX_SIDE}"
        for entry in (entry for row in rows for entry in row):
            digits += len(entry)
            if not _RATIONAL.fullmatch(entry):
                yield f"has {entry!r:.40}, which is no rational of at most {MAX_DIGITS:,} digits"
    if digits > MAX_WITNESS_DIGITS:
        yield f"is past the limit of {MAX_WITNESS_DIGITS:,} digits"

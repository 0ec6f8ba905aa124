"""What every claim has, whatever checks it."""

from __future__ import annotations

import sys
from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import FrameType, ModuleType
from typing import Any, ClassVar, Self, TypedDict, Unpack, cast, get_args
from weakref import WeakValueDictionary

from ..errors import InputError, NotCertified
from ..expr.numbers import Number, rational
from ..results import (
    Description,
    Erratum,
    Figure,
    Finding,
    Math,
    Result,
    Role,
    Severity,
    Table,
    Witness,
)
from ..settings import Effort, Settings

Exhibit = Callable[[Settings], Iterable[Table | Figure]]

# Globals of a module of claims. With these names, `import *` leaves them behind.
_ROLE, _MADE = "__theorycheck_role__", "__theorycheck_made__"
# The latest claim with each id, from each file and from any.
_LATEST: WeakValueDictionary[tuple[str, str | None], Claim] = WeakValueDictionary()


class Metadata(TypedDict, total=False):
    """The keywords that every claim takes. None is part of its statement."""

    uses: Sequence[Claim | str]
    """The claims that its proof relies on, or their ids. Those that are proved serve as facts."""
    erratum: Erratum | str | None
    """Why it is known to be false."""
    gaps: Sequence[Erratum | str] | Erratum
    """Mistakes in its printed proof that no false statement shows. They leave its verdict alone."""
    restriction: str | None
    """How the claim is narrower than the printed one: `"for symmetric B only"`."""
    note: str | None
    """Anything else that the reader should know."""
    cite: Mapping[str, str]
    """Where each edition of the source prints it: `{"preprint": "Lemma 2, p. 9"}`."""
    role: Role
    """A `"result"` of the source (the default), a proof `"step"`, or the auditor's `"aside"`."""
    main: bool
    """Whether it is a main result, whose fate opens the report."""
    repairs: Claim | str | None
    """The false claim to which this one is the nearest true statement."""
    revises: Claim | str | None
    """The claim of an earlier edition that this one replaces."""
    exhibits: Sequence[Exhibit]
    """Functions that compute more tables and figures for its page."""


@dataclass(frozen=True, eq=False)
class Location:
    """The line of a module that was running when a claim was made. Only its copies share it."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class _Recorded(ABCMeta):
    """Lists each finished claim in the module that made it, so that none can be overlooked."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        claim = super().__call__(*arguments, **keywords)
        *callers, module = _frames()
        # What the engine makes along the way, or an exhibit that it calls, is not the module's.
        if not any(map(_is_engine, callers)):
            module.f_globals.get(_MADE, {})[claim.location] = claim
        if not (callers and _is_engine(callers[0])):
            _LATEST[claim.id, claim.location.file] = _LATEST[claim.id, None] = claim
        return claim


class Claim(metaclass=_Recorded):
    """A statement with an id, ready to be checked."""

    kind: ClassVar[str]

    def __init__(self, id: str, **metadata: Unpack[Metadata]) -> None:
        if not (isinstance(id, str) and id.strip() and id.isprintable()):
            raise InputError(f"A claim's first argument is its id, a line of text; got {id!r:.60}.")
        if unknown := sorted(metadata.keys() - Metadata.__optional_keys__):
            known = ", ".join(["given", *["by"] * hasattr(self, "at"), *Metadata.__annotations__])
            raise InputError(f"Claim {id} has no keyword {unknown[0]!r}. It takes {known}.")
        for keyword in ("note", "restriction"):
            if (text := metadata.get(keyword)) is not None:
                _require_sentence(text, f"{keyword} of claim {id}")
        erratum, gaps = metadata.get("erratum"), metadata.get("gaps", ())
        uses, repairs, revises = (
            metadata.get("uses", ()),
            metadata.get("repairs"),
            metadata.get("revises"),
        )
        self.id = id
        self.lemmas = tuple(map(_named, [uses] if isinstance(uses, Claim | str) else uses))
        self.erratum = (
            None if erratum is None else _erratum(erratum, f"erratum of claim {id}").reason
        )
        self.cause = erratum if isinstance(erratum, Erratum) else None
        each: Sequence[object] = gaps if isinstance(gaps, list | tuple) else [gaps]
        self.gaps = [_erratum(gap, f"gap of claim {id}") for gap in each]
        self.restriction = metadata.get("restriction")
        self.note = metadata.get("note")
        self.cite = dict(metadata.get("cite", {}))
        self.repairs = None if repairs is None else _id(repairs)
        self.revises = None if revises is None else _id(revises)
        module = _frames()[-1]
        usual = module.f_globals.get(_ROLE, "result")
        role = metadata.get("role", usual if repairs is None else "repair")
        self.role = _checked(role, f"claim {id}")
        self.main = bool(metadata.get("main"))
        self.exhibits = tuple(metadata.get("exhibits", ()))
        in_thread = module.f_code.co_name != "<module>"
        self.location = Location("" if in_thread else module.f_code.co_filename, module.f_lineno)

    @property
    def cited(self) -> tuple[Claim | str, ...]:
        """The claims that its proof names, or their ids."""
        return self.lemmas

    @property
    def uses(self) -> tuple[str, ...]:
        """The ids of the claims that its proof names."""
        return tuple(dict.fromkeys(map(_id, self.cited)))

    @abstractmethod
    def describe(self) -> Description:
        """The statement, as reports show it."""

    def has_fingerprint_of(self, recorded: Description) -> bool:
        """Whether a saved description was made from this statement, however it was typeset."""
        return recorded.fingerprint == self.describe().fingerprint

    @property
    def constants(self) -> Mapping[str, Fraction]:
        """The named constants in the statement."""
        return {}

    def with_constants(self, values: Mapping[str, Fraction]) -> Self:
        """The claim with new values for its constants. Names that it lacks are ignored."""
        return self

    def check(
        self,
        *,
        seed: int = 0,
        effort: Effort = "standard",
        constants: Mapping[str, Number] | None = None,
    ) -> Result:
        """Check the claim in this process, as an audit would."""
        from ..audit.checking.stages import check_here

        _frames()[-1].f_globals.get(_MADE, {}).pop(self.location, None)
        values = {name: rational(value) for name, value in (constants or {}).items()}
        return check_here(self, Settings(seed, effort, values))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}: {self.describe().text}>"


class Experiment(Claim):
    """A claim that is decided by running its own code, such as a tail bound or a rate."""

    @abstractmethod
    def run(self, settings: Settings) -> Finding:
        """Decide the claim. All randomness comes from `settings.rng`."""

    def recheck(self, witness: Witness) -> None:
        """Confirm a witness from `run` without sampling, or raise `NotCertified`."""
        raise NotCertified("the claim is decided by sampling, so no point can certify it")


def defaults(*, role: Role) -> None:
    """Set the role of the claims that this module goes on to make. A repair stays a repair."""
    _frames()[-1].f_globals[_ROLE] = _checked(role, "tc.defaults")


def claims_made(module: ModuleType) -> Collection[Claim]:
    """The claims that a module made since this was first asked, less those it checked itself."""
    made: dict[Location, Claim] = vars(module).setdefault(_MADE, {})
    return made.values()


def latest(id: str, file: str) -> Claim | None:
    """The last claim that was made with an id and is still in use. That of `file` comes first."""
    return _LATEST.get((id, file)) or _LATEST.get((id, None))


def _named(claim: object) -> Claim | str:
    if not isinstance(claim, Claim | str):
        raise InputError(f"Expected a claim or its id, but got {claim!r:.60}.")
    return claim


def _id(claim: Claim | str) -> str:
    claim = _named(claim)
    return claim if isinstance(claim, str) else claim.id


def _require_sentence(text: object, what: str) -> None:
    if not (isinstance(text, str) and text.strip()):
        raise InputError(f"The {what} is {text!r:.60}; write a sentence.")


def _erratum(given: object, what: str) -> Erratum:
    erratum = given if isinstance(given, Erratum) else Erratum(cast(str, given))
    _require_sentence(erratum.reason, what)
    if erratum.severity not in get_args(Severity):
        raise InputError(
            f"The {what} has the severity {erratum.severity!r:.60}; "
            f"use one of {get_args(Severity)}."
        )
    cite = erratum.cite
    texts = [erratum.title, erratum.reading, erratum.detail]
    texts += [x.tex if isinstance(x, Math) else x for x in (erratum.printed, erratum.read)]
    texts += [*cite, *cite.values()] if isinstance(cite, dict) else [cast(str, None)]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(
            f"The {what} takes text for title, reading and detail, text or tc.Math for printed "
            "and read, "
            'and for cite a dictionary such as {"journal": "(7), p. 9"}.'
        )
    if erratum.printed and not erratum.read:
        raise InputError(f"The {what} says what is printed. Add read=, for what to put there.")
    return erratum


def _checked(role: Role, owner: str) -> Role:
    if role not in get_args(Role):
        raise InputError(f"The role of {owner} is {role!r}; use one of {get_args(Role)}.")
    return role


def _frames() -> list[FrameType]:
    """The callers of this function's caller, up to the module that is running."""
    frames = [sys._getframe(2)]
    while frames[-1].f_code.co_name != "<module>" and (outer := frames[-1].f_back):
        frames.append(outer)
    return frames


def _is_engine(frame: FrameType) -> bool:
    name = str(frame.f_globals.get("__name__"))
    return name.startswith("theorycheck.") and not name.startswith("theorycheck.lemmas.")

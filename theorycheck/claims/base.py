"""What every claim has, whatever checks it."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from inspect import Signature, signature
from typing import Any, ClassVar, Self, TypedDict, Unpack, get_args

from ..errors import InputError, NotCertified
from ..expr.numbers import Number, rational
from ..results import Description, Erratum, Figure, Finding, Result, Role, Table, Witness
from ..settings import Effort, Settings
from . import provenance
from .errata import checked_cite, checked_erratum, require_sentence

Exhibit = Callable[[Settings], Iterable[Table | Figure]]

# A global of a module of claims. With this name, `import *` leaves it behind.
_ROLE = "__theorycheck_role__"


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
    exhibits: Sequence[Exhibit] | Exhibit
    """Functions that compute more tables and figures for its page."""


class _Recorded(ABCMeta):
    """Records each claim once its last `__init__` has accepted it."""

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        # Python would blame a missing id on the last argument.
        if arguments and next(iter(cls.__signature__.parameters), None) == "id":
            _check_id(arguments[0])
        provenance.record(claim := super().__call__(*arguments, **keywords))
        return claim

    @property
    def __signature__(cls: Any) -> Signature:
        """For `help` and editors, which would show that of `__call__`."""
        return signature(partial(cls.__init__, None))


class Claim(metaclass=_Recorded):
    """A statement with an id, ready to be checked."""

    kind: ClassVar[str]

    def __init__(self, id: str, **metadata: Unpack[Metadata]) -> None:
        _check_id(id)
        if unknown := sorted(metadata.keys() - Metadata.__optional_keys__):
            known = ", ".join(["given", *["by"] * hasattr(self, "at"), *Metadata.__annotations__])
            raise InputError(f"Claim {id} has no keyword {unknown[0]!r}. It takes {known}.")
        for keyword in ("note", "restriction"):
            if (text := metadata.get(keyword)) is not None:
                require_sentence(text, f"{keyword} of claim {id}")
        erratum, gaps = metadata.get("erratum"), metadata.get("gaps", ())
        uses, repairs, revises = (
            metadata.get("uses", ()),
            metadata.get("repairs"),
            metadata.get("revises"),
        )
        self.id = id
        self.lemmas = tuple(map(_named, [uses] if isinstance(uses, Claim | str) else uses))
        self.erratum = (
            None if erratum is None else checked_erratum(erratum, f"erratum of claim {id}").reason
        )
        self.cause = erratum if isinstance(erratum, Erratum) else None
        each: Sequence[object] = gaps if isinstance(gaps, list | tuple) else [gaps]
        self.gaps = [checked_erratum(gap, f"gap of claim {id}") for gap in each]
        self.restriction = metadata.get("restriction")
        self.note = metadata.get("note")
        self.cite = checked_cite(metadata.get("cite", {}), f"claim {id}")
        self.repairs = None if repairs is None else _id(repairs)
        self.revises = None if revises is None else _id(revises)
        usual = provenance.running_module().get(_ROLE, "result")
        role = metadata.get("role", usual if repairs is None else "repair")
        self.role = _checked(role, f"claim {id}")
        self.main = bool(metadata.get("main"))
        exhibits = metadata.get("exhibits", ())
        self.exhibits = (exhibits,) if callable(exhibits) else tuple(exhibits)
        self.location = provenance.here()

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

    @property
    def fingerprint(self) -> str:
        """A digest that changes with the statement."""
        return self.describe().fingerprint

    def has_fingerprint_of(self, recorded: Description) -> bool:
        """Whether a saved description was made from this statement, however it was typeset."""
        return recorded.fingerprint == self.fingerprint

    @property
    def constants(self) -> Mapping[str, Fraction]:
        """The named constants in the statement."""
        return {}

    def with_constants(self, values: Mapping[str, Number]) -> Self:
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

        provenance.strike(self)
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
    provenance.running_module()[_ROLE] = _checked(role, "tc.defaults")


def _check_id(id: object) -> None:
    if not (isinstance(id, str) and id.strip() and id.isprintable()):
        raise InputError(f"A claim's first argument is its id, a line of text; got {id!r:.60}.")


def _named(claim: object) -> Claim | str:
    if not isinstance(claim, Claim | str):
        raise InputError(f"Expected a claim or its id, but got {claim!r:.60}.")
    return claim


def _id(claim: Claim | str) -> str:
    claim = _named(claim)
    return claim if isinstance(claim, str) else claim.id


def _checked(role: Role, owner: str) -> Role:
    if role not in get_args(Role):
        raise InputError(f"The role of {owner} is {role!r}; use one of {get_args(Role)}.")
    return role

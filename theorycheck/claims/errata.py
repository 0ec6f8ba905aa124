"""Checking an author's own words, so that no report fails on them after a long run."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast, get_args

from .. import results
from ..errors import InputError
from ..results import Erratum, Math, Severity
from . import provenance


class NotChecked(results.NotChecked):
    """A statement that the report lists without a verdict. Put one in a module beside claims."""

    def __init__(self, statement: str, reason: str) -> None:
        require_text("tc.NotChecked", statement=statement, reason=reason)
        super().__init__(statement, reason)
        provenance.record_unchecked(self)


def require_text(owner: str, **words: object) -> None:
    """Refuse an argument that is not text."""
    for name, text in words.items():
        if not isinstance(text, str):
            raise InputError(f"The {name} of {owner} is {text!r:.60}; give text.")


def checked_cite(cite: object, owner: str) -> dict[str, str]:
    """Places by their editions."""
    if isinstance(cite, Mapping) and all(isinstance(x, str) for x in (*cite, *cite.values())):
        return dict(cite)
    raise InputError(
        f"The cite of {owner} is {cite!r:.60}; give text for each edition, in a dictionary such "
        'as {"journal": "(7), p. 9"}.'
    )


def require_sentence(text: object, what: str) -> None:
    """Refuse what is not text, or is blank."""
    if not (isinstance(text, str) and text.strip()):
        raise InputError(f"The {what} is {text!r:.60}; write a sentence.")


def checked_erratum(given: object, what: str) -> Erratum:
    """An erratum as it is, or a sentence made into one."""
    erratum = given if isinstance(given, Erratum) else Erratum(cast(str, given))
    require_sentence(erratum.reason, what)
    if erratum.severity not in get_args(Severity):
        raise InputError(
            f"The {what} has the severity {erratum.severity!r:.60}; "
            f"use one of {get_args(Severity)}."
        )
    checked_cite(erratum.cite, f"the {what}")
    texts = [erratum.title, erratum.reading, erratum.detail]
    texts += [x.tex if isinstance(x, Math) else x for x in (erratum.printed, erratum.read)]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(
            f"The {what} takes text for title, reading and detail, and text or tc.Math for "
            "printed and read."
        )
    if erratum.printed and not erratum.read:
        raise InputError(f"The {what} says what is printed. Add read=, for what to put there.")
    return erratum

"""Checking an author's own words about a claim: errata, gaps and notes."""

from __future__ import annotations

from typing import cast, get_args

from ..errors import InputError
from ..results import Erratum, Math, Severity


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

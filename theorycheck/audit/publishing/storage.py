"""Writing and reading `results.json`. What is read is data, and is trusted in nothing."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from pathlib import Path

import msgspec

from ...errors import InputError
from ...results import FORMAT, Audit, Result

RESULTS = "results.json"
MAX_BYTES = 200_000_000

# No JSON string holds a line break, so this can only match an indented list of numbers.
_NUMBERS = re.compile(rb'\[\n((?: *[-+\d.e/"]+,?\n)+) *\]')
_ON_ONE_LINE = re.compile(
    rb'^(?P<start>(?P<indent> +)"(proofs?|parts|details|lines)": )'
    rb"(?P<body>[{\[]\n.*?^(?P=indent)[}\]])",
    re.MULTILINE | re.DOTALL,
)


class _Entry(msgspec.Struct):
    id: str
    verdict: str
    proof: msgspec.Raw = msgspec.Raw()


class _Entries(msgspec.Struct):
    claims: list[_Entry]


class _Header(msgspec.Struct):
    format: int


def encode(audit: Audit) -> bytes:
    """Indented JSON, with each proof, each row of a witness and each curve on one line."""
    proved = {claim.id for claim in audit.claims if claim.proof}

    def lean(claim: Result) -> Result:
        if not claim.proof:
            return claim
        lemmas = {id: records for id, records in claim.proof.lemmas.items() if id not in proved}
        return replace(claim, proof=replace(claim.proof, lemmas=lemmas))

    compact = msgspec.json.encode(replace(audit, claims=list(map(lean, audit.claims))))
    indented = _ON_ONE_LINE.sub(
        lambda found: found["start"] + msgspec.json.format(found["body"], indent=-1),
        msgspec.json.format(compact, indent=2),
    )
    return _NUMBERS.sub(lambda found: b"[" + b" ".join(found[1].split()) + b"]", indented) + b"\n"


def located(path: Path) -> Path:
    """The file that is meant by itself or by its folder."""
    return path / RESULTS if path.is_dir() else path


def read(file: Path) -> Audit:
    """The audit in a file. A fault is raised with the file's name and the place in it."""
    if not file.is_file():
        raise InputError(f"There is no file {file}. Name the {RESULTS} that an audit wrote.")
    if file.stat().st_size > MAX_BYTES:
        raise InputError(f"{file} is past the limit of {MAX_BYTES:,} bytes for a {RESULTS}.")
    data = file.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data))
        written = msgspec.json.decode(text, type=_Header).format
        if written == FORMAT:
            return msgspec.json.decode(text, type=Audit)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fault = "truncated" if "truncated" in str(error) else f"malformed ({error})"
        raise unusable(file, fault) from None
    if written < FORMAT:
        raise unusable(file, f"malformed (there is no format {written})")
    raise InputError(
        f"{file} has the newer format {written}, and this theorycheck reads format {FORMAT}. "
        "Upgrade theorycheck."
    )


def unstored_proofs(file: Path) -> set[str]:
    """The proved claims of a readable file that lack the field for a proof, as in release 0.1.0."""
    data = file.read_bytes()
    entries = msgspec.json.decode(data.decode(json.detect_encoding(data)), type=_Entries).claims
    return {entry.id for entry in entries if entry.verdict == "proved" and not entry.proof}


def unusable(file: Path, fault: str) -> InputError:
    """The error for a file that is not as an audit wrote it."""
    return InputError(f"{file} is {fault}. Restore it, or run the audit again to write it afresh.")

"""Spelling out the symbols that a console's encoding lacks: `‖Aᵀ‖ ≤ σ` as `||A^T|| <= sigma`."""

from __future__ import annotations

import re
import unicodedata
from typing import TextIO

_SPELLINGS = {
    "‖": "||",
    "≤": "<=",
    "≥": ">=",
    "⪯": "<=_psd",
    "⪰": ">=_psd",
    "≠": "!=",
    "≈": "~",
    "√": "sqrt",
    "𝟙": "Id",
    "∞": "inf",
    "∃": "exists",
    "∇": "grad ",
    "λ": "lambda",
    "⌊": "floor(",
    "⌋": ")",
    "⌈": "ceil(",
    "⌉": ")",
    "⟨": "<",
    "⟩": ">",
    "→": "->",
    "−": "-",
    "·": "*",
    "×": "x",
    "–": "-",
    "±": "+-",
    "⁄": "/",
    "\N{COMBINING TILDE}": "~",
}


def legible(text: str, encoding: str | None) -> str:
    """`text` as it is if `encoding` can write it, and otherwise spelled so that it can."""
    if _fits(text, encoding):
        return text
    text = re.sub(r"(?<=[^\W\d_])(?=[Α-ω])|(?<=[Α-ωᵀ])(?=[A-Za-z])", " ", text)
    # Even the raised digits that fit are lowered, or x¹⁰ would come out as x¹0.
    text = re.sub("[⁰¹²³⁴-⁻ⁿᵀ]+", lambda run: "^" + unicodedata.normalize("NFKC", run[0]), text)
    text = re.sub("[₀-₋]+", r"_\g<0>", text)
    return "".join(char if _fits(char, encoding) else _spelled(char) for char in text)


def make_legible(stream: TextIO) -> None:
    """Pass all that is written to `stream` through `legible`, whoever writes it."""
    write = stream.write
    vars(stream)["write"] = lambda text: write(legible(text, stream.encoding))


def _fits(text: str, encoding: str | None) -> bool:
    return text.encode(encoding or "utf-8", "ignore").decode(encoding or "utf-8") == text


def _spelled(char: str) -> str:
    if char in _SPELLINGS or char.isascii():
        return _SPELLINGS.get(char, char)
    name = unicodedata.name(char, "unknown").lower()
    if greek := re.fullmatch(r"greek (small|capital) letter (\w+)", name):
        return greek[2].title() if greek[1] == "capital" else greek[2]
    if (parts := unicodedata.normalize("NFKD", char)) != char:
        return "".join(_spelled(part) for part in parts if not unicodedata.combining(part))
    return f"<{name}>"

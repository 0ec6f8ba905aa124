"""Breaking a long formula into lines, which neither GitHub nor a notebook does."""

from __future__ import annotations

import re

# About how many symbols fit across a page.
_LINE = 62

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.")
_OPENERS = {"{", "(", "[", r"\{", r"\left", r"\begin"}
_CLOSERS = {"}", ")", "]", r"\}", r"\right", r"\end"}
_RELATIONS = {"=", r"\le", r"\lt", r"\ge", r"\gt", r"\preceq", r"\Rightarrow", r"\implies"}
_SIGNS = {"+", "-"}
_INVISIBLE = re.compile(r"\\(?:left|right|math[a-z]+|text|frac|begin|end)|[\s{}^_]")


def broken(tex: str) -> str:
    """`tex`, in several lines if it is too wide. Only what is outside all brackets is split."""
    if _width(tex) <= _LINE:
        return tex
    lines = [""]
    for side in _split(tex, _RELATIONS):
        if lines[-1] and _width(lines[-1] + side) > _LINE and _width(lines[-1]) > _LINE / 4:
            lines.append("")
        for position, term in enumerate(_split(side, _SIGNS)):
            if position and _width(lines[-1] + term) > _LINE:
                lines.append(r"\qquad {} ")
            lines[-1] += term
    rows = r"\cr ".join(f"& {line}" for line in lines)
    return rf"\begin{{aligned}} {rows} \end{{aligned}}" if len(lines) > 1 else tex


def _split(tex: str, separators: set[str]) -> list[str]:
    """Pieces that each start at a separator with a space on both sides, as a binary one has."""
    starts, depth = [0], 0
    for token in _TOKEN.finditer(tex):
        # The bracket after \left or \right is theirs, and need not match its partner.
        if not tex.endswith((r"\left", r"\right"), 0, token.start()):
            depth += (token[0] in _OPENERS) - (token[0] in _CLOSERS)
        spaced = tex[token.start() - 1 : token.end() + 1] == f" {token[0]} "
        if depth == 0 and spaced and token[0] in separators:
            starts.append(token.start())
    return [tex[start:end] for start, end in zip(starts, [*starts[1:], len(tex)], strict=True)]


def _width(tex: str) -> int:
    """An estimate, in symbols. An operator has space around it."""
    tokens = [token for token in _TOKEN.findall(tex) if not _INVISIBLE.fullmatch(token)]
    return len(tokens) + sum(token in _SIGNS for token in tokens)

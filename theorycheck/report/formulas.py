"""LaTeX in Markdown: its delimiters, its line breaks, and what GitHub refuses to typeset."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

from .markdown import fenced
from .wording import one_line

# GitHub charges a formula 1, and 1 for each opening brace, and gives up past these sums.
PAGE_LIMIT, _FORMULA_LIMIT = 2000, 1000
_BANNED = re.compile(
    r"\\(operatorname|unicode|[hv]?phantom|f?colorbox|definecolor|mathchoice|mmlToken|Newextarrow"
    r"|(re)?newtagform|DeclareMathOperator|DeclarePairedDelimiters)"
)
_OPERATOR = re.compile(r"\\operatorname(\*?)\s*(\{(?:[^{}]|\{[^{}]*\})*\})")
# MathJax shrinks stretched bars to the height of a small letter.
_SHORT_NORM = re.compile(r"\\left\\lVert ([a-z](?:_\{\w\})?) \\right\\rVert")
_CODE_POINT = re.compile(r"\\unicode\{(x[\da-fA-F]{1,6}|\d{1,7})\}")
# What could end a formula or its table cell. Nothing escapes ` or $, so look-alikes stand in.
_SPELLINGS = {
    "|": r"\vert ",
    r"\|": r"\Vert ",
    "<": r"\lt ",
    r"\<": r"\lt ",
    ">": r"\gt ",
    r"\>": r"\:",
    "`": "‵",
    r"\`": "‵",
    "$": "＄",
    r"\$": "＄",
    "\\\\": r"\cr ",
    "\\": "",
}

# About how many symbols fit across a page.
_LINE = 62
_INVISIBLE = re.compile(r"\\(?:left|right|math[a-z]+|text|frac|begin|end)(?![a-z])|[{}^_]")


class Dialect:
    """Formulas as Jupyter delimits them."""

    def inline(self, tex: str) -> str:
        """A formula in a sentence or a cell. GitHub needs a space or nothing before it."""
        return f"${_contained(tex)}$"

    def display(self, tex: str) -> str:
        """A formula on its own line."""
        return f"$${_contained(tex)}$$"


class GitHub(Dialect):
    """The formulas of one page. Any that GitHub would refuse is shown as its source."""

    def __init__(self) -> None:
        self.cost = 0

    def inline(self, tex: str) -> str:
        tex = _contained(tex)
        return f"$`{tex}`$" if self._admit(tex) else f"`{tex}`"

    def display(self, tex: str) -> str:
        tex = _contained(tex)
        return fenced("math" if self._admit(tex) else "latex", tex)

    def _admit(self, tex: str) -> bool:
        cost = 1 + tex.count("{")
        if cost > _FORMULA_LIMIT or _BANNED.search(tex):
            return False
        self.cost += cost
        return self.cost <= PAGE_LIMIT


def broken(*sides: Sequence[str]) -> str:
    """The terms of each side, in as many lines as they need: no renderer breaks a formula."""
    lines = [""]
    for terms in sides:
        if _width(lines[-1]) > _LINE / 4 and _width(" ".join([lines[-1], *terms])) > _LINE:
            lines.append("")
        for position, term in enumerate(terms):
            if position and _width(lines[-1] + term) > _LINE:
                lines.append(r"\qquad {} ")
            lines[-1] += f"{term} "
    rows = r"\cr ".join(f"& {line}" for line in lines)
    return rf"\begin{{aligned}} {rows}\end{{aligned}}" if len(lines) > 1 else lines[0].strip()


def with_characters(tex: str) -> str:
    """`tex` with the characters that it names by their code points."""
    return _CODE_POINT.sub(lambda code: html.unescape(f" &#{code[1]};"), tex)


def _width(tex: str) -> int:
    """An estimate, in symbols. A sign has space around it."""
    symbols = re.findall(r"\\[a-zA-Z]+|\S", _INVISIBLE.sub(" ", tex))
    return len(symbols) + sum(map(symbols.count, "+-"))


def _contained(tex: str) -> str:
    tex = _OPERATOR.sub(lambda op: rf"\mathop{{\mathrm{op[2]}}}" + r"\nolimits " * (not op[1]), tex)
    tex = _SHORT_NORM.sub(r"\\lVert \1 \\rVert", tex)
    tex = with_characters(tex)
    tex = re.sub(r"\\.?|[|<>`$]", lambda found: _SPELLINGS.get(found[0], found[0]), one_line(tex))
    return tex.strip() or "{}"

"""Users' names, and their spelling in LaTeX."""

from __future__ import annotations

import re
from functools import lru_cache

from ..errors import InputError

_GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|varepsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    "|sigma|tau|phi|chi|psi|omega|Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|Phi|Psi|Omega"
)


def checked_name(name: str) -> str:
    """`name`, which must be fit to show in a formula and to key a witness."""
    if not (isinstance(name, str) and re.fullmatch(r"[^\W_][\w'*+]{0,39}", name)):
        raise InputError(
            f"{name!r} cannot be a name. Use up to 40 letters, digits and underscores, "
            "as in 'A', 'eta' or 'D_S'."
        )
    return name


def checked_tex(tex: str) -> str:
    """`tex`, which must not be able to end the formula or the table cell that it is put in."""
    if re.search(r"[$`|<>#\r\n]", tex) or tex.count("{") != tex.count("}"):
        raise InputError(
            f"The LaTeX {tex!r} has unbalanced braces or one of $ ` | < > # or a line break. "
            r"Write \lvert, \lVert, \lt or \gt."
        )
    return tex


@lru_cache(maxsize=2**16)
def symbol(name: str) -> str:
    """A name in LaTeX: `sigma_r` is a Greek letter with a subscript, and `A1` is `A_1`.

    A member of a family, such as `x[0]`, is numbered from 1, and `x[:]` is any of them.
    """
    if member := re.fullmatch(r"(.+)\[([\d,:]+)\]", name):
        each = (str(int(i) + 1) if i.isdigit() else r"\bullet" for i in member[2].split(","))
        stem, places = symbol(member[1]), ",".join(each)
        return rf"\left({stem}\right)_{{{places}}}" if "_" in stem else f"{stem}_{{{places}}}"
    stem = name.rstrip("'*")
    head, _, subscript = stem.partition("_")
    if not subscript and (numbered := re.fullmatch(r"(\D+)(\d+)", head)):
        head, subscript = numbered.groups()
    tex = _word(head)
    if subscript:
        tex += "_{" + ",".join(map(_word, subscript.split("_"))) + "}"
    marks = name.removeprefix(stem).replace("'", r"\prime").replace("*", r"\ast")
    return f"{tex}^{{{marks}}}" if marks else tex


def _word(word: str) -> str:
    if _GREEK.fullmatch(word):
        return f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"

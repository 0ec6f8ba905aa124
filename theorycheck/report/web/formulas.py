"""LaTeX as MathML, which browsers typeset themselves."""

from __future__ import annotations

import html
import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, unquote

from math_core import LatexError, LatexToMathML

from ..formulas import Dialect, with_characters
from ..markdown import fenced
from ..wording import one_line

MARK = "math:"
# The converter recurses in native code, where nesting that is too deep would end the process.
_MOST_GROUPS = 1000
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


class Deferred(Dialect):
    """Formulas as code, encoded so that Markdown leaves them whole for `mathml`."""

    def inline(self, tex: str) -> str:
        return f"`{_encoded(tex)}`"

    def display(self, tex: str) -> str:
        return fenced("math", _encoded(tex))


def _encoded(tex: str) -> str:
    return MARK + quote(one_line(tex))


@lru_cache(maxsize=4096)
def mathml(encoded: str, *, display: bool) -> str:
    """A formula of `Deferred`, typeset. One that cannot be is shown as its source."""
    tex = unquote(encoded.strip().removeprefix(MARK))
    if tex.count("{") + tex.count("\\") <= _MOST_GROUPS:
        spelled = re.sub(r"\\cr(?![a-zA-Z])", r"\\\\", with_characters(tex))
        with suppress(LatexError):
            return _CONVERTER.convert_with_local_state(spelled, displaystyle=display)
    return f"<code>{html.escape(tex)}</code>"

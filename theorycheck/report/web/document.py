"""Joining pages of Markdown and their figures into one document."""

from __future__ import annotations

import html
import re
from base64 import b64encode
from collections.abc import Mapping
from importlib.resources import files

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..markdown import ICONS
from ..wording import one_line
from .formulas import MARK, mathml

# The only HTML in the pages is ours, since users' text is escaped. This is a second defence.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
# Emoji need a font of their own, and print badly.
_SIGNS = {"pass": "✓", "fail": "✗", "reading": "◇", "undecided": "?"}
_PROOF = "<p><strong>Proof.</strong></p>\n"
_ANCHOR = re.compile(r'<a id="([^"]*)">')


def document(title: str, pages: Mapping[str, str], figures: Mapping[str, bytes]) -> str:
    """The pages in order, by their paths. Their formulas must be `Deferred`."""
    style = files(__package__).joinpath("style.css").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{html.escape(one_line(title))}</title>",
            f"<style>\n{style}</style>\n</head>\n<body>",
            *(_article(path, markdown, figures) for path, markdown in pages.items()),
            "</body>\n</html>",
        ]
    )


def _article(path: str, markdown: str, figures: Mapping[str, bytes]) -> str:
    parser = MarkdownIt("commonmark").enable("table")
    blocks = parser.parse(markdown)
    for block in blocks:
        for token in [block, *(block.children or ())]:
            _embed(token, path, figures)
    body = parser.renderer.render(blocks, parser.options, {})
    body = body.replace("<table>", '<div class="wide"><table>').replace(
        "</table>", "</table></div>"
    )
    body = body.replace(f"{_PROOF}<details>", f'{_PROOF}<details class="proof">')
    for judgement, sign in _SIGNS.items():
        body = body.replace(f"{ICONS[judgement]}\xa0", f'<b class="{judgement}">{sign}</b>\xa0')
    return f'<article id="{path}">\n{body}</article>'


def _embed(token: Token, path: str, figures: Mapping[str, bytes]) -> None:
    """Make a token need no other file. An anchor gains the path of its page, to stay unique."""
    if token.type == "link_open":
        page, _, anchor = str(token.attrs["href"]).partition("#")
        token.attrs["href"] = f"#{page or path}{anchor and '/'}{anchor}"
    elif token.type in ("html_inline", "html_block"):
        token.content = _ANCHOR.sub(lambda found: f'<a id="{path}/{found[1]}">', token.content)
    elif token.type == "image":
        svg = b64encode(figures[str(token.attrs["src"])]).decode()
        token.attrs["src"] = f"data:image/svg+xml;base64,{svg}"
    elif token.type == "code_inline" and token.content.startswith(MARK):
        formula = mathml(token.content, display=False)
        token.type, token.content = "html_inline", f'<span class="formula">{formula}</span>'
    elif token.type == "fence" and token.info == "math":
        formula = mathml(token.content, display=True)
        token.type, token.content = "html_block", f'<div class="wide formula">{formula}</div>\n'

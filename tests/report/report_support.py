"""Hand-made results, and reports read back through GitHub's Markdown parser."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import cmarkgfm
from cmarkgfm.cmark import Options

import theorycheck as tc
from theorycheck import report
from theorycheck.results import Audit, Result

n = tc.dim("n", 1, 3)
A, B = tc.psd("A", n), tc.psd("B", n)
STATEMENT = tc.Inequality("any", abs(tc.trace(A @ B)) <= tc.norm(A) * tc.norm(B, "nuc")).describe()

_EVIDENCE = {"proved": "symbolic", "refuted": "exact", "error": "none"}


def result(id, verdict="held", **fields):
    """A result that is as recorded, unless `fields` say otherwise."""
    defaults = {
        "kind": "inequality",
        "statement": STATEMENT,
        "page": "page",
        "evidence": _EVIDENCE.get(verdict, "search"),
        "erratum": "A slip." if verdict == "refuted" else None,
    }
    return Result(id=id, verdict=verdict, **defaults | fields)


def render(*claims, **fields):
    return report.render(Audit(claims=list(claims), **{"seed": 0, "effort": "quick"} | fields))


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attrs):
        self.tree.start(tag, dict(attrs))
        if tag == "meta":
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, data):
        self.tree.data(data)


def parse(markdown):
    """The element tree of a page. Raw HTML is let through, so that any injection shows."""
    source = markdown.decode() if isinstance(markdown, bytes) else markdown
    html = cmarkgfm.github_flavored_markdown_to_html(source, options=Options.CMARK_OPT_UNSAFE)
    return parse_html(f"<main>{html}</main>".encode())


def parse_html(content):
    """The element tree of a document, in which every element must be closed."""
    parser = _Parser()
    parser.feed(content.decode().strip())
    return parser.tree.close()


def words(element):
    return " ".join("".join(element.itertext()).split())


def rows(table):
    """The body of a table, a dictionary for each row."""
    header, *body = ([words(cell) for cell in row] for row in table.iter("tr"))
    return [dict(zip(header, row, strict=True)) for row in body]


def under(page, heading):
    """The elements between a second-level heading and the next."""
    found, inside = [], False
    for element in page:
        if element.tag == "h2":
            inside = words(element) == heading
        elif inside:
            found.append(element)
    return found


def table_under(page, heading):
    return rows(next(element for element in under(page, heading) if element.tag == "table"))


def inline(page):
    return [code.text for code in page.iter("code") if (code.tail or "").startswith("$")]


def fences(page, language):
    return [pre[0].text.strip() for pre in page.iter("pre") if pre.get("lang") == language]

"""Users' text stays text, and their names cannot choose where a file goes."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from report_support import (
    STATEMENT,
    fences,
    parse,
    parse_html,
    render,
    result,
    rows,
    table_under,
    words,
)

from theorycheck.report import markdown, terminal
from theorycheck.results import (
    Erratum,
    Figure,
    Hypotheses,
    Math,
    NotChecked,
    Page,
    Panel,
    Series,
    Table,
)

MARKUP = [
    "a | b \\| c",
    "*em* __strong__ ~~gone~~ `code` ```",
    "<b>bold</b> <!-- note --> &amp; &#35;",
    "[link](page.md) ![image](x.png) [^1]",
    "https://example.com www.example.com a@example.com",
    "$x^2$ $`y`$ \\frac :smile:",
    "# heading #",
    "> quote",
    "1. item",
    "- [ ] task",
    "---",
    'end"] --> x["',
    "trailing \\",
]


def audit_with(text):
    """A report with `text` in every place that a user can write to."""
    panel = Panel(
        title=text,
        xlabel=text,
        ylabel=text,
        marks={text: 1.5},
        series=[Series(label=text, x=[1, 2], y=[1, 2])],
    )
    region = Hypotheses(name=text, note=text, formulas=["x \\le 1"])
    claim = result(
        text,
        "refuted",
        statement=replace(STATEMENT, hypotheses=[region]),
        page=text,
        erratum=text,
        cause=Erratum(text, title=f"{text}!", printed=text, read=text, detail=text),
        gaps=[Erratum(f"{text}?", reading=f"{text}!", cite={text: f"{text}!"})],
        restriction=f"{text}!",
        main=True,
        note=text,
        reason=text,
        tried=[text],
        cite={"first": text, text: text},
        tables=[Table(title=text, columns=[text], rows=[[text]], caption=text)],
        figures=[Figure(title=text, panels=[panel], caption=text)],
    )
    user = result("user", "inconclusive", page=text, uses=[text, f"{text} absent"], reason=text)
    page = Page(name=text, title=text, intro=text, not_checked=[NotChecked(text, text)])
    return render(claim, user, pages=[page], title=text, intro=text, constants={text: "1"})


def tags(content):
    return [element.tag for element in parse_html(content).iter() if element.tag != "span"]


def structure(content):
    return [element.tag for element in parse(content).iter() if element.tag != "span"]


@pytest.fixture(scope="module")
def plain():
    return audit_with("PLAIN")


@pytest.mark.parametrize("text", MARKUP)
def test_markup_changes_nothing_but_the_words(text, plain):
    files = audit_with(text)
    for (path, content), expected in zip(files.items(), plain.values(), strict=True):
        if path.endswith(".html"):
            assert tags(content) == tags(expected)
            assert text in words(parse_html(content))
        elif path.endswith(".md"):
            assert structure(content) == structure(expected)
            prose = [
                [words(e) for e in parse(c) if e.find(".//code") is None]
                for c in (content, expected)
            ]
            assert prose[0] == [line.replace("PLAIN", text) for line in prose[1]]
        else:
            labels = ElementTree.fromstring(content).iterfind(".//{*}text")
            assert text in [label.text for label in labels]
    graph = fences(parse(files["all--tables.md"]), "mermaid")[0]
    label = re.search(r'</b><br>(.*)"\]:::FALSE', graph)[1]
    assert re.fullmatch(r"([a-zA-Z0-9 .]|#\d+;)*", label)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label)[:39] == text[:39]


FRAGMENTS = [*"\\`*_[]()<>|~#&;:/.$@!-+= aé1\n", "www.", "http://", "x.org", "amp", "mailto:"]


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=10).map("".join).filter(str.strip))
def test_escaped_text_reads_back_as_written(raw):
    escaped = markdown.text(raw)
    places = {
        "p": escaped,
        "h2": f"## {escaped}",
        "li": markdown.bullets([escaped]),
        "td": markdown.table(["head"], [[escaped]]),
    }
    for tag, source in places.items():
        [element] = parse(source).iter(tag)
        assert {child.tag for child in element} <= {"span"}
        assert words(element) == " ".join(raw.split())


def test_ordinary_text_is_left_readable():
    sentence = "Lemma 2(b), p. 9: -0.5 < D_S is false; use σ_r + 1 = x & y."
    assert markdown.text(sentence) == sentence.replace("<", "\\<")


def test_dollars_and_emoji_are_isolated_from_githubs_later_passes():
    [paragraph] = parse(markdown.text("$x$ and :smile:"))
    outside = [paragraph.text or "", *(span.tail or "" for span in paragraph)]
    assert not any("$" in piece or ":smile:" in piece for piece in outside)


@pytest.mark.parametrize("tex", [r"|x|", r"\|A\|_2", r"a \\| b", "`$", "a\nb", "a\\"])
def test_a_formula_cannot_split_its_row(tex):
    table = Table(title="Bounds", columns=["bound", "verdict"], rows=[[Math(tex), "held"]])
    [row] = table_under(parse(render(result("a", tables=[table]))["page.md"]), "a")
    assert row["verdict"] == "held"
    assert re.fullmatch(r"\$[^|`$]+\$", row["bound"])


def test_a_ragged_table_loses_no_cell():
    claim = result("a", tables=[Table(title="T", columns=["x"], rows=[[1, "extra"], []])])
    table = parse(render(claim)["page.md"]).findall("table")[-1]
    assert rows(table) == [{"x": "1", "": "extra"}, {"x": "", "": ""}]
    assert "extra" in terminal.detail(claim)


def test_file_names_are_safe_and_distinct():
    names = ["../up", "/root", "C:\\x", "..", "", "README", "readme", "Lemma", "lemma", "a b"]
    names += ["a/b", "nul", "con.x", "é", "e", "补题", "引理", "x" * 300, "x" * 301, "a.md"]
    names += ["all--tables", "report"]
    files = render(*(result(f"claim {name}", page=name) for name in names))
    assert len({path.lower() for path in files}) == len(names) + 3
    for path in files.keys() - {"README.md", "report.html"}:
        assert re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,80}\.md", path)
        assert path.split(".")[0] not in ("readme", "nul", "con")


def test_control_codes_do_not_reach_the_terminal_or_the_page():
    claim = result("a", note="red \x1b[31m \x00 \u202e \ud800")
    for shown in (terminal.detail(claim), render(claim)["page.md"].decode()):
        assert shown.replace("\n", "").isprintable()

"""Pages stay inside what GitHub typesets, whatever the claims are."""

import re
from dataclasses import replace

import pytest
from report_support import STATEMENT, A, B, fences, inline, parse, render, result, rows, words

import theorycheck as tc
from theorycheck.results import Table


def typeset(page):
    """The formulas that GitHub would hand to MathJax."""
    return inline(page) + fences(page, "math")


def cost(formulas):
    return sum(1 + formula.count("{") for formula in formulas)


def test_a_long_page_is_split_and_every_formula_and_link_survives():
    region = tc.Region("Ordered", tc.loewner(A, B))
    claims = [
        result(
            f"c{i}",
            uses=[f"c{(i + 50) % 120}"],
            statement=tc.Inequality(
                "c", sum(tc.trace(A**p) for p in range(2, 4 + i // 6)) <= i, given=region
            ).describe(),
        )
        for i in range(120)
    ]
    pages = {path: parse(content) for path, content in render(*claims).items() if ".md" in path}
    parts = {path: page for path, page in pages.items() if path.startswith("page")}
    assert 2 < len(parts) < 8
    for page in parts.values():
        assert cost(typeset(page)) <= 2000
        assert not fences(page, "latex")
        assert r"A \preceq B" in typeset(page)
    headings = [words(h2) for page in parts.values() for h2 in page.iter("h2")]
    assert [h for h in headings if re.fullmatch(r"c\d+", h)] == [claim.id for claim in claims]
    for path, page in pages.items():
        for link in page.iterfind(".//a[@href]"):
            if link.get("href") == "report.html":
                continue
            target, _, anchor = link.get("href").partition("#")
            found = pages[target or path]
            assert not anchor or found.find(f".//a[@id='{anchor}']") is not None


def test_what_one_claim_cannot_afford_is_shown_as_source():
    cells = [rf"\frac{{{i}}}{{2}}" for i in range(1000)]
    table = Table(title="T", columns=["x"], rows=[[tc.Math(cell)] for cell in cells])
    huge = " + ".join(cells[:600])
    statement = replace(STATEMENT, conclusions=[huge, "x = 1"], sides=[])
    page = parse(render(result("a", statement=statement, tables=[table]))["page.md"])
    assert 1900 < cost(typeset(page)) <= 2000
    assert fences(page, "latex") == [rf"(1) \quad {huge}"]
    assert [row["x"].strip("$") for row in rows(page.findall("table")[-1])] == cells


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"\operatorname{rank}A", r"\mathop{\mathrm{rank}}\nolimits A"),
        (r"\operatorname* {arg\,min}_x", r"\mathop{\mathrm{arg\,min}}_x"),
        (r"\unicode{x2295}\unicode{8855}", "⊕ ⊗"),
        (r"x\phantom{y}", None),
        (r"\unicode[Arial]{65}", None),
    ],
)
def test_a_users_latex_has_no_banned_macro(written, shown):
    statement = tc.Inequality("a", tc.named("r", tc.trace(A), tex=written) <= 1).describe()
    table = Table(title="T", columns=["x"], rows=[[tc.Math(written)], [tc.Math("$`")]])
    page = parse(render(result("a", statement=statement, tables=[table]))["page.md"])
    formulas = typeset(page)
    assert not re.search("operatorname|unicode|phantom", "".join(formulas))
    assert shown in formulas if shown else words(page).count(written) == 3

"""report.html is the whole report, and needs nothing else."""

from base64 import b64decode
from dataclasses import replace

import pytest
from report_support import STATEMENT, A, B, parse_html, render, result, words

import theorycheck as tc


def test_every_page_link_and_figure_is_in_the_one_file():
    region = tc.Region("Ordered", tc.loewner(A, B))
    statement = tc.Inequality("c", tc.trace(A) <= tc.trace(B), given=region).describe()
    panel = tc.Panel(xlabel="x", ylabel="y", series=[tc.Series(label="y", x=[1, 2], y=[1, 2])])
    files = render(
        result("a", "refuted", statement=statement, figures=[tc.Figure(title="F", panels=[panel])]),
        result("b", statement=statement, page="other", uses=["a"]),
    )
    page = parse_html(files["report.html"])
    assert [e.get("id") for e in page.iter("article")] == [p for p in files if p.endswith(".md")]
    ids = [f"#{element.get('id')}" for element in page.iterfind(".//*[@id]")]
    assert len(ids) == len(set(ids))
    assert {link.get("href") for link in page.iterfind(".//*[@href]")} <= set(ids)
    [image] = page.iterfind(".//*[@src]")
    assert b64decode(image.get("src").partition("base64,")[2]) == files["figures/a.1.svg"]
    assert page.find(".//script") is None


def shown(tex):
    claim = result("a", statement=replace(STATEMENT, conclusions=[tex], sides=[]))
    return parse_html(render(claim)["report.html"]).find(".//div[@class='wide formula']")[0]


def test_a_formula_is_typeset_with_its_rows_and_signs():
    math = shown(r"\begin{bmatrix} a < b \cr \frac{|c|}{2} \end{bmatrix}")
    assert ["".join(words(row).split()) for row in math.iter("mtr")] == ["a<b", "|c|2"]
    assert math.find(".//mfrac") is not None


@pytest.mark.parametrize(
    "tex", [r"\nosuchmacro <b>x</b>", r"\href{https://example.com}{x}", "{" * 9999 + "}" * 9999]
)
def test_a_formula_that_cannot_be_typeset_is_shown_as_written(tex):
    source = shown(tex)
    assert (source.tag, source.text, len(source)) == ("code", tex, 0)


def test_text_that_looks_like_a_formula_or_an_icon_stays_text():
    note = "`math:x` $y$ ✅\xa0done <math>"
    page = parse_html(render(result("a", note=note))["report.html"])
    assert f"Note. {' '.join(note.split())}" in map(words, page.iter("p"))

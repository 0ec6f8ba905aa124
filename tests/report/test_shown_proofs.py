"""A proof is shown as a few true lines, which name their facts and keep users' text as text."""

import pytest
from report_support import fences, inline, parse, render, words

import theorycheck as tc
from theorycheck.provers.ancestry import ancestry
from theorycheck.provers.driver import attempt
from theorycheck.provers.explaining.inferences import HYPOTHESES, in_full
from theorycheck.provers.explaining.outlines import outline

n = tc.dim("n", 1, 3)
A, B, M, N = tc.psd("A", n), tc.psd("B", n), tc.matrix("M", n, n), tc.matrix("N", n, n)
x, y = tc.scalar("x"), tc.scalar("y")
CLAIMS = [
    tc.Inequality("cases", abs(tc.max(x, 0) - tc.max(y, 0)) <= abs(x - y)),
    tc.Inequality("roots", x <= y + tc.sqrt(y), given=[x**2 <= y * x + y]),
    tc.Inequality("derivative", x - x**2 <= tc.log(1 + x), given=[x >= -0.5]),
    tc.Inequality("norms", tc.norm(M @ N - N @ M) <= 2 * tc.norm(M) * tc.norm(N)),
    tc.Inequality("long", tc.norm(A - B) <= 1, given=[tc.norm(A) <= 1, tc.norm(B + A) <= 1]),
    tc.Inequality("squares", tc.loewner(tc.inv(A + B), tc.inv(A))),
]


def shown(claim):
    return claim.check(effort="quick")


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
def test_each_line_is_true_as_it_stands_and_is_needed(search_alone, claim):
    full = in_full([*attempt(claim).theorems.values()], claim.hypotheses, claim.links)
    lines = outline(full, claim.links)
    assert len(lines) <= 12
    assert lines[-1].statement == claim.links[0]
    assert {*ancestry(lines[-1:], lambda line: line.cites)} - {HYPOTHESES} == {*lines}
    for line in lines:
        given = [*claim.hypotheses, *line.supposing]
        assert shown(tc.Inequality("line", line.statement, given=given)).verdict != "refuted"


def test_facts_are_named_and_a_square_is_spelled_out():
    assert "‖M N - N M‖ ≤ ‖M N‖ + ‖N M‖, by the triangle inequality." in str(shown(CLAIMS[3]))
    assert "as the difference is (x - y)²" in str(
        shown(tc.Inequality("c", 2 * x * y <= x**2 + y**2))
    )


def test_a_page_typesets_the_lines_and_folds_the_certificate():
    result = shown(CLAIMS[3])
    page = parse(render(result)["claims.md"])
    (listing,) = page.iter("ol")
    assert len(inline(listing)) == len(listing) == len(result.reasoning.lines)
    (source,) = (code for fold in page.iter("details") for code in fences(fold, "latex"))
    assert source.count(r"\item") == len(listing)


def test_the_id_of_a_lemma_stays_text():
    hostile = "<b>$x$</b> | ``` \\input{a}"
    lemma = tc.Inequality(hostile, 2 * x * y <= x**2 + y**2)
    page = parse(render(shown(tc.Inequality("c", lemma.links, by=[lemma])))["claims.md"])
    assert f"by {hostile}." in words(page)
    assert not [*page.iter("b")]
    assert r"\input" not in fences(page, "latex")[0]


def test_the_summary_says_which_results_follow_from_their_steps():
    steps = [tc.norm(M + N) <= tc.norm(M) + tc.norm(N)]
    gapped = shown(tc.Inequality("gapped", tc.norm(M + N) <= 2 * tc.norm(M), by=steps))
    files = render(gapped)
    assert "there is a gap" in words(parse(files["all--tables.md"]))
    assert "These values meet every step" in words(parse(files["claims.md"]))

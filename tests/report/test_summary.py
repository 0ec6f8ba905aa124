"""The summary says what the run found, and no more."""

import re

import pytest
from report_support import fences, parse, render, result, rows, table_under, under, words

from theorycheck.results import NotChecked, Page


def summary(*claims, **fields):
    return parse(render(*claims, **fields)["README.md"])


def step(id, verdict="held", **fields):
    return result(id, verdict, role="step", **fields)


def repair(of, verdict="held"):
    return result(f"{of}.repaired", verdict, role="repair", repairs=of)


def test_the_fate_of_the_main_results_comes_first():
    page = summary(
        result("a", "refuted", main=True),
        result("b", main=True, uses=["a"]),
        result("c"),
        repair("a"),
    )
    assert words(page[2][0]) == (
        "Main results: b passes, though a step is false. a is false, with a repair."
    )


def test_the_bottom_line_counts_results_and_keeps_proof_apart_from_evidence():
    page = summary(
        result("a", "proved"),
        result("b", margin=0.25, uses=["slip"]),
        result("c", "refuted", margin=-1.234e-8),
        result("d", "refuted", evidence="statistical"),
        repair("c"),
        step("slip", "refuted"),
    )
    assert words(page[1]) == "Of 4 results, 2 pass and 2 are false as stated."
    false, passed, record = map(words, page[2])
    assert false == (
        "False: 1 has an exact counterexample (margin -1.23e-8) and 1 is refuted statistically. "
        "1 has a repair that passes."
    )
    assert "1 is proved and 1 held under attack" in passed
    assert "1 has a false step in its proof" in passed
    assert record == "Every outcome is as recorded."
    assert [tuple(row.values()) for row in table_under(page, "Results")] == [
        ("a", "✅ pass", "proved", "–", ""),
        ("b", "✅ pass", "held", "+0.25", ""),
        ("c", "❌ fail", "refuted (exact)", "-1.23e-8", "held"),
        ("d", "❌ fail", "refuted (statistical)", "–", ""),
    ]


def test_surprises_come_before_the_results_whatever_their_role():
    page = summary(
        result("fine"),
        step("new", "refuted", erratum=None),
        result("stale", role="aside", erratum="Thought false."),
        repair("fine", "inconclusive"),
        step("broken", "error", reason="ZeroDivisionError"),
    )
    assert words(page.find("h2")) == "⚠️ Not as recorded"
    assert {r["Claim"]: r["What happened"] for r in table_under(page, "⚠️ Not as recorded")} == {
        "new": "refuted with no erratum",
        "stale": "passed despite its erratum",
        "fine.repaired": "could not be decided",
        "broken": "its code raised an error",
    }


@pytest.mark.parametrize(
    ("verdict", "others", "standing"),
    [
        ("held", [step("s", uses=["t"]), step("t", "proved")], "passes, as does every step"),
        ("held", [step("s", uses=["t"]), step("t", "refuted")], "passes, though a step is false"),
        ("held", [step("s", "refuted"), repair("s")], "passes, though a step is false"),
        ("held", [step("s", "refuted", uses=["absent"])], "passes, though a step is false"),
        ("held", [step("s", uses=["absent"])], "passes, with a step unsettled"),
        ("held", [step("s", "inconclusive")], "passes, with a step unsettled"),
        ("held", [step("s", "error")], "passes, with a step unsettled"),
        ("refuted", [step("s"), repair("a")], "is false, with a repair"),
        ("refuted", [repair("a", "refuted")], "is false, with no repair"),
        ("refuted", [repair("a", "inconclusive")], "is false, with no repair"),
        ("inconclusive", [step("s")], "is undecided"),
    ],
)
def test_standing_follows_uses_to_any_depth(verdict, others, standing):
    page = summary(result("a", verdict, uses=["s"]), *others)
    assert words(page.find("h3")).startswith(f"1 result {standing}")


def test_a_result_without_steps_is_not_said_to_have_a_sound_proof():
    page = summary(result("a"), result("b", uses=["a"]))
    assert [words(element) for element in under(page, "What survives")[-2:]] == [
        "1 result passes, and lists no steps",
        "a",
    ]


def arrows(page):
    [graph] = fences(page, "mermaid")
    names = dict(re.findall(r'(n\d+)\["(?:.*<br>)?(.*)"\]', graph))
    return {(names[start], names[end]) for start, end in re.findall(r"(\w+) --> (\w+)", graph)}


def test_the_graph_joins_results_through_steps_and_drops_implied_arrows():
    claims = [result("a"), step("s", uses=["a"]), result("b", uses=["s"])]
    assert arrows(summary(*claims, result("c", uses=["a", "b"]))) == {("a", "b"), ("b", "c")}


def test_a_large_graph_has_a_box_for_each_page():
    claims = [result(f"r{i}", page=f"p{i // 20}", uses=[f"r{i - 1}"]) for i in range(60)]
    page = summary(*claims)
    assert arrows(page) == {("p0", "p1"), ("p1", "p2")}
    assert len(fences(page, "mermaid")[0].splitlines()) < 30


def test_editions_are_compared_through_revisions_and_citations():
    old, new, both = {"draft": "1"}, {"book": "2"}, {"book": "2", "draft": "1"}
    page = summary(
        result("fixed", "refuted", cite=both),
        result("fixed.2", cite=new, revises="fixed"),
        result("kept", "refuted", cite=both),
        result("revised", "refuted", cite=old),
        result("revised.2", "refuted", cite=new, revises="revised"),
        result("open", "refuted", cite=old),
        result("open.2", "inconclusive", cite=new, revises="open"),
        result("broken", cite=old),
        result("broken.2", "refuted", cite=new, revises="broken"),
        result("dropped", "refuted", cite=old),
        result("true", cite=both),
        result("ours", "refuted", cite=both, role="aside"),
        step("slip", "refuted", cite=both),
    )
    table = table_under(page, "What the book edition fixed")
    assert {row["In the draft edition"].split(":")[0]: row["Change"] for row in table} == {
        "fixed": "fixed",
        "kept": "printed again, still false",
        "revised": "revised, still false",
        "open": "revised, undecided",
        "broken": "false only in the later edition",
        "dropped": "no later form in this run",
    }
    assert "The book edition fixes 1 false result and leaves 2 false." in words(page)
    assert len(rows(page.find("details/table"))) == 1


def test_different_sources_are_not_taken_for_editions():
    page = summary(result("a", "refuted", cite={"one": "1"}), result("b", cite={"two": "2"}))
    assert "edition" not in words(page)


def test_a_small_audit_has_a_short_summary():
    page = summary(result("a"), result("b"), result("c", "proved"), seed=7)
    assert [words(h) for h in page.iter("h2")] == ["Results", "Pages", "About this audit"]
    assert "Seed 7, quick effort." in words(page)


def test_overridden_constants_are_stated_before_any_verdict():
    assert "rho = 1/5" in words(summary(result("a"), constants={"rho": "1/5"})[1])


def test_what_was_not_checked_is_listed_even_from_a_page_without_claims():
    page = Page(name="scope", title="Scope", not_checked=[NotChecked("A bound", "It is quoted.")])
    table = table_under(summary(result("a"), pages=[page]), "Not checked")
    assert table == [{"Statement": "A bound", "Why not": "It is quoted."}]


def test_a_run_of_steps_alone_still_has_its_table():
    assert [row["Claim"] for row in table_under(summary(step("s")), "Claims")] == ["s"]
    assert "No claims were checked." in words(summary())

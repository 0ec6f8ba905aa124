"""The summary says what the run found, and no more."""

import re

import pytest
from report_support import fences, parse, render, result, rows, table_under, under, words

from theorycheck.results import Erratum, NotChecked, Page


def summary(*claims, **fields):
    return parse(render(*claims, **fields)["README.md"])


def tables(*claims, **fields):
    return parse(render(*claims, **fields)["all--tables.md"])


def step(id, verdict="held", **fields):
    return result(id, verdict, role="step", **fields)


def repair(of, verdict="held"):
    return result(f"{of}.repaired", verdict, role="repair", repairs=of)


def test_the_source_and_the_fate_of_the_main_results_come_first():
    adaptive = Erratum("U depends on the data.", title="A fixed U is assumed", severity="major")
    page = summary(
        result("a", "refuted", main=True, cite={"paper": "Theorem 1"}),
        result("b", main=True, uses=["a"], restriction="for k = 1 only"),
        result("c", "proved", main=True, gaps=[adaptive]),
        result("ours", "proved", main=True, role="aside", note="A weaker rate. It is new."),
        result("minor"),
        repair("a"),
        intro="A paper of 2020.\n\nOn its notation.",
    )
    assert words(page[1]) == "A paper of 2020."
    assert [*map(words, page[2])] == [
        "❌ Theorem 1 is false as stated. See finding 2. Repair: held, not proved.",
        "✅ b held under attack, for k = 1 only. "
        "Its written proof relies on a false step (finding 2).",
        "✅ c is proved. Its proof has a gap: A fixed U is assumed (finding 1).",
        "✅ ours (added by this audit) is proved. A weaker rate.",
    ]


def test_the_bottom_line_counts_causes_and_keeps_proof_evidence_and_readings_apart():
    slip = Erratum("A factor is lost.", severity="minor")
    page = summary(
        result("a", "proved"),
        result("b", margin=0.25, uses=["slip"]),
        result("c", "refuted", margin=-1.234e-8, cause=slip),
        result("d", "refuted", evidence="statistical", cause=slip.here(read="2")),
        result("e", "refuted", cause=Erratum("C is small.", reading="C is 1")),
        step("slip", "refuted"),
    )
    assert words(page[1]) == (
        "Of 5 results, 2 pass, 2 are false as stated and 1 fails only on one reading. "
        "The false ones have 1 cause: 1 minor. Of those that pass, 1 is proved and 1 held under "
        "attack, which is evidence and not proof."
    )
    assert "as recorded" not in words(page)
    assert [tuple(row.values()) for row in table_under(page, "Margins")] == [
        ("✅ a", "proved", "–"),
        ("✅ b", "held", "+0.25"),
        ("❌ c", "refuted (exact)", "-1.23e-8"),
        ("❌ d", "refuted (statistical)", "–"),
        ("🔸 e", "fails on one reading", "–"),
    ]


@pytest.mark.parametrize("count", [1, 13, 45, 300])
@pytest.mark.parametrize("shared", [1, 7, 300])
def test_the_summary_is_short_whatever_the_folder(count, shared):
    def cause(i):
        reading = "C is 1" * (i % 5 == 0)
        return Erratum(f"Slip\n\n{i // shared}.", read=str(i), reading=reading)

    claims = [
        result(
            f"c{i}",
            "refuted" if i % 4 else "inconclusive",
            cause=cause(i),
            main=True,
            page=f"p{i % 20}",
            cite={"draft": "1"} | ({"book": str(i)} if i % 3 else {}),
        )
        for i in range(count)
    ]
    unchecked = [NotChecked(f"Bound\n{i}", "Quoted.") for i in range(count)]
    pages = [Page(name="p0", title="P", not_checked=unchecked)]
    files = render(*claims, pages=pages, intro="Long\n" * 200, constants={"c": "1"})
    assert len(files["README.md"].splitlines()) <= 120
    assert len(table_under(parse(files["all--tables.md"]), "Results")) == count


def test_a_lone_module_names_the_source_if_the_folder_does_not():
    pages = [Page(name="page", title="Weyl's bounds", intro="From a book.")]
    assert [*map(words, summary(result("a"), pages=pages)[:2])] == ["Weyl's bounds", "From a book."]


def test_a_margin_of_zero_is_not_called_tight():
    files = render(result("a", margin=0.0))
    assert "a constant may still have room" in words(parse(files["README.md"]))
    assert "perhaps only in a trivial case" in words(parse(files["page.md"]))
    assert "trivial" not in words(summary(result("a", margin=0.5)))


def test_one_statement_that_repairs_two_claims_is_counted_once():
    page = tables(result("a", "refuted"), result("b", "refuted"), repair("a"), repair("b"))
    assert {row[""]: row["all"] for row in rows(page.find("table"))} == {
        "Results": "2",
        "Repairs": "1",
    }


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
        ("held", [step("s", gaps=[Erratum("A gap.")])], "passes, with a gap"),
        ("held", [step("s", "refuted", cause=Erratum("A", reading="B"))], "passes, with a step"),
        ("held", [step("s", "error")], "passes, with a step unsettled"),
        ("refuted", [step("s"), repair("a")], "is false, with a repair"),
        ("refuted", [repair("a", "refuted")], "is false, with no repair"),
        ("refuted", [repair("a", "inconclusive")], "is false, with no repair"),
        ("inconclusive", [step("s")], "is undecided"),
    ],
)
def test_standing_follows_uses_to_any_depth(verdict, others, standing):
    page = tables(result("a", verdict, uses=["s"]), *others)
    assert words(page.find("h3")).startswith(f"1 result {standing}")


def test_a_result_without_steps_is_not_said_to_have_a_sound_proof():
    page = tables(result("a"), result("b", uses=["a"]))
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
    assert arrows(tables(*claims, result("c", uses=["a", "b"]))) == {("a", "b"), ("b", "c")}


def test_a_large_graph_has_a_box_for_each_page():
    claims = [result(f"r{i}", page=f"p{i // 20}", uses=[f"r{i - 1}"]) for i in range(60)]
    page = tables(*claims)
    assert arrows(page) == {("p0", "p1"), ("p1", "p2")}
    assert len(fences(page, "mermaid")[0].splitlines()) < 30


def test_editions_are_compared_through_revisions_and_citations():
    old, new, both = {"draft": "1"}, {"book": "2"}, {"book": "2", "draft": "1"}
    page = tables(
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
        result("added", "refuted", cite=new),
        result("true", cite=both),
        result("ours", "refuted", cite=both, role="aside"),
        step("slip", "refuted", cite=both),
    )
    table = table_under(page, "What the book edition fixed")
    assert {row["In the draft edition"].split(":")[0]: row["Change"] for row in table} == {
        "fixed": "fixed",
        "kept": "printed again, still refuted",
        "revised": "revised, still refuted",
        "open": "revised, undecided",
        "broken": "refuted only in the later edition",
        "–": "no earlier form in this run",
        "dropped": "no later form in this run",
    }
    assert len(rows(page.find("details/table"))) == 1


def test_different_sources_are_not_taken_for_editions():
    page = summary(result("a", "refuted", cite={"one": "1"}), result("b", cite={"two": "2"}))
    assert "edition" not in words(page)


def test_a_small_audit_has_a_short_summary():
    page = summary(result("a"), result("b"), result("c", "proved"), seed=7)
    assert [words(h) for h in page.iter("h2")] == ["Margins"]
    assert "Seed 7, quick effort." in words(page)


def test_overridden_constants_are_stated_before_any_verdict():
    assert "rho = 1/5" in words(summary(result("a"), constants={"rho": "1/5"})[1])


def test_what_was_not_checked_is_listed_even_from_a_page_without_claims():
    page = Page(name="scope", title="Scope", not_checked=[NotChecked("A bound", "It is quoted.")])
    table = table_under(tables(result("a"), pages=[page]), "Not checked")
    assert table == [{"Statement": "A bound", "Why not": "It is quoted."}]


def test_a_run_of_steps_alone_still_has_its_table():
    assert [row["Result"] for row in table_under(summary(step("s")), "Margins")] == ["✅ s"]
    assert "No claims were checked." in words(summary())

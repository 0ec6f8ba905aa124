"""A mistake is one finding, however many claims it breaks, and says what to read in its place."""

import pytest
from report_support import A, B, parse, render, result, under, words

import theorycheck as tc
from theorycheck.audit.publishing import storage
from theorycheck.results import Audit, Witness

x = tc.scalar("x", 0, 2)
LOST = tc.Erratum("A term is lost.", title="A lost term", severity="moderate")
OLD, NEW, BOTH = {"draft": "Lemma 1"}, {"book": "Lemma 5"}, {"draft": "(1)", "book": "(7)"}


def false(id, cause, **fields):
    return result(id, "refuted", erratum=cause.reason, cause=cause, **fields)


def findings(*claims, path="README.md"):
    """Each finding as its heading and the lines under it."""
    page = parse(render(*claims)[path])
    lists = [e for e in under(page, "Findings") or page if e.tag == "ol"]
    found = []
    for item in (item for group in lists for item in group):
        lines = [*map(words, item.find("ul"))]
        item.remove(item.find("ul"))
        found.append([words(item), *lines])
    return found


def test_claims_that_share_an_erratum_make_one_finding_with_the_smallest_counterexample():
    def at(value):
        return Witness(dims={}, values={"x": value}, lhs="4", rhs="2")

    assert findings(
        false("a", LOST.here(printed="1", read="2"), cite=BOTH, witness=at("123/100")),
        false("b", LOST.here(printed=tc.Math("c"), read=tc.Math("2c")), cite=NEW, witness=at("2")),
        false("step", LOST, role="step", cite=BOTH),
        result("a.repaired", "proved", role="repair", repairs="a"),
        result("b.repaired", role="repair", repairs="b"),
    ) == [
        [
            "Moderate: A lost term. A term is lost. It is in the draft edition too.",
            "(7). For “1” read “2”. Repair: proved.",
            "Lemma 5. For $c$ read $2c$. Repair: held, not proved.",
            "Exact counterexample for Lemma 5: at $x = 2$, the left side is 4 and the right is 2.",
        ]
    ]


def test_findings_go_by_severity_and_not_by_margin_with_readings_and_old_ones_last():
    def slip(name, severity, **fields):
        return tc.Erratum(name, severity=severity, **fields)

    claims = [
        false("slip", slip("In a step.", "minor"), role="step", cite=BOTH),
        false("old", slip("Old.", "major"), cite=OLD),
        result("new", cite=NEW, revises="old"),
        false("read", slip("Read so.", "major", reading="C is 1"), cite=BOTH),
        false("large", slip("Large.", "minor"), cite=NEW, margin=-1.0),
        false("small", slip("Small.", "major"), cite=NEW, margin=-1e-9),
        false("ours", slip("Not printed.", "major"), role="aside"),
        result("true", cite=NEW, erratum="Thought false."),
    ]
    every = [
        heading.split(".")[1].strip() for heading, *_ in findings(*claims, path="all--findings.md")
    ]
    assert every == ["Small", "Large", "Read so", "Old", "In a step"]
    assert len(findings(*claims)) == 4
    assert "Found only in the draft edition" in words(parse(render(*claims)["README.md"]))


def test_a_gap_is_a_finding_though_nothing_printed_is_false():
    gap = tc.Erratum("U is random.", cite={"book": "p. 14"}, read="Lemma 10")
    shown = false("adaptive", gap, role="aside", reason="It failed in 9 runs. More follows.")
    assert findings(result("theorem", cite=NEW, gaps=[gap]), shown) == [
        [
            "p. 14. Read “Lemma 10”. As printed it leaves a gap in the proof of Lemma 5. "
            "U is random.",
            "Measured for adaptive: It failed in 9 runs.",
        ]
    ]


def test_a_gap_in_both_editions_is_counted_once_and_named_as_the_latest_has_it():
    gap = tc.Erratum("U is random.", title="Dependence", cite=BOTH)
    claims = [
        result("old", cite=OLD, gaps=[gap]),
        result("new", cite=NEW, revises="old", gaps=[gap]),
    ]
    assert findings(*claims)[0][1:] == ["(7). As printed it leaves a gap in the proof of Lemma 5."]
    assert "1 finding is a gap in a proof." in words(parse(render(*claims)["README.md"]))


def test_equal_sentences_are_one_finding_and_unrecorded_refutations_are_not():
    claims = [result(id, "refuted") for id in "ab"]
    claims += [result(id, "refuted", erratum=None) for id in "cd"]
    assert [heading for heading, *_ in findings(*claims)] == [
        "a; b. A slip.",
        "c. No erratum is recorded.",
        "d. No erratum is recorded.",
    ]


def test_the_summary_does_not_pass_off_part_of_a_counterexample_as_all_of_it():
    box = Witness(dims={"n": 1}, values={"x": "7/5"}, radius="1/100", lhs="2", rhs="3")
    order = tc.Inequality("c", tc.loewner(A, B)).describe()
    [[*_, shown]] = findings(false("a", LOST, witness=box, statement=order))
    assert shown == "Exact counterexample: at $n = 1$, with the values on its page."


def test_an_erratum_is_checked_stored_and_shown_with_its_claim(tmp_path):
    cause = LOST.here("It shows at 2.", printed="x", read=tc.Math("2x"))
    claim = tc.Inequality("c", x**2 <= x, erratum=cause, gaps="Circular.", restriction="for x ≤ 2")
    checked = claim.check(effort="quick")
    assert checked.as_recorded
    assert checked.erratum == "A term is lost."
    assert 'Erratum: A term is lost. It shows at 2. For "x" read "2x".' in str(checked)
    assert "Gap in its proof: Circular." in str(checked)
    file = tmp_path / "results.json"
    file.write_bytes(storage.encode(Audit(seed=0, effort="quick", claims=[checked])))
    assert storage.read(file).claims == [checked]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"erratum": tc.Erratum("Why.", severity="grave")}, "severity 'grave'; use one of"),
        ({"erratum": tc.Erratum(" ")}, "write a sentence"),
        ({"erratum": tc.Erratum("Why.", printed="2")}, "Add read="),
        ({"erratum": tc.Erratum("Why.", read=x)}, "text or tc.Math"),
        ({"erratum": tc.Erratum("Why.", cite="p. 3")}, "a dictionary"),
        ({"gaps": [3]}, "The gap of claim c is 3"),
        ({"restriction": x <= 1}, "The restriction of claim c"),
    ],
)
def test_a_malformed_erratum_is_refused(keywords, message):
    with pytest.raises(tc.InputError, match=message):
        tc.Inequality("c", x <= 2, **keywords)

"""A page shows each claim whole and exactly, and its links and commands work."""

import math
import re
import shlex
from dataclasses import replace
from decimal import Decimal
from fnmatch import fnmatchcase
from fractions import Fraction

import pytest
from report_support import (
    STATEMENT,
    A,
    B,
    fences,
    inline,
    n,
    parse,
    render,
    result,
    table_under,
    under,
    words,
)

import theorycheck as tc
from theorycheck.report import terminal
from theorycheck.results import Link, Page, Witness

WITNESS = Witness(
    dims={"n": 2},
    values={"A": [["97/100", "-1/3"], ["-1/3", "1000000000"]], "eta": "3/100000000000"},
    lhs="1.00000002",
    rhs="1",
    margin=-2e-8,
)


def page_of(*claims, **fields):
    return parse(render(*claims, **fields)["page.md"])


def described(id, conclusion, **keywords):
    return result(id, statement=tc.Inequality(id, conclusion, **keywords).describe())


def text_under(page, heading):
    return " ".join(map(words, under(page, heading)))


def test_every_link_leads_to_a_file_and_to_one_anchor():
    region = tc.Region("Ordered", tc.loewner(A, B), note="Our reading.")
    statement = described("a", tc.norm(A) <= tc.norm(B), given=region).statement
    files = render(
        result("Lemma 1", "refuted", page="one", statement=statement, cite={"a": "1", "b": "2"}),
        result("lemma 1", page="One", uses=["Lemma 1", "absent"], statement=statement),
        result("lemma/1", page="two words", role="repair", repairs="Lemma 1"),
        result("引理", "inconclusive", page="README", revises="Lemma 1", uses=["lemma 1"]),
    )
    pages = {path: parse(content) for path, content in files.items() if ".md" in path}
    anchors = {path: [a.get("id") for a in page.iter("a")] for path, page in pages.items()}
    links = [(path, a) for path, page in pages.items() for a in page.iterfind(".//a[@href]")]
    assert len(links) > 20
    for path, link in links:
        target, _, anchor = link.get("href").partition("#")
        assert (target or path) in files
        assert not anchor or anchors[target or path].count(anchor) == 1
        if words(link) in ("Lemma 1", "lemma 1", "lemma/1", "引理"):
            assert words(link) in map(words, pages[target].iter("h2"))


def value_of(tex):
    digits, _, exponent = tex.replace(r"\cdot", "").replace(" ", "").partition("10^")
    return Fraction({"": "1", "-": "-1"}.get(digits, digits)) * Fraction(10) ** int(
        exponent.strip("{}") or 0
    )


@pytest.mark.parametrize(
    "entry",
    [
        "0",
        "-7",
        "100",
        "97/100",
        "1/3",
        "1/1024",
        "-1/100000000",
        "12000000000",
        f"{10**40 + 1}/{10**40}",
    ],
)
def test_a_witness_is_never_rounded(entry):
    witness = Witness(dims={}, values={"x": entry})
    formula = inline(page_of(result("a", "refuted", witness=witness)))[-1]
    assert value_of(formula.removeprefix("x = ")) == Fraction(entry)


def test_a_witness_has_its_matrices_and_both_sides():
    page = page_of(result("a", "refuted", witness=WITNESS))
    assert r"\begin{bmatrix} 0.97 & -1/3 \cr -1/3 & 10^{9} \end{bmatrix}" in inline(page)[-2]
    sides = {"Left side": "1.00000002", "Right side": "1", "Margin here": "-2e-8"}
    assert table_under(page, "a") == [sides]


@pytest.mark.parametrize(
    ("entry", "plain", "tex", "nearest"),
    [
        ("1" + "0" * 5000, "x = 1e5000", "x = 10^{5000}", math.inf),
        ("-1/1" + "0" * 5000, "x = -1e-5000", "x = -10^{-5000}", 0),
        (
            "-1" + "0" * 400 + "/3",
            "x = ≈-3.33333e399",
            r"x \approx -3.33333 \cdot 10^{399}",
            -math.inf,
        ),
        ("1" + "0" * 4999 + "1/3" + "0" * 5000, "x = ≈0.333333", r"x \approx 0.333333", 1 / 3),
    ],
    ids=["huge", "tiny", "past floats", "long"],
)
def test_a_witness_of_any_size_is_readable_and_exact(entry, plain, tex, nearest):
    witness = Witness(dims={}, values={"x": entry}, lhs=f"1.{'0' * 5000}1", rhs="1")
    top, _, bottom = entry.partition("/")
    assert witness.fractions["x"] == Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))
    assert witness.arrays["x"] == nearest
    claim = result("a", "refuted", witness=witness)
    assert plain in terminal.detail(claim)
    assert len(terminal.detail(claim)) < 500
    page = page_of(claim)
    assert inline(page)[-1] == tex
    assert fences(page, "text") == ([f"x = {entry}"] if "≈" in plain else [])


@pytest.mark.parametrize("size", [10, 40])
def test_a_long_witness_is_folded_but_whole(size):
    matrix = [[f"{7 * (size * i + j) + 1}/7" for j in range(size)] for i in range(size)]
    page = page_of(result("a", "refuted", witness=Witness(dims={}, values={"A": matrix})))
    assert re.findall(r"\d+/7", words(page.find("details"))) == [x for row in matrix for x in row]


def test_the_broken_link_is_named_with_its_residual():
    statement = tc.Identity("a", A @ B, A @ B, B @ A).describe()
    links = [Link(verdict="proved"), Link(verdict="refuted", margin=-0.5, residual="A B - B A")]
    witness = replace(WITNESS, link=1)
    page = page_of(result("a", "refuted", statement=statement, links=links, witness=witness))
    assert "(1) proved; (2) refuted, margin -0.5" in words(page)
    assert "Counterexample to link 2" in words(page)
    assert fences(page, "math")[1:3] == [r"(2) \quad A B = B A", "A B - B A"]


def test_shared_notation_is_shown_once_and_ambiguous_symbols_beside_each_claim():
    region = tc.Region("Ordered", tc.loewner(A, B), note="Our reading.")
    claims = [
        described(f"c{i}", tc.norm(A) <= tc.constant("c", value) * tc.norm(B), given=region)
        for i, value in enumerate([2, 2, 2, 3])
    ]
    files = render(*claims)
    page = parse(files["page.md"])
    for shared in (r"A \preceq B", "Our reading.", r"A \in"):
        assert words(page).count(shared) == 1
    assert "c =" not in text_under(page, "Notation")
    assert "c = 2" in text_under(page, "c0")
    assert "c = 3" in text_under(page, "c3")
    [reading] = table_under(parse(files["all--tables.md"]), "How the hypotheses are read")
    assert reading == {
        "Hypotheses": "Ordered",
        "Reading": "Our reading.",
        "Claims": "4, such as c0",
    }


def test_a_claim_with_a_variable_of_its_own_declares_them_all():
    odd = described("odd", tc.norm(A) <= tc.norm(A + tc.psd("C", n)))
    page = page_of(*(result(f"c{i}") for i in range(9)), odd)
    assert r"A \in" not in text_under(page, "c0")
    assert all(rf"{name} \in" in text_under(page, "odd") for name in "AC")


def test_two_regions_of_one_name_are_told_apart():
    regions = [tc.Region("Ball", tc.norm(A) <= radius) for radius in (1, 2)]
    page = page_of(*(described(f"c{i}", tc.norm(A) <= 2, given=r) for i, r in enumerate(regions)))
    assert "Given Ball." in text_under(page, "c0")
    assert "Given Ball (variant 2)." in text_under(page, "c1")


def test_a_repair_is_shown_beside_the_false_claim_with_its_new_constant():
    false, true = (
        described("a", tc.norm(A) <= tc.constant("c", c) * tc.trace(A)) for c in (0.5, 1)
    )
    repair = replace(true, id="a.repaired", role="repair", repairs="a")
    shown = text_under(page_of(replace(false, verdict="refuted"), repair), "a")
    assert re.search(r"c = 0\.5.*Repair\. a\.repaired: held.*c = 1", shown)


def lines_of(tex):
    return re.sub(r"\\(begin|end)\{aligned\}|\\qquad \{\}|&", "", tex).split(r"\cr")


def test_long_formulas_break_only_outside_brackets_and_lose_nothing():
    terms = [tc.norm(A @ B - i * B @ A + A) * tc.trace(A + i * B) for i in range(2, 8)]
    claim = described("a", sum(terms[1:], terms[0]) <= tc.norm(A))
    [tex], [shown] = claim.statement.conclusions, fences(page_of(claim), "math")
    lines = lines_of(shown)
    assert len(lines) > 1
    assert all(line.count(r"\left") == line.count(r"\right") for line in lines)
    assert "".join(lines).split() == tex.split()


def test_a_long_residual_is_broken_between_its_terms():
    refuted = tc.Identity("a", (A + B) ** 5, A**5 + B**5).check(effort="quick")
    lines = lines_of(fences(page_of(replace(refuted, page="page")), "math")[1])
    assert len(lines) > 1
    assert "".join(lines).split() == refuted.links[0].residual.split()


def test_a_result_that_carries_no_structure_is_still_shown_whole():
    claim = described("a", tc.norm(A) <= tc.constant("c", 2) * tc.norm(B) + 1)
    old = replace(claim.statement, sides=[], symbols={})
    links = [Link(verdict="refuted", residual="A B - B A")]
    page = page_of(*(result(id, "refuted", statement=old, links=links) for id in "ab"))
    for part in (*old.conclusions, *old.variables, *old.definitions, "A B - B A"):
        assert part in text_under(page, "b")


@pytest.mark.parametrize(
    ("conclusion", "explained"), [(tc.loewner(A, B), True), (tc.Eq(tc.det(A), 1), False)]
)
def test_the_sides_of_a_witness_are_explained_only_if_they_are_matrices(conclusion, explained):
    claim = replace(described("a", conclusion), witness=WITNESS)
    assert ("spectral norm" in words(page_of(claim))) == explained


@pytest.mark.parametrize("id", ["lemma2a", "it's a[1]*?", "--seed", "$(x) ```"])
def test_the_command_selects_exactly_its_claim(id):
    claim = result(id, statement=replace(STATEMENT, constants={"rho": "0.2"}))
    page = Page(name="page", title="Page", source="my lemmas/one.py")
    shown = page_of(claim, pages=[page], seed=3, constants={"rho": "1/5", "other": "2"})
    [command] = fences(shown, "sh")
    arguments = shlex.split(command)
    assert arguments[:3] == ["theorycheck", "audit", "my lemmas/one.py"]
    assert arguments[-6:] == ["--seed", "3", "--effort", "quick", "--set", "rho=1/5"]
    pattern = arguments[-7].removeprefix("--select=")
    assert fnmatchcase(id, pattern)
    assert not fnmatchcase("it's a1xy", pattern)


def test_the_terminal_table_has_a_row_for_each_claim_and_flags_surprises():
    claims = [result("1e3", margin=0.0), result("b", "refuted", erratum=None, margin=-0.04)]
    _, _, first, second, _, counts = terminal.summary(claims).splitlines()
    assert first.split()[:4] == ["1e3", "pass", "held", "0"]
    assert "-0.04" in second
    assert "NOT AS RECORDED" in second
    assert counts == "2 claims: 1 held, 1 refuted. 1 not as recorded."


def test_a_result_displays_itself():
    claim = result("a", "refuted", margin=-0.04, witness=WITNESS)
    assert repr(claim) == "<Result a: refuted (exact), margin -0.04>"
    assert all(part in str(claim) for part in (STATEMENT.text, "97/100", "1.00000002", "A slip."))
    notebook = claim._repr_markdown_()
    assert f"$${STATEMENT.conclusions[0]}$$" in notebook
    assert "`" not in notebook

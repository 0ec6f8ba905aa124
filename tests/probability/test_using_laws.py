"""Random variables as a user meets them: witnesses, reports, sharpening and mistakes."""

import json
from fractions import Fraction

import pytest

import theorycheck as tc
from theorycheck import E, P
from theorycheck.cli import main

n, t = tc.dim("n", 1, 100), tc.scalar("t", 0)
i, x = tc.index("i", n), tc.scalar("X")
X, U = tc.random(x), tc.random(tc.scalar("U", 0, 1))
Xs = tc.copies(X, n)


def refutation(conclusion, given=()):
    result = tc.Inequality("claim", conclusion, given=given).check(effort="quick")
    assert (result.verdict, result.evidence) == ("refuted", "exact"), result
    return result.witness


def table(witness):
    (law,) = witness.laws
    return {
        Fraction(a["X"]): Fraction(p) for a, p in zip(law.atoms, law.probabilities, strict=True)
    }


def test_a_rare_atom_is_found_and_its_table_breaks_the_claim():
    law = table(refutation(E(X**4) <= 10**6 * E(X**2) ** 2))
    second, fourth = (sum(p * value**k for value, p in law.items()) for k in (2, 4))
    assert sum(law.values()) == 1
    assert fourth > 10**6 * second**2


def test_an_atom_is_put_exactly_on_a_threshold():
    edge = E(X) + 3 * t / 7
    witness = refutation(P(X >= edge) + P(X <= edge) <= 1, [t > 1, E(X**2) > E(X) ** 2 + 1])
    mean = sum(value * p for value, p in table(witness).items())
    assert mean + 3 * witness.fractions["t"] / 7 in table(witness)


def test_a_bound_that_fails_only_for_many_copies_is_refuted():
    mean = tc.sum(tc.copies(U, n)[i], over=i) / n
    # By the binomial law, it holds up to n = 20.
    assert refutation(P(mean - E(U) >= t) <= tc.exp(-2.35 * n * t**2)).dims["n"] > 20


@pytest.mark.usefixtures("search_alone")
def test_a_result_says_which_supports_were_searched():
    weighted = tc.sum(Xs[i] / (i + 1), over=i)
    result = tc.Inequality("weighted", E(abs(weighted)) <= n * E(abs(X))).check(effort="quick")
    assert result.verdict == "held"
    assert any("finite support" in line for line in result.tried)
    assert {dims["atoms"] for dims in result.sizes} >= {2, 3}
    assert 5 < max(dims["n"] for dims in result.sizes) < 12


def test_sharpen_finds_popovicius_constant():
    claim = tc.Inequality("variance", E((U - E(U)) ** 2) <= tc.constant("c", 1))
    bracket = tc.sharpen(claim, "c", tc.Settings(effort="quick"))
    assert bracket.value == 0.25
    assert bracket.witness.laws


def test_the_report_shows_the_table_and_verify_rechecks_it(tmp_path, capsys):
    (source := tmp_path / "signed.py").write_text(
        "import theorycheck as tc\n"
        "X = tc.random(tc.scalar('X'))\n"
        "markov = tc.Inequality('markov', tc.P(X >= 1) <= tc.E(X), erratum='X may be negative.')\n"
    )
    out, stored = tmp_path / "out", tmp_path / "out" / "results.json"
    assert main(["audit", str(source), "--out", str(out), "--effort", "quick"]) == 0
    assert any("| Probability |" in page.read_text() for page in out.rglob("*.md"))
    assert main(["verify", str(stored), str(source)]) == 0
    audit = json.loads(stored.read_text())
    audit["claims"][0]["witness"]["laws"][0]["probabilities"][0] = "1/7"
    stored.write_text(json.dumps(audit))
    assert main(["verify", str(stored), str(source)]) != 0
    assert "laws are not those" in "".join(capsys.readouterr())


def test_a_statement_says_what_is_almost_sure():
    def text(statement):
        return tc.Inequality("shown", statement).describe().text

    assert text(tc.implies(X >= 0, E(X) >= 0)) == "0 ≤ X a.s. ⇒ 0 ≤ E[X]"
    assert text(tc.implies(X >= 1, X**2 >= X)) == "(1 ≤ X ⇒ X ≤ X²) a.s."


MISTAKES = {
    "must be a number": lambda: tc.subgaussian(X, X),
    "A fixed number": lambda: tc.scalar("a", 0, X),
    "cannot be a count": lambda: tc.copies(X, X),
    "needs numbers": lambda: tc.margins(tc.Inequality("c", E(X) <= 1), {}, {}),
    "is from tc.random": lambda: tc.TailBound("c", tc.Statistic("S", len) >= 1, X, over={}),
    "nothing in it is random": lambda: tc.Inequality("c", E(x) <= 1),
    "two calls": lambda: tc.Inequality("c", E(X * tc.random(x)) >= 0),
    "two different things": lambda: tc.Inequality("c", E(X) <= x),
    "use tc.P": lambda: E(X >= 0),
    "use tc.E": lambda: P(X),
    "random already": lambda: tc.random(X + 1),
    "from tc.random": lambda: tc.copies(x, 3),
    "needs a scalar": lambda: tc.subgaussian(tc.random(tc.vector("v", 2)), 1),
    "too many outcomes": lambda: tc.Inequality(
        "c", E(tc.sum(i * Xs[i], over=i)) <= 1, given=n >= 50
    ),
    "its own argument": lambda: tc.Inequality(
        "c", E(tc.recurrence("w", X, lambda k, w: w - E(w))[2]) <= 1
    ),
}


@pytest.mark.parametrize("remedy", MISTAKES)
def test_a_mistake_is_named(remedy):
    with pytest.raises(tc.InputError, match=remedy):
        MISTAKES[remedy]()

"""A slip in the language is refused where it is written, with its cause and its remedy."""

import re

import numpy as np
import pytest

import theorycheck as tc
from theorycheck.expr.unrolling import MAX_OPERATIONS, Unroller

HEAD = """import theorycheck as tc
n, T, N = tc.dim("n", 1, 4), tc.dim("T", 1, 5), tc.dim("N", 1, 10**9)
t, k, a, v = tc.index("t", T), tc.index("k", N), tc.scalar("a"), tc.vector("v", n)
A, S, z = tc.matrix("A", n, n), tc.symmetric("S", n), tc.scalar("z", field="complex")
g, w, y = tc.family(tc.scalar("g", 0, 1), T), tc.family(z, T), tc.recurrence("y", v, lambda t, y: y)
"""
# Each is the conclusion of a claim.
MISTAKES = {
    "g[t] <= 1": r"nothing runs over the index t.*tc\.forall",
    "v[n] <= 1": r"v\[n\] is out of range.*start at 0",
    "tc.sum(g[t + 1], over=t) <= T": r"g\[t \+ 1\] is out of range at T = 1, t = 0.*Shorten",
    "z <= 1": r"z is complex.*tc\.real",
    "tc.sum(w[t], over=t) <= 1": r"z\[0\] is complex.*tc\.real",
    "tc.trace(tc.sqrtm(S)) >= 0": r"S is not known to be one.*tc\.psd",
    "tc.sum(a * k, over=k) >= 0": r"past the limit of 100,000.*Lower the counts",
    "tc.family(a, N)[0] >= 0": r"past the limit of 100,000.*Lower the counts",
    "sum(g) >= 0": r"`sum` and `max` cannot run over the whole sequence g.*tc\.sum",
    "A.trace() >= 0": r"no attribute 'trace'.*tc\.trace\(A\)",
}
SLIPS = {
    "[g[i] for i in range(T)]": r"T is not an int.*tc\.index",
    "[a, a][t]": r"t is not an int.*tc\.family",
    "[entry for entry in v]": r"cannot run over v.*tc\.forall",
    "len(g)": r"`len`.*tc\.dim",
    "g[1.0]": r"1\.0 cannot be a subscript.*an int",
    "g[T // 2]": r"`//`.*tc\.floor",
    "g[t, t]": r"Too many subscripts.*g\[t\]\[i\]",
    "y[-1]": r"no last value.*y\[T\]",
    **dict.fromkeys(["2 * g", "g <= 1", "g(t)", "tc.max(g)"], r"whole sequence g.*g\[t\]"),
    **dict.fromkeys(["A @ y", "y.T", "tc.norm(y)"], r"whole sequence y.*y\[t\]"),
    "tc.sum(g[t])": r"over=None.*tc\.index",
    "tc.sum(g[t], over=T)": r"over=T.*tc\.index",
    "tc.sum(g[i] for i in (0, 1))": r"got a generator.*over=t",
    "tc.sum(tc.norm(A @ v), over=v)": r"v is a variable.*tc\.family",
    "tc.sum(g[t] > 0, over=t)": r"no number.*tc\.where",
    "tc.sum(g[t], over=t, given=[t != 0])": r"tc\.Ne",
    "np.exp(a)": r"NumPy's exp.*tc\.exp",
    "np.linalg.norm(v)": r"NumPy's norm.*tc\.norm",
    "np.eye(2) @ A": r"array is not an expression.*tc\.block",
    "a ^ 2": r"not a power.*\*\*",
    "(a < 0) | (a > 1)": r"tc\.any_of",
    "v >= 0": r"needs a scalar.*tc\.forall",
    "tc.scalar('z', 0, 1, field='complex')": r"no range.*abs",
    "tc.family(2 * a, T)": r"takes a variable.*tc\.index",
    "tc.Inequality('c', tc.forall(tc.family(a, t + 1)[0] > 0, t))": r"with an index.*tc\.dim",
    "tc.Inequality('c', tc.sum(n, over=tc.index('n', T)) > 0)": r"named 'n'.*Rename",
    "tc.recurrence('x', v, lambda x: x)": r"`lambda t, x: \.\.\.`",
    "tc.recurrence('x', v, lambda t, x: A)": r"starts as .* n×1.*gives .* n×n.*one shape",
    "tc.recurrence('x', (v, v), lambda t, x, u: x)": r"more first values than names.*Name each",
    "tc.recurrence(('x', 'u'), (v, v), lambda t, x, u: x)": r"needs 2 next values.*tuple",
    "tc.recurrence(('x', 'x'), (v, v), lambda t, x, u: (x, u))": r"one name.*Rename",
    "tc.recurrence('y', v, lambda t, x: x + y[t])": r"another recurrence so named.*Rename",
}


def draft(conclusion):
    return f"{HEAD}tc.Inequality('slip', {conclusion})\n"


@pytest.mark.parametrize("conclusion", MISTAKES)
def test_the_command_gives_the_line_cause_and_remedy(project, conclusion):
    project.write("lemmas/draft.py", draft(conclusion))
    done = project.audit("lemmas")
    assert done.returncode == 2
    message = rf"theorycheck: error: lemmas/draft\.py:6: .*{MISTAKES[conclusion]}.*\n"
    assert re.fullmatch(message, done.stderr)


def test_pytest_gives_them_too(project):
    for number, conclusion in enumerate(MISTAKES):
        project.write(f"lemmas/draft{number}.py", draft(conclusion))
    output = project.pytest("lemmas").stdout
    for number, message in enumerate(MISTAKES.values()):
        assert re.search(rf"lemmas/draft{number}\.py:6: .*{message}", output)


@pytest.mark.parametrize("conclusion", [c for c in MISTAKES if "limit" in MISTAKES[c]])
def test_no_more_than_the_limit_is_written_out(conclusion, monkeypatch):
    made, rebuilt = [], Unroller.rebuilt
    monkeypatch.setattr(Unroller, "rebuilt", lambda *args: made.append(1) or rebuilt(*args))
    with pytest.raises(tc.InputError, match="past the limit"):
        exec(draft(conclusion), {})
    assert len(made) <= MAX_OPERATIONS


@pytest.mark.parametrize("slip", SLIPS)
def test_a_newcomers_slip_names_the_remedy(slip):
    with pytest.raises((tc.InputError, TypeError), match=SLIPS[slip]):
        exec(HEAD + slip, {"np": np})


def test_a_numpy_number_works_as_pythons_does():
    a, two = tc.scalar("a"), np.float64(2)
    for use in ("c + a", "c - a", "c * a", "c / a", "c ** a", "c < a", "c >= a", "c == a"):
        assert eval(use, {"a": a, "c": two}) == eval(use, {"a": a, "c": 2})

"""Statements print as a paper would have them: from 0 in text, and from 1 in LaTeX."""

import re

import pytest

import theorycheck as tc
from theorycheck.expr.typeset import latex, text

n, T, r = tc.dim("n", 1, 4), tc.dim("T", 1, 5), tc.dim("r", 1, 3)
t, i = tc.index("t", T), tc.index("i", n)
s = tc.index("s", t)
a, v, A = tc.scalar("a"), tc.vector("v", n), tc.symmetric("A", n)
g, x = tc.family(tc.scalar("g"), T), tc.family(tc.vector("x", n), T)
total = tc.sum(g[t], over=t)
SUM, TEXT = r"\sum_{t=1}^{T} g_{t}", "Σ[0 ≤ t ≤ T - 1] g[t]"


def bare(tex):
    return re.sub(r"\\left|\\right|\\quad", "", tex)


@pytest.mark.parametrize(
    ("item", "in_text", "in_latex"),
    [
        (total**2, f"({TEXT})²", f"({SUM})^{{2}}"),
        (total * a, f"({TEXT}) a", f"({SUM}) a"),
        (-a * total * a, f"(-a {TEXT}) a", f"(-a {SUM}) a"),
        (
            tc.sum(g[s] + a, over=s),
            "Σ[0 ≤ s ≤ t - 1] (g[s] + a)",
            r"\sum_{s=1}^{t - 1} (g_{s} + a)",
        ),
        (
            v.T @ tc.sum(g[t] * A, over=t) @ v,
            f"vᵀ ({TEXT} A) v",
            rf"v^{{\top}} ({SUM} A) v",
        ),
        ((t + 1) * a, "(t + 1) a", "t a"),
        (t * a, "t a", "(t - 1) a"),
        (-t * a, "(-t) a", "(1 - t) a"),
        (t * (t + 1), "t (t + 1)", "(t - 1) t"),
        (A ** (T - 1 - t), "A^(T - t - 1)", "A^{T - t}"),
        (s < t, "s < t", r"s \lt t"),
        (tc.Ne(t, 0), "t ≠ 0", r"t \ne 1"),
        (t <= a, "t ≤ a", r"t - 1 \le a"),
        (
            tc.trace(-v.T @ v + v.T @ A @ v) * a,
            "(-vᵀ v + vᵀ A v) a",
            r"(-v^{\top} v + v^{\top} A v) a",
        ),
        (x[t][i], "x[t][i]", "(x_{t})_{i}"),
        (tc.vector("J*", n)[i] ** 2, "(J*[i])²", r"(J_{i}^{\ast})^{2}"),
        (A.T[i, 0], "(Aᵀ)[i,0]", r"(A^{\top})_{i,1}"),
        (A[r:, :r], "A[r:n,0:r]", "A_{(r + 1):n,1:r}"),
        (tc.eye(n)[:, i], "e[i]", r"\mathbf{e}_{i}"),
        (tc.singular_values(A)[r - 1], "σ(A)[r - 1]", r"\sigma_{r}(A)"),
        (tc.norm(v, 1 + a), "‖v‖_(1 + a)", r"\lVert v \rVert_{1 + a}"),
        (tc.truncate(A, r + 1), "[A]_(r + 1)", "[A]_{r + 1}"),
        (tc.kron(A, tc.eye(2), A), "A ⊗ 𝟙 ⊗ A", r"A \otimes \mathbb{I}_{2} \otimes A"),
        (tc.named("V", g[t]) + tc.named("W_t", g[t]), "V[t] + W_t", "V_{t} + W_{t}"),
        (
            tc.entrywise(lambda entry: entry * v[i], A),
            "[A[·] v[i]]",
            r"[A_{\alpha \beta} v_{i}]_{\alpha \beta}",
        ),
        (
            tc.forall(tc.exists(g[t] < v[i], over=i), over=t, given=[t > 0]),
            "(g[t] < v[i] for some 0 ≤ i ≤ n - 1) for all 0 ≤ t ≤ T - 1 with 0 < t",
            r"(g_{t} \lt v_{i} \text{for some } 1 \le i \le n) \text{for all } 1 \le t \le T "
            r"\text{ with } 1 \lt t",
        ),
        (
            tc.implies(tc.any_of(a < 0, a > 1), tc.Ne(a, 0)),
            "(a < 0 or 1 < a) ⇒ a ≠ 0",
            r"(a \lt 0 \text{ or } 1 \lt a) \implies a \ne 0",
        ),
    ],
    ids=lambda part: part if isinstance(part, str) and part.isascii() else "",
)
def test_a_formula(item, in_text, in_latex):
    assert (text(item), bare(latex(item))) == (in_text, in_latex)


def described(relation):
    return tc.Inequality("c", relation).describe()


def test_a_recurrence_is_defined_with_a_letter_that_is_free():
    y = tc.recurrence("y", a, lambda t, y: y / (t + 1) + g[t])
    assert described(y[T] > 0).definitions == [
        r"y_{1} = a, \quad y_{t + 1} = \frac{y_{t}}{t} + g_{t}"
    ]
    y = tc.recurrence("y", a, lambda t, y: y + total + tc.scalar("k"))
    assert described(y[T] > 0).definitions == [
        rf"y_{{1}} = a, \quad y_{{j + 1}} = y_{{j}} + {SUM} + k"
    ]


def test_recurrences_of_one_name_are_told_apart():
    first, second = (tc.recurrence("y", start, lambda t, y: 2 * y) for start in (0, a))
    statement = described(first[T] <= second[T])
    assert statement.conclusions == [r"y_{T + 1} \le y_{T + 1}^{\prime}"]
    assert statement.definitions[1] == (
        r"y_{1}^{\prime} = a, \quad y_{t + 1}^{\prime} = 2 y_{t}^{\prime}"
    )


def test_a_recurrence_shows_the_index_that_it_depends_on():
    y = tc.recurrence("y", v[i], lambda t, y: 2 * y)
    assert latex(y[T]) == "y_{T + 1}^{(i)}"


def test_declarations():
    z = tc.family(tc.family(tc.vector("z", n, field="complex"), r), T)
    P = tc.projection("P", n, rank=r)
    assert described(tc.norm(P @ z[0, 0]) >= 0).variables[3:] == [
        r"P \in \mathbb{R}^{n \times n}\text{ an orthogonal projection}\text{ of rank at most } r",
        r"z_{1,1}, \dots, z_{T,r} \in \mathbb{C}^{n}",
    ]

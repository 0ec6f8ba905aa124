from itertools import product

import theorycheck as tc
from theorycheck.expr.sizes import Size
from theorycheck.operations import MUL

n, k = tc.dim("n", 1, 3), tc.dim("k", 1, 3)
a, b = tc.scalar("a"), tc.scalar("b")
A, B = tc.matrix("A", n, k), tc.matrix("B", n, k, field="complex")
C, D = tc.matrix("C", k, n), tc.matrix("D", k, k)
G, H = tc.symmetric("G", n), tc.hermitian("H", n)
K, P, S = tc.symmetric("K", k), tc.psd("P", n), tc.matrix("S", n, n)
NORMS, GAUGES, BOTH = (1, 2, 3), (0, 1, 2, 3), (0, 1)
ONE, TWO = Size(1), Size(2)


def multiples(X, Y):
    return [(MUL(a, X), MUL(-b, Y)), (MUL(-abs(a), X), MUL(2, Y), MUL(abs(b), X + Y))]


def each(*choices):
    return [(*firsts, *last) for *firsts, last in product(*choices)]


PRODUCTS = [(0, A, C), (0, A, D), (0, S, B), (1, C, A), (1, D, B), (1, A, C)]
BLOCKS = [(2, S, A, C, D), (2, A, B), (1, A, D), (2, S, tc.zeros(n, k), C, D)]
DIRECT = [(2, S, tc.zeros(n, k), tc.zeros(k, n), D), (2, tc.zeros(n, n), B, C, tc.zeros(k, k))]
LEVELS = [(1, H, a), (-1, G, a), (1, G, tc.eigmax(G) + a), (-1, H, tc.eigmin(H) + a)]

EXAMPLES = {
    "triangle": each(GAUGES, multiples(A, B)),
    "scaling": each(GAUGES, [(MUL(abs(a), A),), (MUL(-abs(a), B),), (MUL(a, B),)]),
    "norm_of_product": [(*places, A, C, B) for places in product((-1, 0, 2), (-1, 1, 2))],
    "least_stretch": each(GAUGES, PRODUCTS),
    "greatest_stretch": PRODUCTS,
    "rank_of_factor": PRODUCTS,
    "rank_of_multiples": multiples(A, B),
    "submatrix": each(NORMS, [(tc.matrix("M", 3, 3), ONE, TWO, Size(), TWO)]),
    "norm_of_blocks": each(NORMS, BLOCKS),
    "direct_sum": each([4 * a, tc.norm(S) + a], DIRECT),
    "weyl": multiples(G, H),
    "scaled_eigenvalue": [(MUL(abs(a), G),), (MUL(-abs(a), H),), (MUL(a, H),)],
    "eigenvalue_by_order": LEVELS,
    "order_by_eigenvalue": LEVELS,
    "weighted_trace": each((1, -1), [(H, P), (G, P), (G, H)]),
    "eigenvalue_by_norm": each((1, -1), [(H,)]),
    "order_by_norm": each((1, -1), [(H, tc.norm(H) + a)]),
    "norm_of_real_power": [
        (tc.eigmax(P) + a, 1, P, b),
        (a, -1, P + tc.eye(n), -abs(b)),
        (a, -1, P, b),
    ],
    "logarithmic_norm": [(tc.eigmax(M + M.H) / 2 + a, M) for M in (S, G, B @ C)],
    "direct_spectrum": each([3 * a], (1, -1), [(H, K), (G, P, K)]),
    "congruence": [(P, A), (P, B), (H, A)],
    "sylvester": each(NORMS, [(G, A, K), (P, B, D @ D.T)]),
}

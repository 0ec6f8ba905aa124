"""Matrix functions and words in semidefinite matrices"""

from itertools import combinations, product
from math import comb

import theorycheck as tc

n = tc.dim("n", 2, 5)
A = tc.family(tc.psd("A", n), 5)
orderings: dict[tuple[int, ...], tc.Expr] = {(k,): A[k] for k in range(5)}
for size in range(2, 6):
    for subset in combinations(range(5), size):
        terms = [A[k] @ orderings[tuple(m for m in subset if m != k)] for k in subset]
        orderings[subset] = sum(terms[1:], terms[0])
i = tc.index("i", 5)
tc.Inequality(
    "without_replacement",
    tc.norm(orderings[0, 1, 2, 3, 4]) / 120
    <= tc.constant("c", 1) * tc.norm(tc.sum(A[i], over=i) / 5) ** 5,
    note="The noncommutative AM-GM conjecture of Recht and Ré fails for five matrices.",
)

n = tc.dim("n", 2, 3)
P, Q = tc.psd("P", n), tc.psd("Q", n)
tc.Inequality(
    "word_trace",
    tc.trace(Q @ P @ Q @ P @ P @ Q) >= tc.constant("c", 0),
    note="The trace is negative for some very ill-conditioned pairs of size 3.",
)

# words[a, b] is the sum of all the words with a letters P and b letters Q.
words: dict[tuple[int, int], tc.Expr] = {(0, 0): tc.eye(n)}
for a, b in list(product(range(6), repeat=2))[1:]:
    terms = [M @ words[rest] for M, rest in ((P, (a - 1, b)), (Q, (a, b - 1))) if rest in words]
    words[a, b] = sum(terms[1:], terms[0])
tc.Inequality(
    "clustered_word",
    tc.trace(words[5, 5]) / comb(10, 5) <= tc.constant("c", 1) * tc.trace(P**5 @ Q**5),
    note="The average word beats the clustered one near two orthogonal projections of rank 1.",
)

n = tc.dim("n", 2, 12)
G, H = tc.symmetric("G", n), tc.symmetric("H", n)
tc.Inequality(
    "absolute_value_lipschitz",
    tc.norm(tc.sqrtm(G.T @ G) - tc.sqrtm(H.T @ H)) <= tc.constant("c", 2) * tc.norm(G - H),
    note="The constant grows as log n, on geometric spectra of alternating sign.",
)

n, c = tc.dim("n", 1, 3), tc.constant("c", 1.05)
P, Q = tc.psd("P", n), tc.psd("Q", n)
root = P @ P @ Q
tc.Inequality(
    "furuta_exponent",
    tc.loewner(Q ** (3 * c), (root.T @ root) ** (c / 2)),
    given=[tc.loewner(Q, P)],
    note="Furuta's range ends at c = 1, and past it the order fails for ill-conditioned pairs.",
)

"""Probability vectors and stochastic matrices."""

import numpy as np

import theorycheck as tc


def entropy(p: tc.Expr) -> tc.Expr:
    return -tc.inner(p, tc.entrywise(tc.log, p))


def H(*bits: int) -> tc.Expr:
    """The entropy of some of four bits, whose law is `joint`."""
    seen = np.arange(16) & sum(1 << bit for bit in bits)
    return entropy(tc.block((np.unique(seen)[:, None] == seen).astype(int)) @ joint)


# Entropies break Ingleton's inequality, by 0.08937 of the whole for a law with four atoms.
joint, c = tc.simplex("p", 16), tc.constant("c", 0.089)
pairs = H(0, 1) + H(0, 2) + H(0, 3) + H(1, 2) + H(1, 3)
others = H(0) + H(1) + H(2, 3) + H(0, 1, 2) + H(0, 1, 3)
ingleton = tc.Inequality("ingleton", others <= pairs + c * entropy(joint))


def information(p: tc.Expr, W: tc.Expr) -> tc.Expr:
    return entropy(W.T @ p) - p[0] * entropy(W[0, :].T) - p[1] * entropy(W[1, :].T)


# A fair bit achieves e·log(2)/2 = 0.9421 of the capacity of any channel, and no more.
p, W, c = tc.simplex("p", 2), tc.stochastic("W", 2, 3), tc.constant("c", 0.945)
fair_input = tc.Inequality("fair_input", information(tc.ones(2, 1) / 2, W) >= c * information(p, W))

# One more step of a lazy chain. A long cycle attains 0.22559.
lazy, c = (tc.eye(16) + tc.stochastic("P", 16, 16)) / 2, tc.constant("c", 0.2245)
lazy_step = tc.Inequality("lazy_step", tc.norm(lazy**13 - lazy**12, "inf") <= c)

# The Motzkin–Straus theorem gives 7/8 for this graph, whose largest clique has eight vertices.
u, v = np.ogrid[:48, :48]
graph = tc.block((u * v * (u + v) + u * u + v * v) % 53 % 2 * (u != v))
p, c = tc.simplex("p", 48), tc.constant("c", 0.874)
clique = tc.Inequality("clique", p.T @ graph @ p <= c)

"""Claims at one large size. As a script, it checks the one named, on whichever engine it finds."""

import json
import sys
import time

import theorycheck as tc

A, B = tc.matrix("A", 32, 32), tc.matrix("B", 32, 32)
F, G = tc.matrix("F", 40, 5), tc.matrix("G", 40, 5)
S, T = tc.symmetric("S", 24), tc.symmetric("T", 24)
P, Q = tc.psd("P", 48), tc.psd("Q", 48)

FALSE = {
    "The commutator of two 32×32 matrices": tc.Inequality(
        "commutator", tc.norm(A @ B - B @ A) <= 1.99 * tc.norm(A) * tc.norm(B)
    ),
    "Two 40×5 factors": tc.Inequality(
        "factors",
        tc.norm(F @ F.T - G @ G.T, "fro")
        <= 0.999 * (tc.norm(F) + tc.norm(G)) * tc.norm(F - G, "fro"),
    ),
    "Weyl's inequality at size 24": tc.Inequality(
        "weyl", tc.eigmin(S + T) <= tc.eigmin(S) + 0.999 * tc.norm(T)
    ),
    "Squares in the Loewner order at size 48": tc.Inequality(
        "squares", tc.loewner(P @ P, Q @ Q), given=tc.loewner(P, Q)
    ),
}
# The inequality of Böttcher and Wenzel, which the provers do not reach. Its constant is sharp.
M, N = tc.matrix("M", 48, 48), tc.matrix("N", 48, 48)
_COMMUTATOR, _PRODUCT = tc.norm(M @ N - N @ M, "fro"), tc.norm(M, "fro") * tc.norm(N, "fro")
TRUE = tc.Inequality("sharp", _COMMUTATOR**2 <= 2 * _PRODUCT**2)
SHAVED = tc.Inequality("shaved", _COMMUTATOR**2 <= 1.998 * _PRODUCT**2)

if __name__ == "__main__":
    # This loads the kernels, and compiles them if need be.
    x = tc.scalar("x")
    tc.Inequality("first", tc.log(1 + x * x) <= abs(x) / 2).check(effort="quick")
    (claim,) = (claim for claim in (*FALSE.values(), TRUE, SHAVED) if claim.id == sys.argv[1])
    start = time.process_time()
    print(json.dumps([claim.check().verdict, time.process_time() - start]))

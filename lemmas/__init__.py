"""An audit of gradient descent for over-parameterized matrix sensing

J. Zhuo, J. Kwon, N. Ho and C. Caramanis, On the computational and statistical complexity of
over-parameterized matrix sensing. The journal edition is JMLR 25(169), 2024, and the preprint is
arXiv 2102.02756, 2021.

Each claim is encoded as printed, and its id follows the preprint's numbering. The encoding, the
errata and their severities are model-written.
"""

# The report's pages follow the paper.
__all__ = [  # noqa: RUF022
    "abstract",
    "lemma1",
    "theorem1",
    "remarks",
    "corollary5",
    "isotropy",
    "lemma2",
    "lemma3",
    "lemma4",
    "lemma5",
    "lemma6",
    "corollary1",
    "lemma7",
    "lemma8",
    "lemma9",
    "lemma11",
    "lemma12",
    "repairs",
    "proofs",
    "experiments",
]

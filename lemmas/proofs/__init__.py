"""The steps of the paper's proofs, each as it is displayed."""

# The report's pages follow the paper.
__all__ = [  # noqa: RUF022
    "gradient",
    "population",
    "initialization",
    "lemma2a",
    "lemma2b",
    "lemma2c",
    "lemma2d",
    "lemma6",
    "lemma3_algebra",
    "lemma3_bounds",
    "lemma3_excess",
    "lemma7",
    "theorem1",
    "condition5",
    "epochs",
    "recursion",
    "lemma1",
    "lemma9",
    "lemma4",
    "lemma11",
    "lemma12",
]

"""An audit of "On the computational and statistical complexity of over-parameterized matrix sensing"

The paper is by J. Zhuo, J. Kwon, N. Ho and C. Caramanis. The preprint is arXiv 2102.02756 (2021),
whose numbering the ids follow, and the journal edition is JMLR 25(169), 2024. Each claim is
encoded as printed.
"""

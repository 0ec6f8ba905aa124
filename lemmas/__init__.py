"""An audit of gradient descent for over-parameterized matrix sensing

The paper is J. Zhuo, J. Kwon, N. Ho and C. Caramanis, On the computational and statistical
complexity of over-parameterized matrix sensing. The ids follow the preprint (arXiv 2102.02756,
2021), and the journal edition is JMLR 25(169), 2024. Each claim is encoded as printed.
"""

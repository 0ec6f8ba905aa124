"""The mistakes that explain the false claims, each stated once

A slip that touches one step of a proof and nothing else is recorded beside that step.
"""

import theorycheck as tc

STEP_COUNT = tc.Erratum(
    "A step of size 1/(100σ₁) removes only about 1/(100κ) of the error, so the printed number of "
    "steps leaves most of it. The order in n is right. The count below held on runs, and "
    "corrected.rate proves it with 125κ.",
    title="The linear phase takes 50κ times as many steps",
    severity="major",
    printed=tc.Math(r"2 \log(\sigma_r / \epsilon_{\mathrm{comp}})"),
    read=tc.Math(r"100 \kappa \log(\sigma_r / \epsilon_{\mathrm{comp}})"),
)

ANISOTROPY = tc.Erratum(
    "With equal variances on and above the diagonal, the mean of ⟨A, B⟩A is 2B − diag(B) and not "
    "B, so the sample gradient has a bias that no sample size removes.",
    title="The sensing matrices are not isotropic",
    severity="major",
    printed="independent entries on and above the diagonal",
    read="A = (R + Rᵀ)/2, with independent entries in R",
    cite={"preprint": "Definition 2, p. 5"},
)

VARIANCE_PROXY = tc.Erratum(
    "A variance proxy of 1 allows any variance up to 1, and the mean of ⟨A, B⟩A scales with the "
    "variance. The rest of this audit takes it to be 1.",
    title="The entries need variance 1",
    severity="minor",
    printed="variance proxy 1",
    read="variance 1 and variance proxy 1",
    cite={"preprint": "Definition 2, p. 5", "journal": "Definition 2, p. 6"},
)

NOISE_TERM = tc.Erratum(
    "The noise alone moves the iterates by about σ√(d/n), and the hypotheses let σ/σ_r grow "
    "with n.",
    title="ε_comp lacks a term in σ",
    severity="moderate",
    printed=tc.Math(r"\epsilon_{\mathrm{comp}}"),
    read=tc.Math(r"\epsilon_{\mathrm{comp}} + \kappa \sigma \sqrt{d \log d / n}"),
)

CROSS_TERM = tc.Erratum(
    "One step adds about 2η‖STᵀ‖² to the error in SSᵀ, however large n is. The population bound "
    "has such a term and the finite-sample bound loses it. The block still contracts.",
    title="The term in ‖STᵀ‖² is dropped",
    severity="moderate",
)

SMALL_SIGNAL = tc.Erratum(
    "Assumption 1 lets SSᵀ fall below D_S by ρσ_r. There the blocks contract a little more "
    "slowly than printed, and S grows. No order changes.",
    title="SSᵀ can be below σ_r",
    severity="minor",
)

TAIL_TERMS = tc.Erratum(
    "The terms are of order η² or η‖D_T‖, and with ‖D_T‖ ≤ 0.01σ_r no bound was off by more than "
    "one part in 10,000.",
    title="The bounds on TTᵀ lack small terms",
    severity="minor",
)

THRESHOLDS = tc.Erratum(
    "Their orders are right, but each threshold lacks a constant factor, which log d makes up "
    "for only at large d.",
    title="The concentration bounds lack a constant",
    severity="minor",
)

OLD_MATRICES = tc.Erratum(
    "These lemmas keep the wording of the preprint's Definition 2, under which Lemma 17 is false. "
    "The main text uses them with the new definition.",
    title="The old sensing matrices remain in the appendix",
    severity="minor",
    printed="a symmetric random matrix with independent upper triangle entries",
    read="a sub-Gaussian sensing matrix",
    cite={"journal": "Lemmas 14 to 18, pp. 38–42"},
)

ABSTRACT_KAPPA = tc.Erratum(
    "After the abstract's number of steps the squared error has a factor κ², which the theorem "
    "keeps and the abstract omits.",
    title="The abstract hides powers of κ",
    severity="minor",
    printed=tc.Math(r"\tilde{O}((\sigma_r / \sigma) \sqrt{n / d})"),
    read=tc.Math(r"\tilde{O}((\sigma_1 / \sigma) \sqrt{n / d})"),
    cite={"preprint": "Abstract, p. 1", "journal": "Abstract, p. 1"},
    reading="Õ hides no factor of κ",
)

# These are gaps in the proofs of results.

FIXED_MATRIX = tc.Erratum(
    "Journal Lemma 9 is for a fixed U, and is applied to F_tF_tᵀ − X*, which depends on the same "
    "data. The uniform Lemma 10 costs another √k, so the proof of part (a) needs k² in the sample "
    "size and k for √k in ε_comp.",
    title="A bound for fixed matrices is used on iterates",
    severity="major",
    printed=tc.Math(r"n \gt C_1 k \kappa^2 d \log^3 d"),
    read=tc.Math(r"n \gt C_1 k^2 \kappa^2 d \log^3 d"),
    cite={"preprint": "B.2, p. 27", "journal": "§3.3, p. 14; B.2, pp. 32–33"},
)

FULL_RANK = tc.Erratum(
    "Bounds for rank k are applied to F_tF_tᵀ − X*, whose rank can be d, so they miss that D_T "
    "acts as noise of deviation ‖D_T‖_F. We argue that this makes part (b) false for very large "
    "d, beyond any run that could confirm it.",
    title="A small ‖D_T‖ is not enough",
    severity="major",
    printed=tc.Math(r"\lVert D_T \rVert \lt \sigma \sqrt{d \log d / n}"),
    read=tc.Math(
        r"\lVert D_T \rVert \lt \sigma \sqrt{d \log d / n},\ \lVert D_T \rVert_F \le \sigma"
    ),
    cite={"preprint": "B.2, p. 28", "journal": "§3.3, p. 14; B.2, p. 34"},
)

ROOT_K = tc.Erratum(
    "The union bound over the nets for U is left out of the threshold, and the supremum grows as "
    "k. So the proof of Theorem 1(b) needs k² in its sample size, as the journal has it.",
    title="The uniform bound needs k, not √k",
    severity="moderate",
    printed=tc.Math(r"\sqrt{k}"),
    read=tc.Math("k"),
    cite={"preprint": "Lemma 5, p. 11; Lemma 13, (37), pp. 35–36"},
)

# These touch proof steps alone.

NOISE_SIGN = tc.Erratum(
    "⟨A, FFᵀ⟩ − y is ⟨A, Z⟩ − ε, not ⟨A, Z⟩ + ε. No bound on ‖Δ‖ is affected, since −ε meets the "
    "same assumptions as ε.",
    title="The sign of the noise",
    severity="minor",
    printed="+ ε",
    read="− ε",
)

LARGE_SIGNAL = tc.Erratum(
    "Assumption 1 gives only ‖SSᵀ‖ ≤ σ₁ + ρσ_r, and the proofs take σ₁.",
    title="SSᵀ can be above σ₁",
    severity="minor",
)

OFF_DIAGONAL_NORM = tc.Erratum(
    "UCVᵀ + VCᵀUᵀ has the same norm as C, not twice it. The lemma follows from ‖C‖ ≤ ‖Z‖ instead.",
    title="A factor of 2 in the cross block's norm",
    severity="minor",
)

VARIANCE_PROXY = tc.Erratum(
    "With the preprint's matrices, entries off the diagonal count twice in ⟨A, U⟩, so its "
    "variance proxy is up to 2‖U‖_F².",
    title="A factor of 2 in a variance proxy",
    severity="minor",
)

"""The paper's letters and standing hypotheses. Nothing here is a claim."""

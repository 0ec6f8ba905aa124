"""The steps of the paper's proofs, each as it is displayed."""

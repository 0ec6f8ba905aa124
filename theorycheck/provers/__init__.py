"""The search for proofs. Nothing here is trusted: only the kernel makes a theorem."""

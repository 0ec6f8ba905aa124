"""The rules of proof. Only they make a `Theorem`, which docs/internals/kernel.md defines."""

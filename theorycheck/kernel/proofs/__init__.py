"""The rules of proof. Only they make a `Theorem`; docs/kernel.md says what one means."""

"""From a claim as it is written to real primitives at fixed sizes. The kernel trusts this."""

"""Sums of squares of words: what may weight them, which to try, and solving for them."""

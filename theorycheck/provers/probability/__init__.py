"""Expectations and probabilities, from what holds at every outcome."""

"""Evaluating a claim in floats, and keeping the points that are worth a closer look."""

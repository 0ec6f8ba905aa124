"""Statements with indices: quantifiers, induction, sums, recurrences and entries."""

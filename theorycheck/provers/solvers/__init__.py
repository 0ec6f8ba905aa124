"""Numerical solvers, whose answers are made exact."""

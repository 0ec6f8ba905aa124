"""Claims about random quantities: tail bounds, moments, rates and trajectories.

Stating one loads nothing heavy. SciPy and SymPy are imported when it runs.
"""

"""Claims about random quantities: tail bounds, moments and rates.

Stating one loads nothing heavy. SciPy, SymPy, mpmath and Arb are imported when it runs.
"""

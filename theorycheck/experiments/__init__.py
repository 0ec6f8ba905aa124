"""Claims about random quantities: tail bounds, moments and rates.

Stating one loads nothing heavy. SciPy and SymPy are imported when it runs.
"""

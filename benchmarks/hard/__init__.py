"""Hard false claims, on which `python -m benchmarks quality` scores the search.

A model wrote them from the manual alone, without reading or running the search. Only their first
score, in `docs/performance.md`, is sure to be free of tuning.
`tests/hard/` has a counterexample to each, in plain NumPy.
"""

"""Hard false claims, on which `python -m benchmarks quality` scores the search.

A model wrote them from the manual alone, without reading or running the search. It has been mended
on their misses, so only the first score, in `docs/performance.md`, is a fair measure.
`tests/hard/` has a counterexample to each, in plain NumPy.
"""

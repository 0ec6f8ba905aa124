"""Hard false claims, on which `python -m benchmarks quality` scores the search.

A model wrote them from the manual alone, without reading or running the search. They measure it
only as long as it is not tuned on them.
`tests/hard/` has a counterexample to each, in plain NumPy.
"""

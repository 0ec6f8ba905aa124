"""Random variables, their expectations, and what those are under laws of finite support.

The outcome of chance is an index like any other. A random variable depends on it, and an
expectation or an almost sure statement runs over it.
"""

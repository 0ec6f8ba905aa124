"""What an exact verdict trusts: arithmetic without rounding error, and the certificates on it.

It reads each operation's domain and ball rule, and imports no searcher, prover or solver.
"""

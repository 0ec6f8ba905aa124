"""The quality suite: claims whose truth is known, which the search must go on getting right.

A claim with an erratum is false. The true ones attain equality, or come arbitrarily close.
"""

"""The quality suite: claims whose truth is known, to measure the search by.

A claim with an erratum is false. The true ones attain equality, or come arbitrarily close.
"""

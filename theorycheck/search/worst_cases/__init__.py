"""Performance estimation (Drori and Teboulle): the worst case of a claim about unknown functions.

Once its scalars are fixed, most such claims are linear in the inner products of their vectors. A
semidefinite program over the Gram matrix then finds the worst case in all dimensions at once.
"""

import theorycheck as tc
from theorycheck.operations.logic import truth

a, b = tc.scalar("a"), tc.scalar("b")
A, B = tc.symmetric("A", 2), tc.symmetric("B", 2)
CHOICES = [(truth(a < b), a, 1 / b), (truth(tc.loewner(A, B)), A, B)]

EXAMPLES = {
    "substitution": [(tc.exp(a) * tc.where(a < 1, a, b), a, b), (tc.norm(a * A), a, a * b)],
    "definiteness": [(a * A, b * A), (a, b)],
    "first_case": CHOICES,
    "second_case": CHOICES,
}

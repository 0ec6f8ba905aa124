import theorycheck as tc

a, b, c, n = tc.scalar("a"), tc.scalar("b"), tc.scalar("c"), tc.dim("n", 0, 3)

PRODUCTS = [a * b / c, a**2, a**b * tc.exp(c), tc.sqrt(a) / b**-3, (a * b) ** (n - 1), 1 / (2 * a)]

EXAMPLES = {
    "logarithm_of_product": [(x, x) for x in PRODUCTS] + [(c, a * b)],
    "equal_logarithms": [(a * b, b * c), (tc.exp(a) * tc.exp(b), tc.exp(a + b)), (a**b, a**c)],
    "power_of_zero": [(a * b, c), (a - a, b)],
    "root_of_square": [(a * a, a), (a, b), (a * a * b * b, a * b)],
}

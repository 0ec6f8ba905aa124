"""The exact solver finds certificates with no room to spare, and what it returns is exact."""

import random
from itertools import product

import pytest
import sympy
from flint import fmpq, fmpq_mpoly_ctx

from theorycheck.provers.solvers.semidefinite import solve

RING = fmpq_mpoly_ctx.get(("x", "y", "z"))
x, y, z = RING.gens()
ONE, TINY = RING.constant(1), fmpq(1, 10**30)
MOTZKIN = x**4 * y**2 + x**2 * y**4 + z**6 - 3 * x**2 * y**2 * z**2


def monomials(degree, variables=(x, y, z)):
    powers = product(range(degree + 1), repeat=len(variables))
    chosen = sorted((p for p in powers if sum(p) <= degree), key=sum)
    return [sympy.prod([v**e for v, e in zip(variables, p, strict=True)], ONE) for p in chosen]


def certified(goal, given=(), equations=(), **options):
    """Whether `goal` is found to be in the quadratic module, with any solution checked apart."""
    degree = goal.total_degree() + goal.total_degree() % 2
    tables = [
        [[weight * a * b for b in basis] for a in basis]
        for weight in (ONE, *given)
        for basis in [monomials((degree - weight.total_degree()) // 2)]
    ]
    free = [e * m for e in equations for m in monomials(degree - e.total_degree())]
    blocks = [[[p.to_dict() for p in row] for row in table] for table in tables]
    solution = solve(goal.to_dict(), blocks, free=[p.to_dict() for p in free], **options)
    if solution is None:
        return False
    total = sum(f * p for f, p in zip(solution.free, free, strict=True))
    for gram, table in zip(solution.grams, tables, strict=True):
        total += sum(gram[i, j] * p for i, row in enumerate(table) for j, p in enumerate(row))
        matrix = sympy.Matrix(gram.table()).applyfunc(lambda q: sympy.Rational(str(q)))
        assert matrix.is_symmetric()
        assert all(c >= 0 for c in (-matrix).charpoly().all_coeffs())
    assert total == goal
    return True


TIGHT = {
    "three squares": (x**2 + y**2 + z**2 - x * y - y * z - z * x,),
    "fourth powers": (x**4 + y**4 + z**4 + 1 - 4 * x * y * z,),
    "Motzkin": (MOTZKIN * (x**2 + y**2 + z**2),),
    "irrational zeros": ((x**2 - 2) ** 2 + (y - x) ** 4,),
    "odd fractions": ((7 * x - 13 * y + fmpq(3, 11)) ** 2 * (1 + z**2) + (x * z - 5) ** 2,),
    "flat zero": ((x - 1) ** 6 + (y - x) ** 2,),
    "far apart": ((x - 10**6) ** 2 + (1000 * y - 1) ** 2 * x**2,),
    "interval": (fmpq(4, 27) - x**2 * (1 - x), [x, 1 - x]),
    "disc": (5 - 3 * x - 4 * y, [1 - x**2 - y**2]),
    "sphere": (x**4 + y**4 + z**4 - fmpq(1, 3), [], [x**2 + y**2 + z**2 - 1]),
    "simplex": (fmpq(1, 27) - x * y * z, [x, y, z], [x + y + z - 1]),
}


@pytest.mark.parametrize("name", TIGHT)
def test_a_tight_problem_is_solved_and_one_just_past_it_is_not(name):
    goal, *hypotheses = TIGHT[name]
    assert certified(goal, *hypotheses)
    assert certified(goal + fmpq(1, 1000), *hypotheses)
    assert not certified(goal - TINY, *hypotheses)


@pytest.mark.parametrize("seed", range(20))
def test_random_squares_with_common_zeros_are_recovered(seed):
    rng = random.Random(seed)
    point = [fmpq(rng.randint(-3, 3), rng.randint(1, 3)) for _ in range(3)]
    terms = [sum(rng.randint(-3, 3) * m for m in monomials(2)) for _ in range(rng.randint(5, 9))]
    assert certified(sum((p - p(*point)) ** 2 for p in terms))


def test_a_positive_polynomial_that_is_no_sum_of_squares_is_not_solved():
    assert not certified(MOTZKIN)


def test_the_solution_is_short_and_leaves_out_what_it_does_not_need():
    square = [[(a * b).to_dict() for b in (ONE, x, y)] for a in (ONE, x, y)]
    facts = [p.to_dict() for p in (1 - y**2, 2 - x - y, z)]
    solution = solve((x**2 - 2 * x + 1 + 3 * z).to_dict(), [square], facts)
    assert solution.grams[0].tolist() == [[1, -1, 0], [-1, 1, 0], [0, 0, 0]]
    assert solution.nonnegative == [0, 0, 3]


def test_work_is_counted_and_stops_at_the_limit():
    spent = []
    assert certified(*TIGHT["fourth powers"], spend=spent.append)
    assert certified(*TIGHT["fourth powers"], limit=sum(spent))
    assert not certified(*TIGHT["fourth powers"], limit=sum(spent) - 1)

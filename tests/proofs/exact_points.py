"""Trying a theorem at random exact points, many of them degenerate, with no search."""

from fractions import Fraction

import numpy as np
from explicit_members import explicit
from flint import ctx

import theorycheck as tc
from theorycheck.expr.graph import dimensions, sides, variables
from theorycheck.expr.indices import free_indices
from theorycheck.expr.unrolling import Unroller
from theorycheck.kernel.evaluator import Evaluator
from theorycheck.kernel.reals import OutsideDomain, Undefined
from theorycheck.lowering.real_form import RealForm, carried, carrier


def draw(variable, rng):
    """A member of a variable's kind. Small entries make ties, zeros and singular matrices."""
    kind, shape = variable.data.kind, [side.offset for side in variable.sides]
    reach, unit = [(1, 1), (2, 2), (9, 4), (3, 16)][rng.integers(4)]
    X, Y = rng.integers(-reach, reach + 1, (2, *shape)) / (1 if kind.whole else unit)
    X = X + 1j * Y if kind.complex else X
    if kind.name == "weight":
        return abs(X) + 1 / unit
    if kind.orthonormal:
        return (np.eye(shape[0]) * rng.choice([-1, 1], shape[0]))[rng.permutation(shape[0])][
            :, : shape[1]
        ]
    if kind.name == "projection":
        return np.diag(rng.integers(0, 2, shape[0]) + 0.0)
    if kind.diagonal:
        return X * np.eye(shape[0])
    if kind.symmetric:
        return X @ X.conj().T if kind.semidefinite else X + X.conj().T
    return X if variable.data.low is None else abs(X) + float(variable.data.low)


def outcomes(theorem, rng, count):
    """Whether the statement holds, at points that meet the assumptions. None is undecided."""
    relations = [
        *sorted(theorem.assumptions, key=lambda r: (r.rhs.key, r.lhs.key)),
        theorem.statement,
    ]
    roots = sides(relations)
    dims = {dim.name: dim.low + int(rng.integers(3)) for dim in dimensions(roots)}
    dims |= {
        i.name: int(rng.integers(-1, 3)) for i in sorted(set().union(*map(free_indices, roots)))
    }
    members = explicit()
    dims |= {"atoms": 2, "iid": 0}
    unroll, real, lowered = Unroller(dims), RealForm(), []
    for relation in relations:
        try:
            lowered.append(real.relation(members.relation(unroll.relation(relation))))
        except tc.InputError:
            return
    unknowns = variables(sides(map(unroll.relation, relations)))
    for _ in range(count):
        stacks = {carrier(v): carried(v, draw(v, rng)).tolist() for v in unknowns}
        at = Evaluator({}, {v: [list(map(Fraction, row)) for row in X] for v, X in stacks.items()})
        with ctx.workprec(128):
            try:
                met = all(at.holds(assumption) for assumption in lowered[:-1])
            except Undefined:
                continue
            try:
                yield from [at.holds(lowered[-1])] if met else []
            except OutsideDomain as reason:
                # Where a decomposition is not unique, the kernel takes it to be any one of them.
                yield from [] if "not unique" in str(reason) else [False]
            except Undefined:
                pass

"""The instances of classical theorems that speak of the terms in a statement."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from ... import operations as ops
from ...expr.nodes import Expr
from ...expr.sizes import ONE, Size
from ...kernel.facts import Fact, matrix_functions, products
from ...kernel.facts import ordered_spectra as spectra
from ...kernel.proofs.conditions import is_evident
from ...kernel.proofs.forms import Form
from ...operations.decompositions import POLAR, PROCRUSTES, TRUNCATE
from ...operations.eigenvalues import EIGENVALUES
from ...operations.entries import SLICE, VEC
from ...operations.leaves import eye, meaning
from ...operations.matrix_functions import LOGM, MATRIX_POWER
from ...operations.norms import SINGULAR_VALUES
from ...operations.products import HADAMARD, KRON
from ...operations.radius import SPECTRAL_RADIUS

Instance = tuple[Fact, tuple[object, ...]]

_NORMS = (ops.NORM, ops.FROBENIUS, ops.NUCLEAR)
SUBJECTS = (
    *(EIGENVALUES, SINGULAR_VALUES, TRUNCATE, POLAR, PROCRUSTES, SPECTRAL_RADIUS),
    *(MATRIX_POWER, LOGM, KRON, HADAMARD, VEC),
)


def instances(nodes: Sequence[Expr]) -> Iterator[Instance]:
    """Those for each node, and for each pair that a theorem compares."""
    for node in nodes:
        yield from _alone(node, nodes)
    subjects = [node for node in nodes if node.op in SUBJECTS and _is_used_whole(node, nodes)]
    for first, second in permutations(subjects, 2):
        yield from _together(first, second) if first.op is second.op else ()
    for op in (EIGENVALUES, SINGULAR_VALUES):
        yield from _of_ordered_values(op is EIGENVALUES, nodes)


def along_words(form: Form) -> Iterator[Instance]:
    """Those for the Kronecker and Hadamard products that are left once a form is expanded."""
    ring = form.ring
    traced = [ring.atoms[atom].word for monomial, _ in form.terms for atom, _ in monomial]
    for word in (*(word for _, word in form.terms), *traced):
        letters = (ring.letters[x] for x in word)
        factors = [(x.node.op, [a.T if x.how else a for a in x.node.args]) for x in letters]
        op, args = factors[0] if factors else (None, [])
        for other, more in factors[1:]:
            if op is other is KRON:
                yield products.mixed_product, (*args, *more)
                args = [left @ right for left, right in zip(args, more, strict=True)]
            else:
                op, args = other, more
        if op is KRON and word in traced:
            yield products.kronecker_trace, tuple(args)
        elif op in (KRON, HADAMARD) and word not in traced:
            yield (
                products.semidefinite_kronecker if op is KRON else products.schur_product,
                (*args,),
            )


def _is_used_whole(node: Expr, nodes: Sequence[Expr]) -> bool:
    """Whether more is used of it than some entries."""
    return not any(node in other.args and other.op is SLICE for other in nodes)


def _alone(node: Expr, nodes: Sequence[Expr]) -> Iterator[Instance]:
    op, args = node.op, node.args
    whole = _is_used_whole(node, nodes)
    plain = {
        EIGENVALUES: [spectra.ends_of_spectrum] + [spectra.whole_spectrum] * whole,
        SINGULAR_VALUES: [spectra.ends_of_singular_values] + [spectra.all_singular_values] * whole,
        POLAR: [spectra.polar_factor],
        PROCRUSTES: [spectra.procrustes_distance],
        SPECTRAL_RADIUS: [spectra.radius_by_norm],
        HADAMARD: [products.hadamard_norm],
        KRON: [products.kronecker_norms],
    }
    if op not in (KRON, HADAMARD) or any(other.op in _NORMS for other in nodes):
        yield from ((fact, args) for fact in plain.get(op, ()))
    if op is KRON:
        yield products.kronecker_identity, (args[0].sides[0], args[1].sides[0])
        for column in (other for other in nodes if other.op is VEC):
            yield products.kronecker_on_columns, (*args, *column.args)
    if op is VEC:
        yield products.inner_by_columns, args * 2
    if op is TRUNCATE:
        yield spectra.truncation, (*args, node.data)
        rivals = (
            other for other in nodes if other.shape == node.shape and other not in (node, *args)
        )
        yield from ((spectra.eckart_young, (*args, rival, node.data)) for rival in rivals)


def _together(first: Expr, second: Expr) -> Iterator[Instance]:
    op, pair = first.op, (first.args[0], second.args[0])
    comparing = {
        EIGENVALUES: spectra.fan,
        SINGULAR_VALUES: spectra.von_neumann,
        LOGM: matrix_functions.monotone_logarithm,
        VEC: products.inner_by_columns,
    }
    if op in comparing:
        yield comparing[op], pair
    elif op is MATRIX_POWER and first.args[1] == second.args[1]:
        yield matrix_functions.loewner_heinz, (*pair, first.args[1])


def _of_ordered_values(eigen: bool, nodes: Sequence[Expr]) -> Iterator[Instance]:
    column, first = (EIGENVALUES, ops.EIGMAX) if eigen else (SINGULAR_VALUES, ops.NORM)
    entries = [node for node in nodes if node.op is SLICE and node.shape is None]
    picked = [
        (meaning(e.args[0]), e.data[0][0]) for e in entries if meaning(e.args[0]).op is column
    ]
    values = [(meaning(whole.args[0]), k) for whole, k in picked]
    in_order = spectra.eigenvalues_in_order if eigen else spectra.singular_values_in_order
    weyl = spectra.weyl_for_eigenvalues if eigen else spectra.weyl_for_singular_values
    for (A, k), (whole, _) in zip(values, picked, strict=True):
        yield in_order, (A, Size(), k)
        yield in_order, (A, k, whole.sides[0] - ONE)
        yield from _of_eigenvalue(A, k) if eigen else _of_singular_value(A, k, nodes)
    firsts = [(node.args[0], Size()) for node in nodes if node.op is first]
    for (A, k), (B, j) in ((one, other) for one in values for other in values + firsts):
        if A == B and k != j:
            yield in_order, (A, j, k)
        elif A != B and A.shape == B.shape and is_evident(k - j):
            yield weyl, (A, B, j, k - j)
            if not eigen and j != k:
                yield spectra.vanishing_singular_value, (A - B, k - j)


def _of_eigenvalue(H: Expr, k: Size) -> Iterator[Instance]:
    if H.op is SLICE and H.data[0] == H.data[1]:
        whole = H.args[0]
        columns = SLICE(eye(whole.sides[0]), data=((Size(), whole.sides[0]), H.data[0]))
        yield spectra.interlacing, (whole, columns, k)
    elif H.op is ops.MATMUL and (left := meaning(H.args[0])).op is ops.MATMUL:
        yield spectra.interlacing, (left.args[1], H.args[1], k)


def _of_singular_value(A: Expr, k: Size, nodes: Sequence[Expr]) -> Iterator[Instance]:
    yield spectra.vanishing_singular_value, (A, k)
    if any(node.op is EIGENVALUES for node in nodes):
        yield spectra.singular_value_by_gram, (A, k)
    if A.op is ops.MATMUL:
        for shares in ((k, Size()), (Size(), k)):
            yield spectra.singular_value_of_product, (*A.args, *shares)

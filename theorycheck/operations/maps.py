"""Linear maps from matrices to vectors, and their restricted isometry property.

A map is the matrix that acts on stacked columns, so to the rest of the engine it is a variable.
"""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import InputError
from ..expr.graph import variables
from ..expr.leaves import Kind, Notation, Variable
from ..expr.nodes import Expr, Operand, Relation
from ..expr.notation import Binding, Formula, filled, function, size_formula
from ..expr.operands import as_expr, as_whole
from ..expr.operation import Operation, always
from ..expr.sizes import ONE, Shape, Size, describe_shape
from ..expr.symmetry import as_real
from .entries import vec
from .gathering import rearranging
from .leaves import NAMED, VARIABLE
from .logic import TRUE, holds, truth
from .norms import FROBENIUS
from .quantifiers import FORALL_OVER, bind, renamed

_IMAGE = Notation("#1(#2)", r"#1\left(#2\right)")
_PREIMAGE = Notation("#1*(#2)", r"{#1}^{\ast}\left(#2\right)")

# The inverse of `VEC`. Its data is the shape of the matrix.
UNVEC = Operation(
    "UNVEC",
    shape=lambda data, column: data,
    notation=function("mat", r"\mathop{\mathrm{mat}}"),
    **rearranging(
        lambda stack, node, dims: (
            stack.reshape(*stack.shape[:-2], *(side.at(dims) for side in node.data[::-1])).mT
        )
    ),
)


def _rip_notation(node: Expr, A: Formula, delta: Formula) -> Formula:
    rank = size_formula(node.data[1])
    shown = filled("#1 has RIP(#2, #3)", r"#1 \text{ has } \mathrm{RIP}(#2, #3)", A, rank, delta)
    meaning = (
        r"\mathrm{RIP}(k, \epsilon) \text{ of a map } \Phi \text{ is that } (1 - \epsilon) "
        r"\lVert Z \rVert_F^2 \le \lVert \Phi(Z) \rVert^2 \le (1 + \epsilon) \lVert Z \rVert_F^2 "
        r"\text{ whenever } \mathop{\mathrm{rank}} Z \le k"
    )
    return Formula(shown.text, shown.tex, Binding.RELATION, defines={meaning: r"\mathrm{RIP}"})


# Its arguments are a map's matrix and δ. Its data is the shape that the map takes, and the rank.
RIP = Operation(
    "RIP",
    needs=lambda node: [node.data[1]],
    notation=_rip_notation,
    unroll=lambda at, node: at.rebuilt(node),
    logical=True,
    real=always,
)


def rip_definition(node: Expr) -> Expr:
    """The quantifier that a `RIP` node stands for."""
    (A, delta), (shape, rank) = node.args, node.data
    declared = Variable("X", Kind("matrix", rank=rank))
    (X,) = renamed([Expr(VARIABLE, (), shape, declared)], {v.data.name for v in variables([node])})
    size, image = FROBENIUS(X) ** 2, FROBENIUS(A @ vec(X)) ** 2
    within = [(1 - delta) * size <= image, image <= (1 + delta) * size]
    return bind(FORALL_OVER, [X], TRUE, truth(within))


@dataclass(frozen=True, repr=False)
class LinearMap:
    """A map from matrices of some `shape` to vectors. `variable` is its matrix."""

    variable: Expr
    shape: tuple[Size, Size]

    def __call__(self, matrix: Operand) -> Expr:
        """The image of a matrix."""
        X = self._checked(matrix, self.shape, f"{self!r}")
        return NAMED(self.variable @ vec(X), self.variable, X, data=_IMAGE)

    def adjoint(self, vector: Operand) -> Expr:
        """The matrix whose inner product with each X is that of `vector` with the image of X."""
        y = self._checked(vector, (self.variable.sides[0], ONE), f"{self!r}.adjoint")
        return NAMED(UNVEC(self.variable.T @ y, data=self.shape), self.variable, y, data=_PREIMAGE)

    def __repr__(self) -> str:
        return repr(self.variable)

    @staticmethod
    def _checked(value: Operand, shape: Shape, user: str) -> Expr:
        if (expr := as_expr(value)).shape != shape or expr.complex:
            raise InputError(
                f"{user} takes {describe_shape(shape)} that is real, but got {expr!r:.60} "
                f"({describe_shape(expr.shape)}). Use the sizes that the map was declared with."
            )
        return expr


def rip(linear_map: LinearMap, rank: int | Expr, delta: Operand) -> Relation:
    """That (1 - δ)‖X‖_F² ≤ ‖A(X)‖² ≤ (1 + δ)‖X‖_F² for every X of at most that rank."""
    if not isinstance(linear_map, LinearMap):
        raise InputError(
            f"tc.rip takes a tc.linear_map, but got {linear_map!r:.60}. For a matrix that acts on "
            "sparse vectors, write tc.forall(..., over=x, given=[tc.rank(tc.diag(x)) <= s])."
        )
    if (most := as_whole(rank, "a rank")).largest < 0:
        raise InputError(f"The rank in tc.rip is {most}; give one that is not negative.")
    data = (linear_map.shape, most)
    return holds(RIP(linear_map.variable, as_real(delta, "tc.rip"), data=data))

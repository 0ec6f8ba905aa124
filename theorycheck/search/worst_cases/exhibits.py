"""A counterexample's samples of each unknown as a table, and in few dimensions as a figure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from ...claims.propositions import Proposition
from ...expr.graph import walk
from ...expr.leaves import Variable
from ...expr.nodes import Expr
from ...expr.numbers import as_float, format_number
from ...kernel.evaluator import Evaluator
from ...lowering.instances import Instance
from ...lowering.real_form import carried, carrier
from ...lowering.samples import Data
from ...operations import VARIABLE
from ...results import Figure, Finding, Panel, Series, Table, Witness
from ...variables import kinds

_LONGEST_FORMULA, _LONGEST_NUMBER = 60, 12
_CAPTIONS = {
    "function": "Some {} of the declared class has these values and slopes.",
    "set": "The convex hull of these points is such a set {}, and each normal points out of it.",
    "operator": "Some {} of the declared class has these images.",
}


def exhibited(claim: Proposition, finding: Finding) -> Finding:
    """The finding, with what its witness says of each unknown."""
    if not (witness := finding.witness):
        return finding
    instance = claim.instance(witness.dims)
    at, labels = _evaluator(instance, witness), _labels(instance)
    tables, figures = [], []
    for data in instance.data:
        valued = data.unknown.kind == "function"
        parts = [(a.point, *[a.value] * valued, a.slope) for a in data.samples]
        rows = [[[x for (x,) in at.rows(instance.real(part))] for part in row] for row in parts]
        name, columns = repr(data.unknown), _columns(data)
        cells: list[list[Any]] = [
            [labels[a.point], *map(_spelled, row)]
            for a, row in zip(data.samples, rows, strict=True)
        ]
        title = f"The counterexample's {name}"
        caption = _CAPTIONS[data.unknown.kind].format(name)
        tables.append(Table(title=title, columns=["Point", *columns], rows=cells, caption=caption))
        if data.unknown.size.offset <= 2 and len(rows) > 1:
            stacks = [np.vectorize(as_float)(column) for column in zip(*rows, strict=True)]
            figures.append(Figure(title=f"{title}, plotted", panels=_panels(data, columns, stacks)))
    return replace(finding, tables=[*finding.tables, *tables], figures=[*finding.figures, *figures])


def _evaluator(instance: Instance, witness: Witness) -> Evaluator:
    values = witness.fractions
    rows = {
        v: values[v.data.name] if v.shape else [[values[v.data.name]]] for v in instance.variables
    }
    return Evaluator({}, {carrier(v): carried(v, x).tolist() for v, x in rows.items()})


def _labels(instance: Instance) -> dict[Expr, str]:
    """Each point as the claim reaches it, from the points before it."""
    questions = {v: question for data in instance.data for v, question in data.questions.items()}
    points = {a.point for data in instance.data for a in data.samples}
    stems = {variable.data.name[0] for variable in instance.variables if variable not in questions}
    stem = next((letter for letter in "pqwv" if letter not in stems), "point")
    labels: dict[Expr, str] = {}

    def named(node: Expr, original: Expr) -> Expr:
        if original in points and original not in labels:
            labels[original] = repr(node)
            if original.args or original in questions:
                name = f"{stem}{len(labels) - 1}"
                short = len(labels[original]) <= _LONGEST_FORMULA
                labels[original] = name + f" = {node!r}" * short
                return Expr(VARIABLE, (), node.shape, Variable(name, kinds.MATRIX))
        return node

    shown: dict[Expr, Expr] = {}
    for node in walk(
        [a.point for data in instance.data for a in data.samples],
        children=lambda node: (questions[node],) if node in questions else node.args,
    ):
        written = replace(node, args=tuple(shown[arg] for arg in node.args))
        shown[node] = named(shown[questions[node]] if node in questions else written, node)
    return labels


def _columns(data: Data) -> list[str]:
    name = repr(data.unknown)
    if data.unknown.kind == "function":
        return ["x", f"{name}(x)", "Subgradient" if data.unknown.kinked else f"∇{name}(x)"]
    return ["x", "Normal" if data.unknown.kind == "set" else f"{name}(x)"]


def _spelled(entries: Sequence[Fraction]) -> str:
    exact = [format_number(entry) for entry in entries]
    texts = [
        text if len(text) <= _LONGEST_NUMBER else f"≈{as_float(entry):.8g}"
        for text, entry in zip(exact, entries, strict=True)
    ]
    return f"({', '.join(texts)})" if texts[1:] else texts[0]


def _panels(data: Data, columns: Sequence[str], stacks: Sequence[Any]) -> list[Panel]:
    """On a line, each column against x. In a plane, the points in order, and then the slopes."""
    points, *others = stacks
    if data.unknown.size.offset == 1:
        x = points[:, 0].tolist()
        return [
            Panel(
                xlabel="x",
                ylabel=column,
                series=[Series(label="", x=x, y=stack[:, 0].tolist(), style="points")],
            )
            for column, stack in zip(columns[1:], others, strict=True)
        ]

    def plane(title: str, stack: Any) -> Panel:
        x, y = stack.T.tolist()
        series = [Series(label="", x=x, y=y, style=style) for style in ("dashed", "points")]
        return Panel(title=title, xlabel="first coordinate", ylabel="second", series=series)

    return [plane("The points x, in order", points), plane(columns[-1], others[-1])]

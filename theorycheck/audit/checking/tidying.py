"""Making a finding fit for JSON: Python's own types, six digits, no NaN and no infinity."""

from __future__ import annotations

import math
from dataclasses import replace
from numbers import Integral, Rational, Real
from typing import Any

import msgspec

from ...errors import InputError
from ...results import Finding, Math, Panel, Reasoning, Series, Table, Witness

DIGITS = 6


def tidy(finding: Finding) -> Finding:
    """The finding as it will read back from `results.json`."""
    if not isinstance(finding, Finding):
        raise InputError(f"The claim's `run` gave {finding!r:.60}; return a Finding.")
    rounded = replace(
        finding,
        margin=_margin(finding.margin),
        witness=finding.witness and _witness(finding.witness),
        reasoning=finding.reasoning and _reasoning(finding.reasoning),
        links=[replace(link, margin=_margin(link.margin)) for link in finding.links],
        tables=[_table(table) for table in finding.tables],
        figures=[replace(f, panels=[_panel(p) for p in f.panels]) for f in finding.figures],
    )
    return msgspec.convert(msgspec.to_builtins(rounded, enc_hook=_from_numpy), Finding)


def _from_numpy(value: Any) -> object:
    if not hasattr(value, "tolist"):
        raise InputError(f"A result cannot hold {value!r:.60}; use numbers and text.")
    return value.tolist()


def _rounded(value: Any) -> float:
    return float(f"{float(value):.{DIGITS}g}") + 0.0  # Adding zero turns -0.0 into 0.0.


def _margin(value: float | None) -> float | None:
    return _rounded(value) if value is not None and math.isfinite(value) else None


def _witness(witness: Witness) -> Witness:
    return replace(witness, margin=_margin(witness.margin))


def _reasoning(reasoning: Reasoning) -> Reasoning:
    steps = [replace(s, witness=s.witness and _witness(s.witness)) for s in reasoning.steps]
    gap = reasoning.gap and replace(reasoning.gap, witness=_witness(reasoning.gap.witness))
    return replace(reasoning, steps=steps, gap=gap)


def _table(table: Table) -> Table:
    return replace(table, rows=[[_cell(cell) for cell in row] for row in table.rows])


def _cell(cell: object) -> str | int | float | Math | None:
    if cell is None or isinstance(cell, Math):
        return cell
    if isinstance(cell, Integral) and not isinstance(cell, bool):
        return int(cell)
    if isinstance(cell, Real) and not isinstance(cell, Rational) and math.isfinite(cell):
        return _rounded(cell)
    return str(cell)


def _panel(panel: Panel) -> Panel:
    return replace(
        panel,
        series=[_series(series) for series in panel.series],
        marks={label: _rounded(x) for label, x in panel.marks.items() if math.isfinite(x)},
    )


def _series(series: Series) -> Series:
    given = {"x": series.x, "y": series.y, "low": series.low, "high": series.high}
    columns = {name: column for name, column in given.items() if column is not None}
    if len({len(column) for column in columns.values()}) > 1:
        raise InputError(f"The series {series.label!r} needs one value in each list for every x.")
    drawn = [row for row in zip(*columns.values(), strict=True) if all(map(math.isfinite, row))]
    kept: dict[str, Any] = {
        name: [_rounded(row[index]) for row in drawn] for index, name in enumerate(columns)
    }
    return replace(series, **kept)

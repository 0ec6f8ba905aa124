"""The tables and figures that show how often a tail event happened."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from ...results import Figure, Panel, Series, Table
from ..confidence import proportion
from ..points import Point, show
from .observations import Observation

_ROWS = 8
_FEWEST_PLOTTED = 3


def table(title: str, observations: Sequence[Observation]) -> Table:
    """The first few observations, one to a row."""
    known = any(seen.exact is not None for seen in observations)
    return Table(
        title=title,
        columns=[
            *("Parameters", "Claimed", *["Exact"] * known, "Observed"),
            *("95% interval", "Trials", "Resolution"),
        ],
        rows=[
            [
                *(show(seen.point), seen.claimed, *[seen.exact] * known, seen.frequency),
                *(f"{seen.interval.low:.3g} to {seen.interval.high:.3g}", seen.trials),
                proportion(0, seen.trials, 0.025).high,
            ]
            for seen in observations[:_ROWS]
        ],
    )


def figures(observations: Sequence[Observation], worst: Point) -> list[Figure]:
    """The tail along each parameter through the worst point, and the threshold that is needed."""
    names = [name for name, value in worst.items() if isinstance(value, int | float)]
    lines = {name: _lines(observations, name) for name in names}
    tails = [_tail_panel(lines[name].get(_others(worst, name), []), name) for name in names]
    ratios = [_ratio_panel(lines[name].values(), name) for name in names]
    drawn = [
        Figure(
            title="The tail against its bound",
            panels=[panel for panel in tails if panel],
            caption="Bands are 95% Clopper–Pearson intervals. A point with no event is left out.",
        ),
        Figure(
            title="The threshold that the bound needs, over the one stated",
            panels=[panel for panel in ratios if panel],
            caption="Each value is the worst over the other parameters; above 1 the sample breaks "
            "the bound. Where the claimed tail is too small to resolve, it is an underestimate.",
        ),
    ]
    return [figure for figure in drawn if figure.panels]


def _others(point: Point, name: str) -> str:
    return show({other: value for other, value in point.items() if other != name})


def _lines(observations: Sequence[Observation], name: str) -> dict[str, list[Observation]]:
    """The runs of observations along which only `name` changes, by the other parameters."""
    lines = defaultdict(list)
    for seen in observations:
        if isinstance(seen.point.get(name), int | float):
            lines[_others(seen.point, name)].append(seen)
    return {
        others: sorted(line, key=lambda seen: seen.point[name])
        for others, line in lines.items()
        if len(line) >= _FEWEST_PLOTTED
    }


def _tail_panel(line: Sequence[Observation], name: str) -> Panel | None:
    hit = [seen for seen in line if seen.hits]
    if not hit:
        return None
    x = [seen.point[name] for seen in line]
    series = [
        Series(label="claimed", x=x, y=[seen.claimed for seen in line], style="dashed"),
        Series(
            label="observed",
            x=[seen.point[name] for seen in hit],
            y=[seen.frequency for seen in hit],
            low=[seen.interval.low for seen in hit],
            high=[seen.interval.high for seen in hit],
            style="points",
        ),
    ]
    if line[0].exact is not None:
        series.append(Series(label="exact", x=x, y=[seen.exact or 0.0 for seen in line]))
    return _panel(_others(line[0].point, name), name, "probability", series)


def _ratio_panel(lines: Iterable[Sequence[Observation]], name: str) -> Panel | None:
    greatest: defaultdict[float, float] = defaultdict(float)
    for seen in chain.from_iterable(lines):
        if seen.needed and seen.needed > 0:
            greatest[seen.point[name]] = max(greatest[seen.point[name]], seen.needed)
    x = sorted(greatest)
    if len(x) < _FEWEST_PLOTTED:
        return None
    series = [
        Series(label="needed", x=x, y=[greatest[value] for value in x]),
        Series(label="stated", x=x, y=[1.0] * len(x), style="dashed"),
    ]
    return _panel("", name, "ratio", series)


def _panel(title: str, name: str, ylabel: str, series: list[Series]) -> Panel:
    x = series[0].x
    wide = 0 < 16 * x[0] <= x[-1]
    return Panel(
        title=title,
        xlabel=name,
        ylabel=ylabel,
        series=series,
        xscale="log" if wide else "linear",
        yscale="log",
    )

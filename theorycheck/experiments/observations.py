"""How often a tail event happened at each point, and the tables and figures that show it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from ..results import Figure, Panel, Series, Table
from ..settings import Settings
from .confidence import Floats, clopper_pearson, margin
from .events import count
from .points import Point, key, show
from .tail_claims import TailClaim

_ROWS = 8
_FEWEST_PLOTTED = 3


@dataclass(frozen=True)
class Observation:
    """The event happened `hits` times in `trials` at a point where its chance is `claimed`.

    `needed` is the multiple of the threshold at which this sample would just meet the bound, for
    an upper tail with a positive threshold. `exact` is the true probability, if it is known.
    """

    point: Point
    claimed: float
    hits: int
    trials: int
    needed: float | None
    exact: float | None = None

    @property
    def frequency(self) -> float:
        """The share of trials in which the event happened."""
        return self.hits / self.trials

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The 95% Clopper–Pearson interval."""
        return self.limits(0.025)

    @property
    def resolution(self) -> float:
        """The least probability that this many trials could support, with no event in them."""
        return float(clopper_pearson(0, self.trials, 0.025)[1])

    @property
    def margin(self) -> float:
        """The slack between the probability, exact or observed, and its bound."""
        return margin(self.frequency if self.exact is None else self.exact, self.claimed)

    @property
    def suspicion(self) -> tuple[bool, float, float, float]:
        """A key that sorts by the evidence against the bound, and then by nearness to it."""
        from scipy.special import rel_entr

        p, q = self.frequency, max(self.claimed, math.ulp(0))
        # The lower limit, since among many rare events one is bound to look frequent.
        least = self.interval[0] if self.exact is None else self.exact
        against = least > q and self.exact is None
        evidence = self.trials * (rel_entr(p, q) + rel_entr(1 - p, 1 - q)) if against else 0.0
        return q < 1, evidence, least / q, self.needed or 0.0

    def limits(self, chance: float) -> tuple[float, float]:
        """Limits on the probability, each wrong with at most `chance`."""
        low, high = clopper_pearson(self.hits, self.trials, chance)
        return float(low), float(high)

    def exceeds(self, chance: float) -> bool:
        """Whether the sample contradicts the bound, with this chance of a false alarm."""
        return self.limits(chance)[0] > self.claimed


def observe(claim: TailClaim, point: Point, ordered: Floats) -> Observation:
    """Count the event at a point among sorted draws."""
    threshold, claimed = claim.sides(point)
    needed = None
    if claim.sign.startswith(">") and 0 < threshold < math.inf and claimed < 1:
        needed = float(ordered[-1 - int(claimed * len(ordered))]) / threshold
    hits = int(count(claim.sign, ordered, threshold))
    return Observation(point, claimed, hits, len(ordered), needed)


def survey(
    claim: TailClaim, points: Sequence[Point], settings: Settings
) -> tuple[list[Observation], int]:
    """A first look at every point, and the number of draws that it took."""
    groups: defaultdict[object, list[Point]] = defaultdict(list)
    for point in points:
        groups[key(claim.passed(point))].append(point)
    observations, draws = [], 0
    for group in groups.values():
        ordered = claim.sample(group[0], settings, look=0)
        observations += [observe(claim, point, ordered) for point in group]
        draws += len(ordered)
    return observations, draws


def table(title: str, observations: Sequence[Observation]) -> Table:
    """The first few observations, one to a row."""
    known = observations[0].exact is not None
    return Table(
        title=title,
        columns=[
            *("Parameters", "Claimed", *["Exact"] * known, "Observed"),
            *("95% interval", "Trials", "Resolution"),
        ],
        rows=[
            [
                *(show(seen.point), seen.claimed, *[seen.exact] * known, seen.frequency),
                *("{:.3g} to {:.3g}".format(*seen.interval), seen.trials, seen.resolution),
            ]
            for seen in observations[:_ROWS]
        ],
    )


def figures(observations: Sequence[Observation], worst: Point) -> list[Figure]:
    """The tail along each parameter through the worst point, and the threshold that is needed."""
    names = [name for name, value in worst.items() if not isinstance(value, str)]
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
        if name in seen.point:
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
            low=[seen.interval[0] for seen in hit],
            high=[seen.interval[1] for seen in hit],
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

"""Lines, markers and text on a sheet of SVG. Lengths are in points, from its top left corner."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, tostring

Place = tuple[float, float]

# Okabe and Ito's palette, which readers with a colour deficiency can tell apart.
BLUE, RED, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#666666"
PALETTE = (BLUE, RED, GREEN, "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")

LINE = 11.5
"""The height of a line of text."""
LETTER = 4.6
"""The usual width of a letter in small text."""

_DASHES = {"solid": "none", "dashed": "5 2.5", "dotted": "1 1.7"}
# Each outline starts from the centre of its marker.
_MARKERS = {
    "dot": "m-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
    "square": "m-2.5-2.5h5v5h-5z",
    "diamond": "m0-3l3 3-3 3-3-3z",
    "cross": "m-2.5-2.5l5 5m0-5l-5 5",
}


@dataclass(frozen=True)
class Pen:
    """How to draw a curve. An empty `line` or `marker` leaves that part out."""

    colour: str
    line: str = "solid"
    marker: str = ""
    width: float = 1.4


class Sheet:
    """A drawing. A place with a NaN in it is left out, and breaks its line."""

    def __init__(self, width: float, height: float) -> None:
        self._root = Element(
            "svg",
            {"font-family": "'DejaVu Sans', Helvetica, Arial, sans-serif"},
            xmlns="http://www.w3.org/2000/svg",
            width=f"{width:g}pt",
            height=f"{height:g}pt",
            viewBox=f"0 0 {width:g} {height:g}",
        )
        self._add("rect", width="100%", height="100%", fill="white")

    def __bytes__(self) -> bytes:
        return tostring(self._root, "unicode").encode()

    def curve(self, places: Sequence[Place], pen: Pen) -> None:
        """A line through the places, and a marker on each."""
        if pen.line and (path := _path(places)):
            style = {"stroke_width": pen.width, "stroke_dasharray": _DASHES[pen.line]}
            self._add("path", d=path, fill="none", stroke=pen.colour, **style)
        if pen.marker and (spots := dict.fromkeys(map(_spelled, filter(_finite, places)))):
            path = "".join(f"M{spot}{_MARKERS[pen.marker]}" for spot in spots)
            fill = "white" if pen.marker == "square" else pen.colour
            self._add("path", d=path, fill=fill, stroke=pen.colour)

    def shade(self, outline: Sequence[Place], colour: str, opacity: float) -> None:
        """Fill a polygon."""
        self._add("path", d=_path(filter(_finite, outline)), fill=colour, opacity=opacity)

    def text(
        self, place: Place, text: str, size: float = 9, anchor: str = "middle", turn: int = 0
    ) -> None:
        """Lines of printable text, the last one level with `place`, turned so many degrees."""
        frame = f"translate({_spelled(place)})" + f" rotate({turn})" * bool(turn)
        for above, line in enumerate(reversed(text.splitlines())):
            style = {"font_size": size, "text_anchor": anchor}
            self._add(
                "text", transform=frame, y=f"{size / 3 - above * LINE:.1f}", **style
            ).text = line

    def key(self, place: Place, label: str, pen: Pen) -> None:
        """An entry of a legend, which starts at `place` and is `key_width` wide."""
        x, y = place
        self.curve([(x, y), (x + 16, y)], Pen(pen.colour, pen.line))
        self.curve([(x + 8, y)], Pen(pen.colour, "", pen.marker))
        self.text((x + 21, y + LINE * label.count("\n")), label, 8, "start")

    def _add(self, tag: str, **attributes: object) -> Element:
        named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        element = SubElement(self._root, tag, named)
        element.tail = "\n"
        return element


def key_width(label: str) -> float:
    """The room that an entry of a legend takes."""
    return 32 + LETTER * max(map(len, label.splitlines()))


def _path(places: Iterable[Place]) -> str:
    stretches = (map(_spelled, stretch) for drawn, stretch in groupby(places, _finite) if drawn)
    return "".join("M" + " ".join(place for place, _ in groupby(s)) for s in stretches)


def _finite(place: Place) -> bool:
    return math.isfinite(sum(place))


def _spelled(place: Place) -> str:
    return "{:.1f},{:.1f}".format(*place)

"""Figures are true to their data, are the same bytes every time, and never cost the report."""

import math
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from report_support import parse, render, result, words

from theorycheck.report.figures.sheet import BLUE
from theorycheck.results import Figure, Panel, Series

CURVE = Series(label="_error", x=[1, 10, 100], y=[1, 0.1, 0.01], low=[0, 0, 0], high=[2, 1, 1])
PANEL = Panel(xlabel="n", ylabel="error", series=[CURVE], xscale="log", yscale="log")
MARGINS = [-1, -1e-3, -1e-8, -1e-30, 0.0, 1e-5, 0.01, 1]


def with_panel(panel):
    return result("plot", figures=[Figure(title="Decay", panels=[panel])])


def full_report():
    claims = [
        result(f"c{i}", "refuted" if m < 0 else "held", margin=m) for i, m in enumerate(MARGINS)
    ]
    return render(*claims, with_panel(PANEL))


def labels(panel):
    drawing = ElementTree.fromstring(render(with_panel(panel))["figures/plot.1.svg"])
    return {label.text: label for label in drawing.iterfind("{*}text")}


def numbers(text):
    return [float(number) for number in re.findall(r"[\d.]+", text)]


def test_bytes_do_not_depend_on_the_process():
    command = [sys.executable, "-c", "import test_figures as t; print(t.full_report())"]
    variables = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output(command, cwd=Path(__file__).parent, env=variables, text=True)
    assert printed == f"{full_report()}\n"


def test_a_small_audit_has_no_figures():
    files = render(result("a", margin=0.5))
    assert list(files) == ["README.md", "all--tables.md", "page.md", "report.html"]


def test_every_figure_is_shown_on_a_page():
    files = full_report()
    pages = [parse(content) for path, content in files.items() if path.endswith(".md")]
    shown = {image.get("src") for page in pages for image in page.iter("img")}
    assert shown == {path for path in files if path.endswith(".svg")}
    assert shown == {"figures/margins.svg", "figures/plot.1.svg"}


def test_a_label_stays_text():
    label = "<script>_a & $b$</script>"
    assert label in labels(replace(PANEL, series=[replace(CURVE, label=label)]))


@pytest.mark.parametrize(
    ("scale", "ticks"),
    [
        ("linear", {"−200": -200, "0": 0, "400": 400}),
        ("log", {"10⁻⁴": 1e-4, "0.01": 0.01, "100": 100}),
        ("symlog", {"−10⁻³": -1e-3, "0": 0, "0.1": 0.1}),
    ],
)
def test_a_point_is_level_with_the_tick_of_its_value(scale, ticks):
    series = Series(label="", x=[7, 8, 9], y=list(ticks.values()))
    panel = replace(PANEL, series=[series], xscale="linear", yscale=scale)
    drawing = ElementTree.fromstring(render(with_panel(panel))["figures/plot.1.svg"])
    curve = numbers(drawing.find(f"{{*}}path[@stroke='{BLUE}']").get("d"))
    places = {text: numbers(label.get("transform")) for text, label in labels(panel).items()}
    assert curve[::2] == [places[x][0] for x in "789"]
    assert curve[1::2] == [places[y][1] for y in ticks] == sorted(curve[1::2], reverse=True)


def test_the_overview_keeps_the_order_and_the_sign_of_every_margin():
    paths = re.findall(r'd="M([\d.]+),([\d.]+)m', full_report()["figures/margins.svg"].decode())
    dots = [float(x) for x, _ in paths[: len(MARGINS)]]
    assert len(dots) == len(MARGINS)
    assert dots == sorted(set(dots))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", ["linear", "log", "symlog"])
@pytest.mark.parametrize(
    "y",
    [
        [],
        [0.0],
        [-1, -2],
        [math.nan, math.inf],
        [1e-200, 1e100],
        [5e-324],
        [-1e308, 1e308],
        [1, 1 + 1e-15],
    ],
)
def test_awkward_data_is_drawn_quietly(y, scale):
    series = Series(label="误差", x=list(range(len(y))), y=y)
    files = render(with_panel(replace(PANEL, series=[series], yscale=scale)))
    assert not re.search(rb"nan|inf", files["figures/plot.1.svg"])


def test_a_faulty_figure_is_reported_in_its_place():
    files = render(with_panel(replace(PANEL, series=[Series(label="", x=[1, 2], y=[1, 2, 3])])))
    assert list(files) == ["README.md", "all--tables.md", "page.md", "report.html"]
    assert "could not be drawn: x and y must have same" in words(parse(files["page.md"]))

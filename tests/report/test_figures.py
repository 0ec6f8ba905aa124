"""Figures are the same bytes every time, cost nothing when absent, and never cost the report."""

import math
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from report_support import parse, render, result, words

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


def python(code, **environment):
    command = [sys.executable, "-c", code]
    folder, variables = Path(__file__).parent, os.environ | environment
    return subprocess.check_output(command, cwd=folder, env=variables, text=True)


def test_bytes_do_not_depend_on_the_process_or_on_the_users_matplotlibrc(tmp_path):
    settings = tmp_path / "matplotlibrc"
    settings.write_text("text.usetex: True\nfont.size: 30\nsavefig.bbox: tight\naxes.grid: True\n")
    code = "import sys, test_figures as t; print(t.full_report())"
    code += "; assert 'matplotlib.pyplot' not in sys.modules"
    assert python(code, MATPLOTLIBRC=str(settings), PYTHONHASHSEED="1") == f"{full_report()}\n"


def test_drawing_leaves_matplotlibs_settings_alone():
    before = matplotlib.rcParams.copy()
    full_report()
    assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_a_small_audit_does_not_load_matplotlib():
    code = "import sys; from report_support import *; files = render(result('a', margin=0.5))"
    assert python(code + "; print(*files, 'matplotlib' in sys.modules)").split() == [
        "README.md",
        "all--tables.md",
        "page.md",
        "report.html",
        "False",
    ]


def test_every_figure_is_shown_on_a_page():
    files = full_report()
    pages = [parse(content) for path, content in files.items() if path.endswith(".md")]
    shown = {image.get("src") for page in pages for image in page.iter("img")}
    assert shown == {path for path in files if path.endswith(".svg")}
    assert shown == {"figures/margins.svg", "figures/plot.1.svg"}


def test_a_label_that_matplotlib_takes_for_private_is_in_the_legend():
    drawing = ElementTree.fromstring(full_report()["figures/plot.1.svg"])
    assert CURVE.label in [label.text for label in drawing.iterfind(".//{*}text")]


def test_the_overview_keeps_the_order_and_the_sign_of_every_margin():
    drawing = ElementTree.fromstring(full_report()["figures/margins.svg"])
    axes = drawing.find(".//{*}g[@id='axes_1']")
    dots = [float(dot.get("x")) for dot in axes.iterfind("{*}g/{*}g/{*}use")]
    assert len(dots) == len(MARGINS)
    assert dots == sorted(set(dots))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", ["linear", "log", "symlog"])
@pytest.mark.parametrize("y", [[], [0.0], [-1, -2], [math.nan, math.inf], [1e-200, 1e100]])
def test_awkward_data_is_drawn_quietly(y, scale):
    series = Series(label="误差", x=list(range(len(y))), y=y)
    assert "figures/plot.1.svg" in render(with_panel(replace(PANEL, series=[series], yscale=scale)))


def test_a_faulty_figure_is_reported_in_its_place():
    files = render(with_panel(replace(PANEL, series=[Series(label="", x=[1, 2], y=[1, 2, 3])])))
    assert list(files) == ["README.md", "all--tables.md", "page.md", "report.html"]
    assert "could not be drawn: x and y must have same" in words(parse(files["page.md"]))

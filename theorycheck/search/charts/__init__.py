"""Meeting a claim's hypotheses by construction, by solving them for one variable at a time."""

from .chart import Chart, plain_chart, solved_chart, solved_charts

__all__ = ["Chart", "plain_chart", "solved_chart", "solved_charts"]

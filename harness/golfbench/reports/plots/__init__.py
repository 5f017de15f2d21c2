"""Plots as SVG, drawn without a browser or a plotting library."""

from golfbench.reports.plots.canvas import NARROW, WIDE, standalone
from golfbench.reports.plots.ratios import ratio_bar, ratio_reach
from golfbench.reports.plots.scaling import scaling
from golfbench.reports.plots.tradeoff import tradeoff

__all__ = ["NARROW", "WIDE", "ratio_bar", "ratio_reach", "scaling", "standalone", "tradeoff"]

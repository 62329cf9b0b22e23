"""The chart of the factions' figures: one plot above another, to suit a phone."""

import io
import threading
from itertools import cycle

import msgspec
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.pictures import Drawing
from bot.pictures.lettering import Footnotes
from engine.charts import Chart
from engine.colours import COLOURS

PAPER, INK, RULE = "#f4f1e8", "#26282b", "#d8d3c4"
WIDTH, PLOT_HEIGHT, LEGEND_ROW, DOTS_PER_INCH = 6, 2.3, 0.28, 150
MARKERS = "osD^vPX*hp<>"
DASHES = ("-", "--", "-.", ":")
SHADES = {"white": "#9aa0a6", "yellow": "#d9a400"}
"""Colours that would be lost on the paper."""

_one_at_a_time = threading.Lock()  # matplotlib is not safe across threads.


def draw(data: object, background: bytes | None) -> Drawing:
    chart, footnotes = msgspec.convert(data, Chart), Footnotes()
    factions = next(iter(chart.plots.values()))
    height = PLOT_HEIGHT * len(chart.plots) + LEGEND_ROW * (len(factions) / 2 + 1)
    output = io.BytesIO()
    with _one_at_a_time:
        figure = Figure((WIDTH, height), DOTS_PER_INCH, facecolor=PAPER, layout="constrained")
        plots = figure.subplots(len(chart.plots), sharex=True, squeeze=False)[:, 0]
        for plot, (title, curves) in zip(plots, chart.plots.items(), strict=True):
            for curve, marker, dashes in zip(curves, cycle(MARKERS), cycle(DASHES)):
                rounds = range(chart.last_round - len(curve.values) + 1, chart.last_round + 1)
                colour = SHADES.get(curve.colour, f"#{COLOURS[curve.colour].rgb:06x}")
                every = 1 + len(rounds) // 20
                plot.plot(rounds, curve.values, dashes, color=colour, marker=marker, markevery=every, linewidth=2.2)
            plot.set_title(title, loc="left", fontsize=14, fontweight="bold", color=INK)
            plot.set_facecolor(PAPER)
            plot.grid(color=RULE)
            plot.spines[:].set_visible(False)
            plot.tick_params(length=0, labelsize=12, colors=INK)
            plot.xaxis.set_major_locator(MaxNLocator(integer=True))
            plot.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
        plots[-1].set_xlabel(f"After {chart.round_name}", fontsize=12, color=INK)
        labels = [footnotes.label(curve.name) for curve in factions]
        size = 12 if max(map(len, labels)) <= 22 else 8
        legend = figure.legend(
            plots[0].lines, labels, loc="outside upper center", ncols=2, frameon=False, fontsize=size
        )
        for text in legend.texts:
            text.set_parse_math(False)
        figure.savefig(output, format="png")
    return Drawing(output.getvalue(), footnotes.lines)

"""The chart of the factions' figures: one plot above another, to suit a phone."""

from itertools import cycle, product

import msgspec
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from bot.pictures import Drawing
from bot.pictures.lettering import Footnotes, is_plain, length, line_of
from bot.pictures.png import palette_png
from engine.charts import Chart
from engine.colours import COLOURS

PAPER, INK, RULE = "#f4f1e8", "#26282b", "#d8d3c4"
WIDTH, LEGEND_ROW, DOTS_PER_INCH = 6, 0.26, 150
ALL_PLOTS = 3.9
"""The inches of height that the plots share. A tall picture would be shrunk to fit its message, lettering and all."""
TITLE, FOOT, DIGIT = 0.45, 0.6, 0.11
LETTERING, SMALLEST_LETTERING, KEY = 12, 9, 4.5
"""The legend's size in points, and the ems that a key and its gaps take beside each name."""
MARKERS, DASHES = "osD^vPX*hp<>d", ("-", "--", "-.", ":")
FILLS = ("full", "none", "left", "top", "right")
"""Each marker in each fill makes 65, which is one for every faction of the largest campaign."""
SHADES = {"white": "#9aa0a6", "yellow": "#d9a400"}
"""Colours that would be lost on the paper."""


def draw(data: object, background: bytes | None) -> Drawing:
    chart, footnotes = msgspec.convert(data, Chart), Footnotes()
    factions = next(iter(chart.plots.values()))
    labels = [footnotes.label(curve.name) for curve in factions]
    columns, size = _legend(labels)
    heading = LEGEND_ROW * size / LETTERING * -(-len(factions) // columns) + TITLE
    plot_height = ALL_PLOTS / len(chart.plots)
    height = heading + ALL_PLOTS + TITLE * (len(chart.plots) - 1) + FOOT
    digits = max(len(f"{value:.0f}") for curves in chart.plots.values() for curve in curves for value in curve.values)
    # Margins in inches, worked out here: matplotlib's own layout draws everything twice.
    margins = {
        "left": (0.3 + DIGIT * digits) / WIDTH,
        "right": 0.97,
        "top": 1 - (heading + 0.2) / height,
        "bottom": FOOT / height,
    }
    figure = Figure((WIDTH, height), DOTS_PER_INCH, facecolor=PAPER)
    plots = figure.subplots(
        len(chart.plots), sharex=True, squeeze=False, gridspec_kw={**margins, "hspace": TITLE / plot_height}
    )[:, 0]
    for plot, (title, curves) in zip(plots, chart.plots.items(), strict=True):
        for curve, (fill, marker), dashes in zip(curves, cycle(product(FILLS, MARKERS)), cycle(DASHES)):
            rounds = range(chart.last_round - len(curve.values) + 1, chart.last_round + 1)
            colour = SHADES.get(curve.colour, f"#{COLOURS[curve.colour].rgb:06x}")
            [line] = plot.plot(rounds, curve.values, dashes, color=colour, linewidth=2.2)
            line.set(marker=marker, markevery=1 + len(rounds) // 12, markersize=6 if fill == "full" else 9)
            line.set(fillstyle=fill, markerfacecoloralt=PAPER)
        plot.set_title(title, loc="left", fontsize=14, fontweight="bold", color=INK, y=1)
        plot.set_facecolor(PAPER)
        plot.margins(y=0.1)
        plot.grid(color=RULE)
        plot.spines[:].set_visible(False)
        plot.ticklabel_format(style="plain", useOffset=False)
        plot.tick_params(length=0, labelsize=12, colors=INK)
        plot.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=(1, 2, 5, 10), min_n_ticks=1))
        plot.yaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    plots[-1].set_xlabel(f"After each {chart.round_name}, and now", fontsize=12, color=INK)
    keys = [label if is_plain(label) else _gap(label) for label in labels]
    legend = figure.legend(plots[0].lines, keys, loc="upper center", ncols=columns, frameon=False, fontsize=size)
    for text in legend.texts:
        text.set_parse_math(False)
    pixels, dimensions = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", dimensions, pixels).convert("RGB")
    for label, text in zip(labels, legend.texts, strict=True):
        if not is_plain(label):
            mask, box = line_of(label, round(size * DOTS_PER_INCH / 72)), text.get_window_extent()
            image.paste(INK, (round(box.x0), round(image.height - box.y0 - (box.height + mask.height) / 2)), mask)
    return Drawing(palette_png(image), footnotes.lines)


def _gap(label: str) -> str:
    """Return spaces as wide as a name that needs the host's fonts, which is written in afterwards."""
    return " " * round(length(label, 100) / length(" ", 100))


def _legend(labels: list[str]) -> tuple[int, float]:
    """Return the columns and the size of lettering in which the widest name fits the picture."""
    largest = WIDTH * 72 / (max(length(label, 100) for label in labels) / 100 + KEY)
    columns = max(1, min(2 + len(labels) // 20, int(largest / SMALLEST_LETTERING)))
    return columns, min(LETTERING, largest / columns)

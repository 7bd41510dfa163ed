"""A simulation's figures as one picture."""

import io
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.core.statistics import Section, Share, spread
from rules_engine.errors import InputError
from rules_engine.files.outputs import write_output
from rules_engine.simulation import report
from rules_engine.simulation.run import Series, Tally

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: For each format, what keeps the time of day out of the file.
_UNDATED: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_INK = "#333333"


def plot_format(path: Path) -> str:
    if (suffix := path.suffix.lower().lstrip(".")) not in _UNDATED:
        raise InputError(f"cannot plot to {path}; end its name with .png, .svg or .pdf")
    return suffix


def write_plot(series: Series, tally: Tally, path: Path) -> list[str]:
    import matplotlib
    from matplotlib.figure import Figure

    panels = [(section, _shares(section)) for section in report.sections(series, tally)]
    panels = [(section, shares) for section, shares in panels if shares]
    sizes = [6, *(len(shares) for _, shares in panels), 0]
    heights = [max(pair) * 0.3 + 1 for pair in zip(sizes[::2], sizes[1::2], strict=False)]
    figure = Figure(figsize=(12, sum(heights) + 0.7), dpi=110, layout="constrained")
    figure.suptitle(textwrap.fill(report.heading(series), 110), fontweight="bold")
    figure.supxlabel("Whiskers show 95% confidence intervals.", fontsize="small", color=_INK)
    grid = figure.add_gridspec(len(heights), 2, height_ratios=heights)
    shades = [PALETTE[color].shade for color in reversed(COLORS)]
    _lengths(figure.add_subplot(grid[0]), tally, PALETTE["blue"].shade)
    for index, (section, shares) in enumerate(panels, 1):
        alone = index == len(panels) and index % 2 == 0
        axes = figure.add_subplot(grid[index : index + 2] if alone else grid[index])
        _bars(axes, section, shares, shades[(index + 1) % len(shades)])
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "plouf", "svg.fonttype": "none"}):
        figure.savefig(picture, format=plot_format(path), metadata=_UNDATED[plot_format(path)])
    return write_output(path, picture.getvalue())


def _shares(section: Section) -> dict[str, Share]:
    return {label: row for label, row in section.rows.items() if isinstance(row, Share) and row.of}


def _lengths(axes: "Axes", tally: Tally, shade: str) -> None:
    lengths = sorted(tally.lengths)
    step = (lengths[-1] - lengths[0]) // 60 + 1
    edges = [edge - 0.5 for edge in range(lengths[0], lengths[-1] + step + 1, step)]
    axes.hist(lengths, edges, weights=[tally.lengths[turns] for turns in lengths], color=shade)
    median = spread(tally.lengths)["median"]
    axes.axvline(median, color=_INK, linestyle="--", linewidth=1)
    axes.set_title(f"Game length (median {median} turns)", loc="left")
    axes.set(xlabel="turns", ylabel="games")


def _bars(axes: "Axes", section: Section, shares: dict[str, Share], shade: str) -> None:
    rows = list(shares.values())
    below = [max(0, row.rate - row.interval[0]) for row in rows]
    above = [max(0, row.interval[1] - row.rate) for row in rows]
    rates = [row.rate for row in rows]
    bars = axes.barh(list(shares), rates, 0.65, xerr=[below, above], color=shade, capsize=3)
    axes.bar_label(bars, [f"{rate:.1%}" for rate in rates], padding=4, fontsize="small")
    if section.mark is not None:
        axes.axvline(section.mark, color=_INK, linestyle="--", linewidth=1)
    reach = max(row.interval[1] for row in rows) * 1.15
    axes.set(xlim=(0, reach), ylim=(max(len(rows), 3) - 0.5, -0.5))
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(1, reach)])
    axes.xaxis.set_major_formatter(lambda share, _: f"{share * 100:.3g}%")
    axes.set_title(section.title, loc="left")

"""Jali's speed relative to the fastest peer, as a pair of bars for each family."""

import io
import statistics
from pathlib import Path

import matplotlib as mpl
from jali_lab import files
from matplotlib.figure import Figure

from bench.tables.peers import ALL_PEERS, AVX2, DEFAULT, PEERS, Race

_SERIES = (
    (PEERS, AVX2, "AVX2 on both sides", "#1b5e8c", -0.2),
    (ALL_PEERS, DEFAULT, "Jali's default against any peer", "#a9cfe8", 0.2),
)


def draw(race: Race, path: Path) -> None:
    families = list(dict.fromkeys(race.families[name] for name in race.sets(PEERS)))
    with mpl.rc_context({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "jali"}):
        figure = Figure(figsize=(7.5, 1.1 + 0.4 * len(families)), layout="constrained")
        axes = figure.subplots()
        for theirs, ours, label, colour, offset in _SERIES:
            ratios = (race.ratios(theirs, ours, [family]) for family in families)
            means = [statistics.geometric_mean(each) if each else 0 for each in ratios]
            bars = axes.barh([line + offset for line in range(len(families))], means, 0.4, color=colour, label=label)
            axes.bar_label(bars, fmt="%.2f", padding=2, fontsize=8)
        axes.axvline(1, color="#c0392b", linewidth=1, label="The fastest peer")
        axes.set_yticks(range(len(families)), families)
        axes.invert_yaxis()
        axes.tick_params(axis="y", length=0)
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_xlabel("The fastest peer's time over Jali's: the geometric mean of all sets and operations")
        figure.legend(loc="outside upper center", ncols=3, frameon=False)
        # Without a date, the same figures give the same file.
        figure.savefig(drawn := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    files.write_text(path, drawn.getvalue())

"""Results as JSON fields, as CSV, as paths files and as a plot."""

import csv
import io
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from autosolver.errors import InputError, import_extra
from autosolver.lab.results import Result, compare
from autosolver.lab.sweeps.journal import JsonFields
from autosolver.storage import write_atomically
from autosolver.strategy.trees.paths import write_paths

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from autosolver.lab.trees import Tree

PLOT_FORMATS = ("png", "svg", "pdf")
MOST_PLOTTED = 10


def bench_fields(result: Result, rivals: Sequence[Result] = ()) -> JsonFields:
    """A result's JSON line. `versus` compares it with each rival."""
    names = "strategy opener label games total mean worst failed distribution"
    versus = [
        {"strategy": rival.strategy, "opener": rival.opener, "label": rival.label}
        | compare(result, rival)._asdict()
        for rival in rivals
    ]
    return {name: getattr(result, name) for name in names.split()} | {
        "hardest": dict(result.hardest),
        "versus": versus,
        "seconds": result.seconds,
        **result.settings,
    }


def write_csv(path: Path, lines: Sequence[JsonFields]) -> None:
    """Writes a row for each JSON line, with a column for each number of guesses."""
    spread = sorted({count for line in lines for count in line.get("distribution", ())})
    rows = [
        {name: _cell(value) for name, value in line.items() if not isinstance(value, list | dict)}
        | {f"in_{count}": line["distribution"].get(count, 0) for count in spread}
        for line in lines
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write_atomically(path, text.getvalue())


def _cell(value: object) -> object:
    """A word such as -1+2=1 must not become a spreadsheet's formula."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


def write_all_paths(path: Path, results: Sequence[Result]) -> list[Path]:
    """Writes a paths file for each result: the first at `path`, the others numbered beside it."""
    written = []
    for number, result in enumerate(results, 1):
        name = "-".join(re.findall(r"\w+", result.label))[-60:]
        written.append(path if number == 1 else path.with_stem(f"{path.stem}-{number}-{name}"))
        write_paths(written[-1], result.paths)
    return written


def plot_format(path: Path) -> str:
    """The format that a file's name asks for. Raises whatever would stop the plot."""
    if (kind := path.suffix.lower().lstrip(".")) not in PLOT_FORMATS:
        raise InputError(f"a plot's name must end in .{', .'.join(PLOT_FORMATS)}: {path}")
    import_extra("matplotlib", "lab")
    return kind


def write_plot(path: Path, results: Sequence[Result]) -> None:
    image = io.BytesIO()
    plot(*results).savefig(image, format=plot_format(path), dpi=150)
    write_atomically(path, image.getvalue())


def plot(*results: "Result | Tree") -> "Figure":
    """A Matplotlib figure of how many guesses the games took, for the ten best results."""
    if not results:
        raise InputError("there is no result to plot")
    shown = sorted(map(Result.of_tree, results), key=lambda result: result.mean)[:MOST_PLOTTED]
    figure: Figure = import_extra("matplotlib.figure", "lab").Figure((8, 4.5), layout="constrained")
    axes, width = figure.subplots(), 0.8 / len(shown)
    for number, result in enumerate(shown):
        places = [count - 0.4 + (number + 0.5) * width for count in result.distribution]
        shares = [100 * games / result.games for games in result.distribution.values()]
        lost = f", {result.failed:,} lost" * bool(result.failed)
        label = f"{result.label}: {result.mean:.3f}{lost}".replace("$", r"\$")
        bars = axes.bar(places, shares, width, label=label)
        rows = result.settings["rows"] or math.inf
        for bar, (count, games) in zip(bars, result.distribution.items(), strict=True):
            if count > rows:
                bar.set(hatch="xx", edgecolor="darkred")
                top = bar.get_center()[0], bar.get_height()
                axes.annotate(f" {games:,} lost", top, rotation=90, ha="center", va="bottom")
    counts = [count for result in shown for count in result.distribution]
    axes.set_xticks(range(min(counts), max(counts) + 1))
    axes.set(xlabel="Guesses", ylabel="Share of games (%)", title=f"{shown[0].games:,} games")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(title="Strategy (opener): mean", frameon=False, fontsize="small")
    return figure

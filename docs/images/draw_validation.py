"""Redraws the plots and rewrites the tables of docs/validation.md. Run it with ./dev validation.

It reads the rows of measure_pedestrians on standard input.
"""

import csv
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import mean

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Points = list[tuple[float, float]]
Results = dict[str, dict[str, Points]]
Table = list[list[str]]

DOCS = Path(__file__).resolve().parent.parent
GATE_FLOW = 1.15
OPENING_BAND = (2.05, 2.5)
JUELICH_CORRIDOR = {0.5: 1.34, 1.14: 1.20, 1.68: 0.96}
TARGET_COLOUR = "#d9d9d9"


def read_results() -> Results:
    results: Results = defaultdict(lambda: defaultdict(list))
    for experiment, series, x, y in csv.reader(sys.stdin):
        results[experiment][series].append((float(x), float(y)))
    return results


def weidmann(density: float) -> float:
    return 1.34 * max(1 - math.exp(-1.913 * (1 / density - 1 / 5.4)), 0)


def corridor_band(density: float) -> tuple[float, float]:
    """From Weidmann's curve to the Jülich runs, whose lead over it is gone at 3 a square metre."""
    leads = [(at, speed - weidmann(at)) for at, speed in JUELICH_CORRIDOR.items()] + [(3.0, 0.0)]
    lead = 0.0
    for (low, at_low), (high, at_high) in pairwise(leads):
        if low <= density <= high:
            lead = at_low + (at_high - at_low) * (density - low) / (high - low)
    return weidmann(density) - 0.1, weidmann(density) + lead + 0.1


# ---- Plots ---------------------------------------------------------------------------------------


@contextmanager
def plot(name: str, x_label: str, y_label: str, height: float = 2.8) -> Iterator[Axes]:
    figure = Figure(figsize=(5.6, height), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    yield axes
    if axes.get_legend_handles_labels()[0]:
        figure.legend(frameon=False, loc="outside right upper")
    figure.savefig(DOCS / "images" / "validation" / f"{name}.svg", metadata={"Date": None})


def draw(axes: Axes, points: Points, style: str = "-", **looks: object) -> None:
    axes.plot([x for x, _ in points], [y for _, y in points], style, scalex=True, **looks)  # type: ignore[arg-type]


def draw_each(axes: Axes, series: dict[str, Points], style: str = "-", unit: str = "") -> None:
    for name, points in series.items():
        draw(axes, points[:: 1 + len(points) // 100] + points[-1:], style, label=name + unit)


def draw_weidmann(axes: Axes, most: int) -> None:
    curve = [(k / 10, weidmann(k / 10)) for k in range(3, 10 * most + 1)]
    draw(axes, curve, "k--", label="Weidmann")


def plot_tracks(results: Results, scene: str) -> None:
    text = (DOCS.parent / "scenes" / f"{scene}.yaml").read_text()
    outline = text[text.index("walkable") : text.index("exits")]
    corners = [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+)\s+([-\d.]+)", outline)]
    with plot(scene, "x (m)", "y (m)", height=3.4) as axes:
        axes.set_aspect("equal")
        draw(axes, corners, "k-")
        for name, track in results[scene].items():
            draw(axes, track, color="C0" if name.startswith("first") else "C1", linewidth=0.6)


def plot_experiments(results: Results) -> None:
    with plot("corridors", "People a square metre", "Speed (m/s)") as axes:
        densities = [k / 50 for k in range(25, 201)]
        lows, highs = zip(*map(corridor_band, densities), strict=True)
        axes.fill_between(densities, lows, highs, color=TARGET_COLOUR, label="target")
        draw_weidmann(axes, 4)
        draw_each(axes, results["corridors"], ".-", " m")
        draw(axes, list(JUELICH_CORRIDOR.items()), "kx", label="Jülich")
    with plot("gate", "Time since the first passed (s)", "People through") as axes:
        ends = [74 / (GATE_FLOW * factor) for factor in (0.85, 1.15)]
        axes.fill([0, *ends], [1, 75, 75], color=TARGET_COLOUR, label="target")
        for run in results["gate"].values():
            draw(axes, [(t - run[0][0], n) for t, n in run[::2]], color="C0", linewidth=0.5)
        draw(axes, [(0, 1), (74 / GATE_FLOW, 75)], "k--", label="measured mean")
    with plot("openings", "Width (m)", "People a second") as axes:
        low, high = OPENING_BAND
        axes.fill_between([1, 5], [low, 5 * low], [high, 5 * high], color=TARGET_COLOUR)
        draw_each(axes, results["openings"], ".-", " m")
    with plot("lanes", "x (m)", "y (m)", height=1.5) as axes:
        axes.set(aspect="equal", xlim=(0, 20), ylim=(0, 4))
        draw(axes, results["lanes"]["eastbound"], ">", label="eastbound")
        draw(axes, results["lanes"]["westbound"], "<", label="westbound")


def plot_rimea(results: Results) -> None:
    with plot("rimea1", "Time (s)", "Distance (m)", height=2.2) as axes:
        axes.fill([0, 26, 34], [0, 40, 40], color=TARGET_COLOUR, label="target")
        draw_each(axes, results["rimea1"])
    with plot("rimea4", "People a square metre", "Speed (m/s), flow (/(m s))") as axes:
        points = [run[0] for run in results["rimea4"].values()]
        draw_weidmann(axes, 6)
        draw_each(axes, {"speed": points, "flow": [(x, x * y) for x, y in points]}, ".-")
    plot_tracks(results, "rimea6")
    plot_tracks(results, "rimea10")
    for scene in ("rimea9", "rimea11", "rimea15"):
        with plot(scene, "Time (s)", "People out") as axes:
            draw_each(axes, results[scene])
    with plot("rimea12", "Time (s)", "People a square metre") as axes:
        draw_each(axes, results["rimea12"])


# ---- Tables --------------------------------------------------------------------------------------


def judged(value: float, low: float, high: float) -> str:
    """A figure that misses its target is bold."""
    return f"{value:.2f}" if low <= value <= high else f"**{value:.2f}**"


def corridor_table(results: Results) -> Table:
    runs = results["corridors"]
    table = [["People/m²", "Target (m/s)", *(f"{name.capitalize()} m" for name in runs)]]
    for row in zip(*runs.values(), strict=True):
        low, high = corridor_band(row[0][0])
        speeds = [judged(speed, low, high) for _, speed in row]
        table.append([f"{row[0][0]:g}", f"{low:.2f} to {high:.2f}", *speeds])
    return table


def gate_table(results: Results) -> Table:
    flows = [flow for _, flow in results["gate_flow"]["flow"]]
    low, high = 0.85 * GATE_FLOW, 1.15 * GATE_FLOW
    figures = [judged(flow, low, high) for flow in (mean(flows), min(flows), max(flows))]
    return [
        ["Measured (people/s)", "Target", f"Mean of {len(flows)} seeds", "Least", "Greatest"],
        [f"{GATE_FLOW}", f"{low:.2f} to {high:.2f}", *figures],
    ]


def opening_table(results: Results) -> Table:
    runs = results["openings"]
    table = [["Width (m)", *(f"{width:g}" for width, _ in next(iter(runs.values())))]]
    for name, run in runs.items():
        for label, flows in (("", run), (", middle", results["openings_middle"][name])):
            figures = [
                judged(flow / width, *(OPENING_BAND if width >= 1 else (0, math.inf)))
                for width, flow in flows
            ]
            table.append([f"{name.capitalize()} m{label}", *figures])
    return table


def plain_table(corner: str, series: dict[str, Points], names: dict[str, str]) -> Table:
    head = [corner, *(f"{x:g}" for x, _ in next(iter(series.values())))]
    return [head, *([name, *(f"{y:.2f}" for _, y in series[key])] for key, name in names.items())]


def rimea_table(results: Results) -> Table:
    times = {name: run[0][1] for name, run in results["times"].items()}
    speeds = [run[0][1] for run in results["rimea4"].values()]
    ratio = times["two doors"] / times["four doors"]
    main, second = (len(run) for run in results["rimea10_exits"].values())
    near, far, alone = results["rimea11"].values()
    both = max(near[-1][0], far[-1][0])
    passage, exit_door = (max(y for _, y in run) for run in results["rimea12"].values())
    short, corner, long = (run[-1][0] for run in results["rimea15"].values())
    rows = [
        ("1, speed", "26 to 34 s", f"{times['rimea1']:.1f} s", 26 <= times["rimea1"] <= 34),
        (
            "4, speed and density",
            "Speed falls from 0.5 to 6 people/m²",
            ", ".join(f"{speed:.2f}" for speed in speeds) + " m/s",
            speeds == sorted(speeds, reverse=True),
        ),
        (
            "6, corner",
            "All 20 get round, within the walls",
            f"All out in {times['rimea6']:.1f} s",
            all(x > 10 or y < 2 for track in results["rimea6"].values() for x, y in track),
        ),
        (
            "9, large room",
            "Half the doors take 1.6 to 2.4 times as long",
            f"{times['four doors']:.0f} s and {times['two doors']:.0f} s: {ratio:.2f} times",
            1.6 <= ratio <= 2.4,
        ),
        ("10, assigned exits", "15 and 8", f"{main} and {second}", (main, second) == (15, 8)),
        (
            "11, choice of exit",
            "Most take the near door, and some the far one",
            f"{len(near)} and {len(far)}, in {both:.0f} s against {alone[-1][0]:.0f} s by one door",
            len(near) > len(far) > 0 and both < alone[-1][0],
        ),
        (
            "12, bottleneck",
            "A jam at the passage, and none at the exit",
            f"At most {passage:.1f} and {exit_door:.1f} people/m² before them",
            passage > 3 and exit_door < 1.5,
        ),
        (
            "15, crowd at a corner",
            "The corner's time is between the straight ones",
            f"{short:.1f} s, {corner:.1f} s and {long:.1f} s",
            short < corner < long,
        ),
    ]
    head = ["Test", "Target", "Throng", "Passes"]
    return [head, *([*texts, "yes" if passes else "**no**"] for *texts, passes in rows)]


def markdown(table: Table) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in table]
    lines.insert(1, "|" + "---|" * len(table[0]))
    return "\n".join(lines)


def rewrite_tables(results: Results) -> None:
    lanes = {"order at first": "Order at first", "order": "Order at 60 s", "speed": "Speed (m/s)"}
    steps = {
        "gate": "Gate (people/s)",
        "1 m": "Opening of 1 m (people/(m s))",
        "3 m": "Opening of 3 m (people/(m s))",
        "corridor": "Corridor at 2 people/m² (m/s)",
    }
    tables = {
        "corridors": corridor_table(results),
        "gate": gate_table(results),
        "openings": opening_table(results),
        "counterflow": plain_table("People/m²", results["counterflow"], lanes),
        "steps": plain_table("`dt` (s)", results["steps"], steps),
        "rimea": rimea_table(results),
    }
    page = DOCS / "validation.md"
    text = page.read_text()
    for name, table in tables.items():
        before, opening, rest = text.partition(f"<!-- {name} -->")
        _, closing, after = rest.partition("<!-- end -->")
        if not closing:
            sys.exit(f"{page} has no place for the table {name}")
        text = f"{before}{opening}\n\n{markdown(table)}\n\n{closing}{after}"
    page.write_text(text)


def main() -> None:
    # Text stays text and ids stay put, so the files are small and change only with the figures.
    mpl.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "throng", "font.size": 9})
    mpl.rcParams.update({"lines.markersize": 4, "lines.linewidth": 1.2})
    results = read_results()
    rewrite_tables(results)
    plot_experiments(results)
    plot_rimea(results)


if __name__ == "__main__":
    main()

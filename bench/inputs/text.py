"""Scenes and their files, as streams of text, so that making one takes no memory."""

import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

Text = str | Iterable["Text"]

ONE_AGENT = "groups: [{name: a, agents: [position: [0.5, 0.5]]}]\n"


def pieces(text: Text) -> Iterator[str]:
    if isinstance(text, str):
        yield text
    else:
        for part in text:
            yield from pieces(part)


@dataclass
class Input:
    scene: Text
    files: dict[str, Text] = field(default_factory=dict)
    words: tuple[str, ...] = ()  # added to the command line

    def write(self, folder: Path) -> None:
        for name, text in {"scene.yaml": self.scene, **self.files}.items():
            with (folder / name).open("w") as file:
                file.writelines(pieces(text))


def repeated(piece: str, times: int) -> Iterator[str]:
    batch = max(1, 100_000 // len(piece))
    for done in range(0, times, batch):
        yield piece * min(batch, times - done)


def numbered(pattern: str, count: int) -> Iterator[str]:
    """Each # stands for the number."""
    return (pattern.replace("#", str(number)) for number in range(count))


def side_for(count: int) -> int:
    return math.isqrt(count - 1) + 1


def grid(count: int, pitch: int) -> Iterator[tuple[int, int]]:
    side = side_for(count)
    return ((pitch * (k % side) + 1, pitch * (k // side) + 1) for k in range(count))


def world(side: float, edges: str = "open") -> str:
    return f"world: {{min: [0, 0], max: [{side}, {side}], edges: {edges}}}\n"


def rectangle(x: float, y: float, width: float, height: float) -> str:
    right, top = x + width, y + height
    return f"({x} {y}, {right} {y}, {right} {top}, {x} {top}, {x} {y})"


def hall(pillars: int) -> Text:
    """A square room, 3 m to a pillar, whose pillars are a little out of line."""
    side = 3 * side_for(pillars) + 1
    dice = random.Random(1)
    holes = (
        ", " + rectangle(x + dice.randrange(64) / 64, y + dice.randrange(64) / 64, 1, 1)
        for x, y in grid(pillars, 3)
    )
    return ["POLYGON (", rectangle(0, 0, side, side), holes, ")"]


def round_room(vertices: int, radius: float) -> Text:
    angles = (2 * math.pi * k / vertices for k in range(1, vertices))
    points = (f", {radius * math.cos(a):.9f} {radius * math.sin(a):.9f}" for a in angles)
    return [f"POLYGON (({radius} 0", points, "))"]


def map_header(side: int) -> str:
    return f"type octile\nheight {side}\nwidth {side}\nmap\n"


def town(side: int) -> Text:
    """A grid map with a house on each plot of 16 by 16 cells."""
    row = ("...." + "@" * 12) * (side // 16) + "." * (side % 16) + "\n"
    return [map_header(side), (row if y % 16 >= 4 else "." * side + "\n" for y in range(side))]


def rows(count: int) -> Text:
    return ["x,y\n", repeated("1.25,2.5\n", count)]


def exits_along_wall(count: int, length: int) -> Text:
    box = "  e{0}: {{box: {{min: [-1, {1}], max: [0.5, {2}]}}}}\n"
    width = length / count
    return ["exits:\n", (box.format(k, k * width, (k + 1) * width) for k in range(count))]


def walkers_to_all(exits: int) -> Text:
    start = "groups:\n- {name: a, count: 100, radius: 0.2, behaviours: [navigate: {to: ["
    return [start, numbered("e#, ", exits), "]}]}\n"]

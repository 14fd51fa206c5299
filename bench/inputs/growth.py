"""Each kind of input that can grow, made at a given size."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from .text import (
    Input,
    exits_along_wall,
    grid,
    hall,
    numbered,
    repeated,
    round_room,
    side_for,
    town,
    walkers_to_all,
    world,
)

WALKERS = "groups:\n- {name: a, count: 1000, radius: 0.2}\n"
TO_CORNER = WALKERS.replace("0.2}", "0.2, behaviours: [navigate: {target: [0.5, 0.5]}]}")


def crowd(count: int, density: float, keys: str = "", words: tuple[str, ...] = ()) -> Input:
    group = f"groups: [{{name: a, count: {count}, radius: 0.2, {keys}}}]\n"
    return Input([world(math.sqrt(count / density)), group], words=words)


def listed(count: int) -> Input:
    agents = (f"  - {{position: [{x}, {y}], velocity: [1, 0]}}\n" for x, y in grid(count, 1))
    return Input(["groups:\n- name: a\n  agents:\n", agents])


def table(count: int, groups: int = 1) -> Input:
    lines = (f"{k},g{k % groups},{x}.25,{y}.75,1,0\n" for k, (x, y) in enumerate(grid(count, 1)))
    scene = ["groups:\n", numbered("- {name: g#, agents: a.csv}\n", groups)]
    return Input(scene, {"a.csv": ["id,group,x,y,vx,vy\n", lines]})


def groups(count: int) -> Input:
    group = (
        "- {{name: g{0}, count: 100, solid: true, behaviours: [cohesion, separation],"
        " spawn: {{sphere: {{centre: [{1}, {2}], radius: 9}}}}}}\n"
    )
    return Input(["groups:\n", (group.format(k, *at) for k, at in enumerate(grid(count, 20)))])


def obstacles(count: int, shape: Callable[[int, int], str]) -> Input:
    shapes = (f"- {shape(x, y)}\n" for x, y in grid(count, 3))
    return Input([world(3 * side_for(count)), WALKERS, "obstacles:\n", shapes])


def disc(x: int, y: int) -> str:
    return f"sphere: {{centre: [{x}, {y}], radius: 0.5}}"


def triangle(x: int, y: int) -> str:
    return f"polygon: POLYGON (({x} {y}, {x + 1} {y}, {x} {y + 1}))"


def hall_with(vertices: int, group: str) -> Input:
    return Input(["walkable: a.wkt\n", group], {"a.wkt": hall(vertices // 4)})


def round_with(vertices: int, group: str) -> Input:
    return Input(["walkable: a.wkt\n", group], {"a.wkt": round_room(vertices, vertices / 20)})


def exits(count: int) -> Input:
    scene = ["walkable: a.wkt\n", exits_along_wall(count, 60), walkers_to_all(count)]
    return Input(scene, {"a.wkt": hall(400)})


def town_with(cells: int, group: str) -> Input:
    return Input(["walkable: a.map\n", group], {"a.map": town(math.isqrt(cells))})


def path(points: int) -> Input:
    start = "groups:\n- name: a\n  count: 1000\n  behaviours:\n  - follow_path:\n      path:\n"
    return Input([world(100), start, numbered("      - [#, 1]\n", points)])


def aliases(count: int) -> Input:
    start = "groups:\n- name: a\n  agents:\n  - &one {position: [1, 1], velocity: [1, 0]}\n"
    return Input([start, repeated("  - *one\n", count)])


@dataclass
class Kind:
    name: str
    usual: int
    make: Callable[[int], Input]
    is_resumed: bool = False  # what is measured is opening a checkpoint of it


KINDS = [
    Kind("Spawned agents", 500_000, lambda n: crowd(n, 1)),
    Kind("Solid agents, 1 to a m²", 200_000, lambda n: crowd(n, 1, "solid: true")),
    Kind("Solid agents, 6 to a m²", 200_000, lambda n: crowd(n, 6, "solid: true")),
    Kind("Listed agents", 50_000, listed),
    Kind("Rows of a table", 200_000, table),
    Kind("Groups that share a table, 100 rows each", 1000, lambda n: table(100 * n, n)),
    Kind("Groups of 100 solid agents", 1000, groups),
    Kind("Round obstacles", 50_000, lambda n: obstacles(n, disc)),
    Kind("Obstacles in WKT", 20_000, lambda n: obstacles(n, triangle)),
    Kind("Vertices of one ring", 100_000, lambda n: round_with(n, WALKERS)),
    Kind("Vertices of pillars", 100_000, lambda n: hall_with(n, WALKERS)),
    Kind("Cells of a map", 2_000_000, lambda n: town_with(n, WALKERS)),
    Kind("Points of a path", 100_000, path),
    Kind("Aliases", 100_000, aliases),
    Kind("Agents in a checkpoint", 200_000, lambda n: crowd(n, 1), is_resumed=True),
    Kind("Exits, each with a route", 30, exits),
    Kind("Vertices of one ring, with a route", 10_000, lambda n: round_with(n, TO_CORNER)),
    Kind("Vertices of pillars, with a route", 10_000, lambda n: hall_with(n, TO_CORNER)),
    Kind("Cells of a map, with a route", 250_000, lambda n: town_with(n, TO_CORNER)),
]

SOURCE = "  s#: {group: a, rate: 1, box: {min: [#, 0], max: [#.5, 1]}}\n"
AMONG = "- {name: g#, count: 1, behaviours: [cohesion: {among: *some}]}\n"

# At a limit, or with several sizes that multiply.
LARGEST: dict[str, Callable[[], Input]] = {
    "10,000,000 agents": lambda: crowd(10_000_000, 1),
    "1,000,000 obstacles": lambda: obstacles(1_000_000, disc),
    "A plan of 3,960,000 vertices": lambda: hall_with(3_960_000, WALKERS),
    "A map of 8,192 by 8,192": lambda: town_with(8192**2, WALKERS),
    "10,000 sources": lambda: Input(["groups: [name: a]\nsources:\n", numbered(SOURCE, 10_000)]),
    "10,000 groups, each `among` 700": lambda: Input(
        [
            world(100),
            "groups:\n- {name: a, count: 1, behaviours: [cohesion: {among: &some [",
            numbered("g#, ", 700),
            "]}]}\n",
            numbered(AMONG, 9999),
        ]
    ),
    "10,000 groups that navigate among 10,000 vertices": lambda: Input(
        [
            "walkable: a.wkt\ngroups:\n",
            numbered(
                "- {name: g#, count: 1, radius: {min: 0.1, max: 0.2}, solid: true,"
                " behaviours: [navigate: {target: [0.5, 0.5]}]}\n",
                10_000,
            ),
        ],
        {"a.wkt": hall(2500)},
    ),
    "1,000,000 solid bodies of radius 10⁻⁹ in a world 10⁹ wide": lambda: Input(
        [world(1e9), "groups: [{name: a, count: 1e6, solid: true, radius: 1e-9}]"]
    ),
    "100,000 solid bodies, and 1,000,000 that are 1,000 times smaller": lambda: Input(
        [
            world(250),
            "groups: [{name: a, count: 1e5, solid: true},"
            " {name: b, count: 1e6, solid: true, radius: 0.0003}]",
        ]
    ),
    "100,000 agents with a range of 10⁹ in a wrapping world 1 wide": lambda: Input(
        [world(1, "wrap"), "groups: [{name: a, count: 1e5, behaviours: [cohesion: {range: 1e9}]}]"]
    ),
    "100,000 agents in a sliver of 1 cm by 1 km": lambda: Input(
        "groups: [{name: a, count: 1e5, spawn: {area: [[0, 0], [700, 700], [700, 700.01]]}}]"
    ),
}

"""Inputs that must be refused: just past each limit, far past it, and sizes that multiply."""

from collections.abc import Callable
from dataclasses import dataclass

from .growth import TO_CORNER, crowd
from .text import (
    ONE_AGENT,
    Input,
    Text,
    exits_along_wall,
    hall,
    map_header,
    numbered,
    rectangle,
    repeated,
    round_room,
    rows,
    walkers_to_all,
    world,
)

MEBIBYTE = 1 << 20
READS_TABLE = "groups: [{name: a, agents: a.csv}]\n"
BEHAVIOURS = "groups:\n- name: a\n  agents: []\n  behaviours: "
DOOR = "  d#: {from: [0, #], to: [1, #]"


def with_file(key: str, name: str, text: Text) -> Input:
    return Input([f"{key}: {name}\n", ONE_AGENT], {name: text})


def many(key: str, pattern: str, count: int) -> Input:
    return Input([ONE_AGENT, f"{key}:\n", numbered(pattern, count)])


def groups(keys: str, count: int, start: Text = "", files: dict[str, Text] | None = None) -> Input:
    scene = [world(100), start, "groups:\n", numbered(f"- {{name: g#, {keys}}}\n", count)]
    return Input(scene, files or {})


def with_words(*words: object) -> Input:
    return crowd(10, 1, words=tuple(map(str, words)))


def among(names: int) -> Input:
    first = ["- {name: a, count: 1, behaviours: [cohesion: {among: &all [", repeated("a,", names)]
    others = numbered("- {name: g#, count: 1, behaviours: [cohesion: {among: *all}]}\n", 9999)
    return Input([world(100), "groups:\n", first, "]}]}\n", others])


def block_nesting(depth: int) -> Input:
    return Input(["groups:\n", repeated("- ", depth), "a\n"])


def doors(layouts: int) -> Input:
    return many("doors", DOOR + ", schedule: [{at: #, open: false}]}\n", layouts)


def schedule(entries: int) -> Input:
    start = "doors:\n  d:\n    from: [0, 0]\n    to: [1, 0]\n    schedule:\n"
    return Input([ONE_AGENT, start, numbered("    - {at: #, open: true}\n", entries)])


def chequers(side: int) -> Input:
    pair = ".@" * (side // 2) + "\n" + "@." * (side // 2) + "\n"
    return with_file("walkable", "a.map", [map_header(side), repeated(pair, side // 2)])


def streets(each_way: int) -> Input:
    length = 2 * each_way
    strips = (
        f"({rectangle(2 * k, -1, 1, length + 1)}), ({rectangle(-1, 2 * k, length + 1, 1)}), "
        for k in range(each_way)
    )
    return with_file("walkable", "a.wkt", ["MULTIPOLYGON (", strips, f"({rectangle(0, 0, 1, 1)}))"])


def exits(count: int) -> Input:
    scene = ["walkable: a.wkt\n", exits_along_wall(count, 150), walkers_to_all(count)]
    return Input(scene, {"a.wkt": hall(2500)})


def own_goals(count: int) -> Input:
    keys = "count: 1, behaviours: [navigate: {target: [0.5, 1.#1]}]"
    return groups(keys, count, "walkable: a.wkt\n", {"a.wkt": hall(2500)})


def own_targets(count: int) -> Input:
    scene = "obstacles: [sphere: {centre: [-5, -5], radius: 1}]\n" + READS_TABLE
    table = ["x,y,target_x,target_y\n", numbered("0,0,#,1\n", count)]
    return Input(scene.replace("csv}", "csv, behaviours: [navigate]}"), {"a.csv": table})


def tables(count: int, each: int) -> Input:
    return groups("agents: t#.csv", count, files={f"t{k}.csv": rows(each) for k in range(count)})


def large_tables(count: int) -> Input:
    row = "1,2," + "a" * 995 + "\n"
    scene = ["groups:\n", (f"- {{name: g{k}, agents: {'./' * k}a.csv}}\n" for k in range(count))]
    return Input(scene, {"a.csv": ["x,y,note\n", repeated(row, 700_000)]})


def overlapping_crowds(count: int) -> Input:
    spawn = "spawn: {box: {min: [0, 0], max: [600.#1, 600]}}"
    return groups(f"count: {2_000_000 // count}, solid: true, {spawn}", count)


def sliver(count: int) -> Input:
    corners = "[[0, 0], [1e5, 1e5], [1e5, 100000.02]]"
    return Input(f"groups: [{{name: a, count: {count}, spawn: {{area: {corners}}}}}]")


@dataclass
class Excess:
    name: str
    sizes: tuple[int, ...]  # just past the limit, and far past it
    make: Callable[[int], Input]
    message: str  # part of it


EXCESSES = [
    Excess("Agents", (10**8 + 1, 10**18), lambda n: crowd(n, 1e9), "100000000"),
    Excess(
        "Agents by `--agents`",
        (10**8 + 1, 2**32 - 1),
        lambda n: with_words("--agents", n),
        "100000000",
    ),
    Excess("Groups of 10,001 agents", (10**4,), lambda n: groups("count: 10001", n), "100000000"),
    Excess(
        "Groups that read one table of 1,000,000",
        (101, 10**4),
        lambda n: groups("agents: a.csv", n, files={"a.csv": rows(10**6)}),
        "100000000",
    ),
    Excess("Agents, for the memory", (2 * 10**7, 10**8), lambda n: crowd(n, 1), "is available"),
    Excess("Rows of a table, for the memory", (2 * 10**7,), lambda n: tables(1, n), "is available"),
    Excess("Rows of a table", (2 * 10**7 + 1, 10**8), lambda n: tables(1, n), "20000000"),
    Excess("Tables of 700 MB", (2,), large_tables, "1280 MiB"),
    Excess(
        "Columns of a table",
        (1025, 10**8),
        lambda n: Input(READS_TABLE, {"a.csv": ["x,y\n", repeated("1,", n)]}),
        "1024",
    ),
    Excess(
        "Bytes in a cell",
        (5 * 10**8,),
        lambda n: Input(READS_TABLE, {"a.csv": ["x,y\n1,", repeated("9", n)]}),
        "1e9",
    ),
    Excess("Groups", (10_001, 10**6), lambda n: groups("count: 1", n), "10000"),
    Excess(
        "Behaviours in a group",
        (65, 5 * 10**6),
        lambda n: Input([BEHAVIOURS, "[", repeated("cohesion,", n), "]"]),
        "64",
    ),
    Excess(
        "Behaviours in each of 10,000 groups",
        (11, 64),
        lambda n: groups(f"count: 1, behaviours: [{'cohesion,' * n}]", 10**4),
        "100000",
    ),
    Excess("Names in the `among` of 10,000 groups", (800, 10**6), among, "8000000"),
    Excess(
        "Obstacles",
        (10**6 + 1, 7 * 10**6),
        lambda n: Input([ONE_AGENT, "obstacles: [", repeated("a,", n), "]"]),
        "1000000",
    ),
    Excess("Exits", (10_001, 10**6), lambda n: many("exits", "  e#: {}\n", n), "10000"),
    Excess("Sources", (10_001, 10**6), lambda n: many("sources", "  s#: {group: a}\n", n), "10000"),
    Excess(
        "Sources of 1,000 agents a step",
        (66, 10**4),
        lambda n: many(
            "sources", "  s#: {group: a, rate: 50000, sphere: {centre: [0, 0], radius: 9}}\n", n
        ),
        "65536",
    ),
    Excess("Lines", (1001, 10**6), lambda n: many("lines", "  l#: {}\n", n), "1000"),
    Excess("Doors", (10_001, 300_000), lambda n: many("doors", DOOR + "}\n", n), "10000"),
    Excess("Sets of closed doors", (1024, 10**4), doors, "1024"),
    Excess("Entries in a schedule", (100_001, 10**6), schedule, "100000"),
    Excess(
        "Vertices in one WKT",
        (4 * 10**6 + 2, 3 * 10**7),
        lambda n: with_file("walkable", "a.wkt", ["POLYGON((", repeated("0 0,", n), "1 1))"]),
        "4000000",
    ),
    Excess(
        "Obstacles of 5 vertices",
        (800_001,),
        lambda n: Input(
            [
                ONE_AGENT,
                "obstacles:\n",
                repeated("- polygon: POLYGON((2 2,3 2,4 3,3 4,2 3,2 2))\n", n),
            ]
        ),
        "4000000",
    ),
    Excess(
        "Groups that name one WKT of 100,000 vertices",
        (41, 10**4),
        lambda n: groups(
            "count: 1, spawn: {area: a.wkt}", n, files={"a.wkt": round_room(10**5, 40)}
        ),
        "4000000",
    ),
    Excess(
        "Groups that name one map of 16 MB",
        (17, 10**4),
        lambda n: groups(
            "count: 1, spawn: {area: a.map}",
            n,
            files={"a.map": [map_header(4000), repeated("." * 4000 + "\n", 4000)]},
        ),
        "256 MiB",
    ),
    Excess("Streets each way, in one WKT", (251, 10**5), streets, "250000"),
    Excess("Side of a map of chequers", (1416, 8192), chequers, "4000000"),
    Excess(
        "Side of a map",
        (8193, 10**18),
        lambda n: with_file("walkable", "a.map", map_header(n)),
        "8192",
    ),
    Excess(
        "Corners in a list",
        (10_001, 2 * 10**6),
        lambda n: Input([ONE_AGENT, "walkable: [", repeated("[0, 0],", n), "]"]),
        "10000",
    ),
    Excess("Bytes in a scene", (128 * MEBIBYTE + 1,), lambda n: Input(repeated("#", n)), "128 MiB"),
    Excess(
        "Bytes in one value",
        (127 * MEBIBYTE,),
        lambda n: Input([ONE_AGENT, "dt: ", repeated("9", n)]),
        "1e9",
    ),
    Excess(
        "Points in a path",
        (2_666_667, 2 * 10**7),
        lambda n: Input([BEHAVIOURS, "[follow_path: {path: [", repeated("[0,0],", n), "]}]"]),
        "8000000",
    ),
    Excess(
        "Nesting in flow style",
        (201, 10**8),
        lambda n: Input(["groups: ", repeated("[", n)]),
        "200",
    ),
    Excess("Nesting in block style", (201, 5 * 10**7), block_nesting, "200"),
    Excess(
        "Nesting of `otherwise`",
        (100, 10**6),
        lambda n: Input([BEHAVIOURS, repeated("[otherwise: ", n)]),
        "200",
    ),
    Excess(
        "Nesting in WKT",
        (201, 5 * 10**6),
        lambda n: with_file("walkable", "a.wkt", repeated("GEOMETRYCOLLECTION(", n)),
        "200",
    ),
    Excess(
        "Values in a list that is 199 deep",
        (8 * 10**6,),
        lambda n: Input([repeated("[", 199), repeated("a,", n)]),
        "80000000",
    ),
    Excess(
        "Levels of aliases, ten to each",
        (7, 100),
        lambda n: Input(["- &a [x]\n", repeated(f"- &a [{'*a,' * 10}]\n", n)]),
        "8000000",
    ),
    Excess(
        "Aliases of a text of 1 MiB",
        (129, 10**6),
        lambda n: Input(["- &a ", repeated("a", MEBIBYTE), "\n", repeated("- *a\n", n)]),
        "128 MiB",
    ),
    Excess("Anchors", (10**6 + 1, 5 * 10**6), lambda n: Input(numbered("- &a# x\n", n)), "1000000"),
    Excess(
        "Keys joined by `<<`",
        (101, 10**6),
        lambda n: Input(["<<:\n", numbered("  k#: 1\n", n)]),
        "100",
    ),
    Excess(
        "Solid agents at 7.25 to a m²",
        (10**5, 10**7),
        lambda n: crowd(n, 7.25, "solid: true"),
        "do not fit",
    ),
    Excess(
        "Solid agents at 8 to a m²",
        (10**6, 10**8),
        lambda n: crowd(n, 8, "solid: true"),
        "do not fit",
    ),
    Excess(
        "Groups that share 2,000,000 solid agents and too little ground",
        (2, 10**4),
        overlapping_crowds,
        "do not fit",
    ),
    Excess("Agents in a sliver of 2 cm by 140 km", (10**6,), sliver, "1 part in 100"),
    Excess("Exits to reach among 10,000 vertices", (2000, 10**4), exits, "1024 MiB"),
    Excess("Groups with a goal each, among 10,000 vertices", (2000, 10**4), own_goals, "1024 MiB"),
    Excess("Agents with a goal each", (10**6 + 1, 3 * 10**6), own_targets, "1000000"),
    Excess(
        "Vertices of pillars, with a route",
        (500_004, 2 * 10**6),
        lambda n: Input(["walkable: a.wkt\n", TO_CORNER], {"a.wkt": hall(n // 4)}),
        "500000",
    ),
    Excess(
        "Vertices of a room 20 m across, with a route",
        (10**5, 4 * 10**5),
        lambda n: Input(["walkable: a.wkt\n", TO_CORNER], {"a.wkt": round_room(n, 10)}),
        "too intricate",
    ),
    Excess("`--threads`", (1025, 10**30), lambda n: with_words("--threads", n), "1024"),
]

"""Awkward names go through every output, which real parsers then read."""

import csv
import io
import json
import os
import re
import sqlite3
import unicodedata
import unittest
import unittest.mock
from contextlib import closing
from typing import Any
from xml.etree import ElementTree

from program import HAS_CAIRO, HAS_SQLITE, ON_CPU, ProgramTest, Result

# fmt: off
NAMES = [
    "plain", "caf\u00e9 \u4eba", "trailing ", "\u00a0round\u00a0",
    # Spreadsheets
    "=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\n=1", "\u00a0=1", "\uff1d1", "\tx",
    "'=1+1", "''=1+1", '"=1"', "a;=1", 'a;"=1', "a\t@1", "a\n+1", 'a,"b"', "a\r\nb",
    # SQL, XML, C and shells
    "x'); DROP TABLE geometry; --", "]]></Array><b a='&amp;'>", "<!--", "\uffff\x01",
    '*/\n#line 9 "x"\n#error', "%s%n%9999d", "$(touch made) `touch made`; touch made", "file:a?b",
    # PedPy's header, and terminals
    "\n# framerate: 1 in cm", "\x1b[2J", "\\u001b[2J", "\x1b]0;title\x07", "\x9b2J", "\x7f\x08",
    "\u202eexe.txt", "\u2066a\u2028b", "\nHash          forged",
]
# fmt: on
PATH = "<a&b> ]]>\"'%s $(touch made)\x1b[2J\x9b\u202e\nHash \udcff"
STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
FORMULA = re.compile(r"""[\s"]*[=+@-](?![\d.]*$)|[\s"]*[=+@]""")


def scene_with(names: list[str]) -> dict[str, Any]:
    """Each name is that of a group and of every kind of place. Nobody can reach an exit."""

    def box(row: int, x: float) -> dict[str, Any]:
        return {"box": {"min": [x, row], "max": [x + 0.9, row + 0.9]}}

    def across(row: int, x: float) -> dict[str, Any]:
        return {"from": [x, row], "to": [x, row + 0.5]}

    rows = list(enumerate(names))
    return {
        "dims": 2,
        "dt": 0.5,
        "stall_time": 1,
        "world": {"min": [0, 0], "max": [400, len(names)], "edges": "bounce"},
        "exits": {name: box(row, 9) for row, name in rows},
        "lines": {name: across(row, 3) for row, name in rows},
        "areas": {name: box(row, 4) for row, name in rows},
        "doors": {name: across(row, 5) for row, name in rows},
        "sources": {
            name: {"group": name, "rate": 1, "total": 1, **box(row, 6)} for row, name in rows
        },
        "groups": [
            {"name": name, "agents": [{"position": [1, row + 0.5]}], "exits": [name]}
            for row, name in rows
        ],
    }


def unspell(cell: str) -> str:
    """The rule of docs/file-formats.md, backwards."""
    guard = r"""(^|[;\t\n])'(?=[ \n\u00a0"']*[\t=+@\uff1d-])"""
    unguarded = re.sub(guard, r"\1", cell)
    return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), unguarded)


class TextStaysText(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.scene = PATH + ".json"
        (self.folder / self.scene).write_text(json.dumps(scene_with(NAMES)))

    def tearDown(self) -> None:
        self.assertFalse((self.folder / "made").exists())

    def printed(self, run: Result) -> str:
        text = (run.stdout + run.stderr).decode()
        self.assertNotRegex(text, STEERING)
        self.assertLessEqual(len(re.findall("^Hash", text, re.MULTILINE)), 1)
        return text

    def check_table(self, name: str) -> None:
        text = (self.folder / name).read_bytes().decode()
        self.assertNotRegex(text, STEERING)
        rows = list(csv.DictReader(io.StringIO(text, newline=""), strict=True))
        self.assertEqual([unspell(row["group"]) for row in rows[: len(NAMES)]], NAMES)
        self.assertTrue(all(float(row["max_speed"]) > 0 and None not in row for row in rows))
        for delimiter in ",;\t":
            for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter):
                for cell in row:
                    self.assertIsNone(FORMULA.match(unicodedata.normalize("NFKC", cell)), cell)

    def check_series(self, name: str) -> None:
        first = next(ElementTree.parse(self.folder / name).iter("DataSet"))
        markup = (self.folder / first.attrib["file"]).read_bytes().split(b"<AppendedData")[0]
        codes = next(ElementTree.fromstring(markup + b"</VTKFile>").iter("Array")).text or ""
        names = bytes(int(code) % 256 for code in codes.split()).decode().split("\0")
        self.assertEqual(names, [*NAMES, ""])

    def test_every_file_of_a_run(self) -> None:
        extensions = ["csv", "txt", "pvd"] + ["sqlite"] * HAS_SQLITE
        words = [f"--trajectory={PATH}.{extension}" for extension in extensions]
        words += [f"--heat-map={PATH}.png"] * HAS_CAIRO
        self.printed(self.throng("run", self.scene, *ON_CPU, "--steps=1", "--state-out=s", *words))
        self.check_table("s")
        self.check_table(PATH + ".csv")
        self.check_series(PATH + ".pvd")
        lines = (self.folder / (PATH + ".txt")).read_text().splitlines()
        self.assertEqual(lines[1:3], ["# framerate: 2 fps", "# id frame x/m y/m z/m"])
        self.assertTrue(all(len([*map(float, line.split())]) == 5 for line in lines[3:]))
        if HAS_SQLITE:
            with closing(sqlite3.connect(self.folder / (PATH + ".sqlite"))) as base:
                counts = base.execute("SELECT count(*) FROM trajectory_data, geometry").fetchone()
            self.assertEqual(counts, (len(lines) - 3,))
        if HAS_CAIRO:
            self.assertEqual((self.folder / (PATH + ".png")).read_bytes()[:4], b"\x89PNG")

    def test_each_group_reads_its_own_rows_back(self) -> None:
        self.throng("run", self.scene, *ON_CPU, "--steps=0", "--state-out=first.csv")
        groups = [{"name": name, "agents": "first.csv"} for name in NAMES]
        (self.folder / "again.json").write_text(json.dumps({"dims": 2, "groups": groups}))
        self.throng("run", "again.json", *ON_CPU, "--steps=0", "--state-out=second.csv")
        first, second = (self.folder / name for name in ("first.csv", "second.csv"))
        self.assertEqual(first.read_bytes(), second.read_bytes())

    def test_summaries_of_a_scene_and_of_its_checkpoint(self) -> None:
        self.throng("run", self.scene, *ON_CPU, "--steps=0", f"--checkpoint={PATH}")
        for source in (self.scene, f"--resume={PATH}"):
            table = self.printed(self.throng("run", source, *ON_CPU, status=3))
            self.assertEqual(table.count("\ncaf\u00e9 \u4eba "), 4)
            run = self.throng("run", source, *ON_CPU, "--json", status=3)
            self.printed(run)
            summary = json.loads(run.stdout)
            self.assertTrue(summary["scene"].startswith(PATH[:-1] + "\ufffd"))
            for kind in ("exits", "sources", "lines", "areas"):
                self.assertEqual([place["name"] for place in summary[kind]], NAMES)
            self.assertEqual({agent["group"] for agent in summary["stalled_agents"]}, {*NAMES})

    def test_bench_and_validate(self) -> None:
        self.enterContext(unittest.mock.patch.dict(os.environ, OCL_ICD_VENDORS=str(self.folder)))
        self.printed(self.throng("validate", self.scene, *ON_CPU, "--steps=1"))
        bench = ["bench", self.scene, *ON_CPU, "--steps=1", "--no-baseline", "--plot=plot.svg"]
        self.printed(self.throng(*bench))
        picture = ElementTree.parse(self.folder / "plot.svg")
        labels = [text.text or "" for text in picture.iter("{http://www.w3.org/2000/svg}text")]
        self.assertTrue(any(label.startswith("cpu: " + PATH[:20]) for label in labels), labels)

    def test_messages_that_quote_what_was_typed(self) -> None:
        run = ["run", self.scene, *ON_CPU]
        for status, words in (
            (2, [PATH]),
            (2, ["run", PATH]),
            (2, ["scenes", PATH]),
            (2, [*run, f"--{PATH}"]),
            (2, [*run, f"--backend={PATH}"]),
            (2, [*run, f"--steps={PATH}"]),
            (2, [*run, f"--set={PATH}=1"]),
            (2, [*run, f"--trajectory=a.{PATH}"]),
            (1, [*run, f"--state-out={PATH}/a"]),
            (2, ["bench", f"--also={PATH}"]),
        ):
            message = self.printed(self.throng(*words, status=status))
            self.assertIn("<a&b>", message)
            self.assertEqual(re.findall(r"^\S+", message, re.MULTILINE), ["throng:"], message)


if __name__ == "__main__":
    unittest.main()

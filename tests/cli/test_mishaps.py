"""Whatever goes wrong and whenever, no file is damaged, and what can be kept is kept.

Long sweeps take every few calls, unless EVERY_MISHAP is set.
"""

import itertools
import json
import os
import re
import resource
import shutil
import signal
import sqlite3
import time
import unittest
import zlib
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from program import HAS_CAIRO, HAS_SQLITE, ON_CPU, ProgramTest, Result

AGENTS = 8
SCENE = {
    "dims": 2,
    "dt": 0.25,
    "world": {"min": [0, 0], "max": [20, 1], "edges": "wrap"},
    "lines": {"middle": {"from": [10, 0], "to": [10, 1]}},
    "groups": [{"name": "all", "count": AGENTS, "spawn": {"speed": 1}}],
}
TRAJECTORIES = ["run.csv", "run.txt", "run.pvd"] + ["run.sqlite"] * HAS_SQLITE
OUTPUTS = {
    **dict.fromkeys(TRAJECTORIES, "--trajectory"),
    "state.csv": "--state-out",
    "saved.bin": "--checkpoint",
}
RUN = ["run", "scene.json", *ON_CPU]
FOR_EVER = "--steps=1000000000"

# What a file holds: a checksum for each frame of a trajectory, or else one for it all.
Parts = list[int]


def options(outputs: dict[str, str]) -> list[str]:
    return [f"{option}={name}" for name, option in outputs.items()]


def limit_files_to(size: int) -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def parts_of(path: Path) -> Parts:
    return [zlib.crc32(repr(part).encode()) for part in whole_parts_of(path)]


def whole_parts_of(path: Path) -> list[object]:
    if not path.name.startswith("run."):
        return [path.read_bytes()]
    if path.suffix == ".pvd":
        entries = [entry.attrib for entry in ElementTree.parse(path).iter("DataSet")]
        return [(at["timestep"], (path.parent / at["file"]).read_bytes()) for at in entries]
    rows: list[object]
    if path.suffix == ".sqlite":
        with closing(sqlite3.connect(path)) as base:
            assert base.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert base.execute("SELECT count(*) FROM geometry, metadata").fetchone() == (6,)
            rows = base.execute("SELECT * FROM trajectory_data").fetchall()
    else:
        rows = [row for row in path.read_text().splitlines(keepends=True) if row[0].isdigit()]
    return [rows[first : first + AGENTS] for first in range(0, len(rows), AGENTS)]


class Mishaps(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "scene.json").write_text(json.dumps(SCENE))

    def read(self, outputs: dict[str, str]) -> dict[str, Parts]:
        return {name: parts_of(self.folder / name) for name in outputs}

    def clean_run(self, steps: int, outputs: dict[str, str]) -> dict[str, Parts]:
        self.throng(*RUN, f"--steps={steps}", *options(outputs))
        return self.read(outputs)

    def prepare(self, steps: int, outputs: dict[str, str]) -> None:
        """Finds what a clean run writes, and leaves the files of another, longer one."""
        self.outputs = outputs
        self.new = self.clean_run(steps, outputs)
        self.throng(*RUN, "--steps=3", "--seed=7", *options(outputs))
        self.old = self.read(outputs)
        self.backup = self.folder / "backup"
        shutil.copytree(self.folder, self.backup, ignore=shutil.ignore_patterns("backup"))

    def restore(self) -> None:
        """Links will do, since writing into an old file is damage that the checks then find."""
        for path in set(self.folder.iterdir()) - {self.backup}:
            (shutil.rmtree if path.is_dir() else os.remove)(path)
        shutil.copytree(self.backup, self.folder, dirs_exist_ok=True, copy_function=os.link)

    def each_mishap(
        self, kind: str, words: list[str], *statuses: int, stride: int = 1
    ) -> Iterator[Result]:
        for call in itertools.count(1, 1 if "EVERY_MISHAP" in os.environ else stride):
            self.restore()
            run = self.finish(self.start(*words, MISHAP=f"{kind} {call}"), 0, *statuses)
            if b"mishap" not in run.stderr:
                self.assertEqual(run.returncode, 0)
                self.assertGreater(call, 3)
                return
            yield run

    def unexplained(self, run: Result) -> list[str]:
        """The files that nobody asked for and that no message names."""
        known = {"backup", *os.listdir(self.backup)}
        names = [name.replace("_frames", ".pvd") for name in set(os.listdir(self.folder)) - known]
        return [name for name in names if name.encode() not in run.stderr]

    def check_partial_trajectories(self) -> None:
        for path in self.folder.glob("run.partial.*"):
            frames = parts_of(path)
            self.assertGreater(len(frames), 1)
            self.assertEqual(frames, self.new["run" + path.suffix][: len(frames)])

    def check_failure(self, run: Result) -> None:
        found = self.read(self.outputs)
        self.assertEqual(self.unexplained(run), [], run.stderr)
        if run.returncode == 0:
            self.assertEqual(found, self.new)
            self.assertEqual(json.loads(run.stdout)["steps"], 2)
            return
        self.assertRegex(run.stderr, rb"throng: .*(No space left|memory)")
        self.check_partial_trajectories()
        for name in self.outputs.keys() - {"saved.bin"}:
            self.assertIn(found[name], (self.old[name], self.new[name]), run.stderr)
        if "saved.bin" in found and found["saved.bin"] not in (
            self.old["saved.bin"],
            self.new["saved.bin"],
        ):
            self.throng("run", "--resume=saved.bin", "--steps=0", *ON_CPU)
        if run.stdout:
            aside = {path.name.replace(".partial", "") for path in self.folder.glob("*.partial.*")}
            lost = [name for name in found.keys() - aside if found[name] == self.old[name]]
            # A trajectory that holds only its first frame is not kept.
            has_little = json.loads(run.stdout)["steps"] == 1 and b"memory" in run.stderr
            self.assertTrue(len(lost) <= 1 or has_little, run.stderr)

    def check_each_disk_failure(self, outputs: dict[str, str], stride: int) -> None:
        self.prepare(2, outputs)
        words = [*RUN, "--steps=2", "--json", *options(outputs)]
        for run in self.each_mishap("disk", words, 1, stride=stride):
            self.check_failure(run)

    def test_each_call_on_a_file_fails_in_turn(self) -> None:
        self.check_each_disk_failure(OUTPUTS, stride=1)

    def test_each_allocation_fails_in_turn(self) -> None:
        self.prepare(2, OUTPUTS)
        words = [*RUN, "--steps=2", "--json", *options(OUTPUTS)]
        for run in self.each_mishap("memory", words, 1, stride=7):
            self.check_failure(run)

    @unittest.skipUnless(HAS_CAIRO, "needs cairo")
    def test_a_heat_map_meets_each_failure(self) -> None:
        outputs = {"heat.png": "--heat-map"}
        self.check_each_disk_failure(outputs, stride=5)
        words = [*RUN, "--steps=2", "--json", *options(outputs)]
        for run in self.each_mishap("memory", words, 1, stride=59):
            self.check_failure(run)

    def test_json_is_whole_or_absent_and_a_plot_is_whole(self) -> None:
        (self.folder / "plot.svg").write_text("<old/>")
        self.prepare(0, {})
        bench = ["bench", "scene.json", *ON_CPU, "--agents=8", "--steps=1", "--no-baseline"]
        for kind, words, stride in (
            ("memory", ["scenes", "seek"], 1),
            ("memory", [*bench, "--plot=plot.svg"], 19),
            ("disk", [*bench, "--plot=plot.svg"], 2),
        ):
            for run in self.each_mishap(kind, [*words, "--json"], 1, stride=stride):
                if run.stdout or run.returncode == 0:
                    json.loads(run.stdout)
                root = ElementTree.parse(self.folder / "plot.svg").getroot()
                self.assertTrue(root.tag != "old" or run.returncode == 1 or words[0] == "scenes")
                self.assertEqual(self.unexplained(run), [])

    def test_a_signal_at_any_moment_leaves_all_of_the_files_or_none(self) -> None:
        after = [self.clean_run(steps, OUTPUTS) for steps in (0, 1, 2)]
        self.prepare(2, OUTPUTS)
        words = [*RUN, "--steps=2", "--json", *options(OUTPUTS)]
        for run in self.each_mishap("interrupt", words, 130, -signal.SIGINT, stride=11):
            expected = after[json.loads(run.stdout)["steps"]] if run.stdout else self.old
            self.assertEqual(self.read(OUTPUTS), expected)
            self.assertEqual(self.unexplained(run), [])

    def test_a_signal_stops_validate_and_bench_with_their_json(self) -> None:
        for words in (["validate"], ["bench", "--agents=8", "--no-baseline"]):
            run = self.start(
                *words,
                "scene.json",
                *ON_CPU,
                "--steps=1000000",
                "--json",
                FAULT="signal-step",
                OCL_ICD_VENDORS=str(self.folder),
            )
            self.assertTrue(
                json.loads(self.finish(run, 128 + signal.SIGTERM).stdout)["interrupted"]
            )

    def test_what_a_driver_prints_stays_out_of_the_json(self) -> None:
        for words in (["run", "--state-out=state.csv"], ["validate"], ["bench", "--agents=8"]):
            words += ["scene.json", *ON_CPU, "--steps=1", "--json"]
            run = self.finish(
                self.start(*words, FAULT="talking-step", OCL_ICD_VENDORS=str(self.folder))
            )
            self.assertIsInstance(json.loads(run.stdout), dict)
            self.assertIn(b"buffered", run.stderr)
            self.assertIn(b"direct", run.stderr)

    def test_sigkill_leaves_each_file_old_or_new(self) -> None:
        self.prepare(2, OUTPUTS)
        words = [*RUN, "--steps=2", *options(OUTPUTS)]
        caught_changing_places = 0
        for _ in self.each_mishap("kill", words, -signal.SIGKILL, stride=11):
            # A series takes three renames, in which its old frames step aside.
            is_changing = any(self.folder.glob(".throng-*-1.frames/*"))
            caught_changing_places += is_changing
            for name in OUTPUTS.keys() - (["run.pvd"] if is_changing else []):
                self.assertIn(parts_of(self.folder / name), (self.old[name], self.new[name]))
        self.assertLessEqual(caught_changing_places, 2)

    def test_a_trajectory_that_fills_its_room_keeps_its_frames_and_the_run_can_go_on(self) -> None:
        self.prepare(300, OUTPUTS)
        for name in {*TRAJECTORIES} - {"run.pvd"}:
            self.restore()
            outputs = {each: OUTPUTS[each] for each in (name, "state.csv", "saved.bin")}
            words = [*RUN, FOR_EVER, "--json", *options(outputs), "--trajectory=run.other.pvd"]
            run = self.finish(self.start(*words, prepare=partial(limit_files_to, 50_001)), 1)
            self.assertIn(f"cannot write {name}: File too large".encode(), run.stderr)
            steps = json.loads(run.stdout)["steps"]

            kept = parts_of(self.folder / name.replace(".", ".partial."))
            self.assertEqual(kept, self.new[name][:steps])
            self.assertEqual(parts_of(self.folder / name), self.old[name])
            self.assertEqual(parts_of(self.folder / "state.csv"), self.old["state.csv"])
            other = parts_of(self.folder / "run.other.pvd")
            self.assertEqual(other, self.new["run.pvd"][: steps + 1])

            rest = self.folder / name.replace(".", ".rest.")
            self.throng("run", "--resume=saved.bin", "--steps=2", *ON_CPU, f"--trajectory={rest}")
            self.assertEqual(kept + parts_of(rest), self.new[name][: steps + 3])

    def check_rescue(self, run: Result) -> None:
        self.assertEqual(self.read(OUTPUTS), self.old)
        self.assertEqual(len(list(self.folder.glob("run.partial.*"))), len(TRAJECTORIES))
        self.assertEqual(len(re.findall(rb"the first 4 frames", run.stderr)), len(TRAJECTORIES))
        self.check_partial_trajectories()
        self.assertEqual(self.unexplained(run), [])

    def test_frames_outlive_a_device_that_fails_or_a_driver_that_exits(self) -> None:
        self.prepare(3, OUTPUTS)
        for fault in ("lost-step", "exit-step"):
            self.restore()
            run = self.start(*RUN, FOR_EVER, *options(OUTPUTS), FAULT=fault)
            self.check_rescue(self.finish(run, 1))

    def test_a_second_signal_ends_a_stuck_step_and_keeps_the_frames(self) -> None:
        self.prepare(3, OUTPUTS)
        run = self.start(*RUN, FOR_EVER, *options(OUTPUTS), FAULT="stuck-step")
        assert run.stdout
        self.assertEqual(run.stdout.readline(), b"stuck\n")
        began = time.monotonic()
        while run.poll() is None and time.monotonic() < began + 60:
            run.send_signal(signal.SIGHUP)
            time.sleep(0.05)
        self.assertGreater(time.monotonic() - began, 1)
        self.check_rescue(self.finish(run, -signal.SIGHUP))


if __name__ == "__main__":
    unittest.main()

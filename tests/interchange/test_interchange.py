"""The real PedPy and VTK read what `throng run` writes. THRONG names the program.

It is one file, and so one process, because importing PedPy takes longer than all the tests.
"""

import json
import math
import os
import signal
import sqlite3
import subprocess
import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pedpy
import shapely
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader

Json = dict[str, Any]

DT = 0.05
HOSTILE_NAME = "x'); DROP TABLE geometry; --</Array>&\n# framerate: 1 in cm \u00e9"


def hall(x: float = 0, y: float = 0) -> Json:
    """People cross a hall of 10 by 4 with a pillar. The line `last` is 2 cm before the exit."""

    def at(right: float, up: float) -> list[float]:
        return [x + right, y + up]

    return {
        "walkable": shapely.box(*at(0, 0), *at(10, 4)).wkt,
        "obstacles": [{"sphere": {"centre": at(4, 3), "radius": 0.5}}],
        "exits": {HOSTILE_NAME: {"box": {"min": at(9, 0), "max": at(11, 4)}}},
        "lines": {
            "half": {"from": at(6, 0), "to": at(6, 2)},
            "last": {"from": at(8.98, 0), "to": at(8.98, 4)},
            "near": {"from": at(8.9, 4), "to": at(8.9, 0)},
        },
        "groups": [
            {
                "name": HOSTILE_NAME,
                "count": 30,
                "spawn": {"box": {"min": at(0, 0), "max": at(3, 4)}},
                "radius": 0.2,
                "max_speed": {"min": 1, "max": 1.5},
                "solid": True,
                "exits": [HOSTILE_NAME],
                "behaviours": [{"move": {"velocity": [2, 0]}}],
            }
        ],
    }


def lone_walker(**keys: object) -> Json:
    walker = {"position": [0.5, 0.5], "radius": 0.2}
    return {"groups": [{"name": "walker", "agents": [walker]}], **keys}


def read_polydata(path: Path) -> vtkPolyData:
    complaints = []
    reader = vtkXMLPolyDataReader()
    for event in ("ErrorEvent", "WarningEvent"):
        reader.AddObserver(event, lambda _, name: complaints.append(name))
    reader.SetFileName(str(path))
    reader.Update()
    assert not complaints, f"VTK cannot read {path}"
    return reader.GetOutput()


def read_series(path: Path) -> list[tuple[float, vtkPolyData]]:
    return [
        (float(entry.attrib["timestep"]), read_polydata(path.parent / entry.attrib["file"]))
        for entry in ElementTree.parse(path).iter("DataSet")
    ]


class Interchange(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.text = self.folder / "run.txt"
        self.database = self.folder / "run.sqlite"
        self.series = self.folder / '<r\u00fcn> &\t"1".pvd'
        self.table = self.folder / "run.csv"

    def command(self, scene: Json, *options: object) -> list[str]:
        words = [os.environ["THRONG"], "run", "--backend=cpu", "--threads=1", "--json"]
        path = self.folder / "scene.json"
        path.write_text(json.dumps({"version": 1, "dims": 2, "dt": DT, **scene}))
        words.append(str(path))
        files = (self.text, self.database, self.series, self.table)
        return [*words, *(f"--trajectory={file}" for file in files), *map(str, options)]

    def simulate(self, scene: Json, *options: object) -> Json:
        return json.loads(subprocess.check_output(self.command(scene, *options), timeout=120))

    def trajectories(self) -> list[pedpy.TrajectoryData]:
        return [
            pedpy.load_trajectory_from_txt(trajectory_file=self.text),
            pedpy.load_trajectory_from_jupedsim_sqlite(trajectory_file=self.database),
        ]

    def floor(self) -> pedpy.WalkableArea:
        floor = pedpy.load_walkable_area_from_jupedsim_sqlite(trajectory_file=self.database)
        self.assertTrue(floor.polygon.is_valid)
        for trajectory in self.trajectories():
            self.assertTrue(pedpy.is_trajectory_valid(traj_data=trajectory, walkable_area=floor))
        return floor

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql).fetchall()

    def check_crossings(self, scene: Json, every: int) -> None:
        summary = self.simulate(scene, "--every", every)
        self.assertEqual(summary["outcome"], "emptied")
        half, last, near = summary["lines"]
        self.assertEqual(last["agents"], summary["exited"])
        self.assertTrue(0 < half["agents"] < last["agents"])
        for trajectory in self.trajectories():
            self.assertAlmostEqual(trajectory.frame_rate, 1 / (DT * every))
            for counted in (half, last, near):
                ends = scene["lines"][counted["name"]]
                line = pedpy.MeasurementLine([ends["from"], ends["to"]])
                _, crossings = pedpy.compute_n_t(traj_data=trajectory, measurement_line=line)
                self.assertEqual(len(crossings), counted["agents"])
                last_step = round(counted["last_time"] / DT)
                self.assertEqual(crossings.frame.max(), math.ceil(last_step / every))

    def check_formats_agree(self, every: int) -> None:
        """For a scene without lines, where nobody gets a further row."""
        table = pd.read_csv(self.table)
        table["frame"] = table.step // every
        columns = ["frame", "id", "x", "y"]
        for trajectory in self.trajectories():
            found = trajectory.data.sort_values(["frame", "id"])[columns]
            np.testing.assert_allclose(found, table[columns], rtol=0, atol=2e-6)
        facings = self.query("SELECT ori_x, ori_y FROM trajectory_data ORDER BY frame, id")
        np.testing.assert_allclose(facings, table[["fx", "fy"]], atol=1e-6)

        series = read_series(self.series)
        frames = [frame for (frame,) in self.query("SELECT frame FROM frame_data")]
        np.testing.assert_allclose([when for when, _ in series], np.array(frames) * every * DT)
        for frame, (_, agents) in zip(frames, series, strict=True):
            self.check_polydata(agents, table[table.frame == frame])

    def check_polydata(self, agents: vtkPolyData, rows: pd.DataFrame) -> None:
        self.assertEqual(agents.GetNumberOfPoints(), len(rows))
        if rows.empty:
            return
        self.assertEqual(agents.GetCell(0).GetNumberOfPoints(), len(rows))
        positions = vtk_to_numpy(agents.GetPoints().GetData())
        np.testing.assert_allclose(positions, rows[["x", "y", "z"]], rtol=0, atol=2e-6)
        arrays = agents.GetPointData()
        for name, columns in (("id", "id"), ("radius", "radius"), ("velocity", ["vx", "vy", "vz"])):
            np.testing.assert_allclose(vtk_to_numpy(arrays.GetArray(name)), rows[columns], 1e-6)

    def test_pedpy_counts_the_same_crossings(self) -> None:
        self.check_crossings(hall(), every=1)

    def test_crossings_survive_few_frames_and_map_coordinates(self) -> None:
        self.check_crossings(hall(400_000, 5_268_000), every=7)

    def test_formats_agree_while_a_crowd_grows_from_nobody_and_leaves(self) -> None:
        scene = hall(400_000, 5_268_000)
        del scene["lines"]
        group = scene["groups"][0]
        group["count"] = 0
        scene["sources"] = {"way in": {"group": HOSTILE_NAME, "rate": 20, "total": 25}}
        scene["sources"]["way in"].update(group["spawn"])
        self.assertEqual(self.simulate(scene, "--every", 10)["exited"], 25)
        self.check_formats_agree(every=10)

        first = read_series(self.series)[0][1]
        self.assertEqual(first.GetNumberOfPoints(), 0)
        names = first.GetFieldData().GetAbstractArray("group_names")
        self.assertEqual(names.GetValue(0), HOSTILE_NAME)

    def test_files_are_whole_after_an_interrupt(self) -> None:
        scene = {
            "world": {"min": [0, 0], "max": [12, 12], "edges": "bounce"},
            "groups": [{"name": "many", "count": 300, "spawn": {"speed": 1}}],
        }
        command = self.command(scene, "--steps", 10**6, "--every", 200)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
            while run.poll() is None and not any(self.folder.glob(".throng-*/frame_000002.vtp")):
                time.sleep(0.005)
            run.send_signal(signal.SIGINT)
            steps = json.load(run.stdout)["steps"]
        self.assertEqual(run.returncode, 128 + signal.SIGINT)
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(len(read_series(self.series)), steps // 200 + 1)
        self.check_formats_agree(every=200)
        self.assertAlmostEqual(self.floor().area, 144)

    def test_the_floor_is_the_walkable_area_less_the_obstacles(self) -> None:
        plan = shapely.box(0, 0, 10, 10) - shapely.box(1, 7, 2, 8)
        moat = shapely.box(3, 3, 7, 7) - shapely.box(4, 4, 6, 6)
        wedge = shapely.Polygon([(6.5, 5), (12, 4), (12, 6)])
        obstacles = [
            {"polygon": moat.wkt},
            {"polygon": wedge.wkt},
            {"box": {"min": [2.5, 2.5], "max": [3.5, 3.5]}},
        ]
        world = {"min": [-5, -5], "max": [15, 9], "edges": "bounce"}
        self.simulate(lone_walker(walkable=plan.wkt, obstacles=obstacles, world=world), "--steps=1")
        expected = plan - moat - wedge - shapely.box(2.5, 2.5, 3.5, 3.5) - shapely.box(0, 9, 10, 10)
        self.assertLess((self.floor().polygon ^ expected).area, 1e-3)

        metadata = dict(self.query("SELECT * FROM metadata"))
        bounds = {"xmin": "0", "xmax": "10", "ymin": "0", "ymax": "9"}
        self.assertEqual(metadata, {"version": "2", "fps": "20", **bounds})
        walls = read_polydata(next(self.folder.glob("*/walls.vtp")))
        self.assertEqual(walls.GetNumberOfLines(), 6)
        self.assertEqual(walls.GetBounds(), (0, 12, 0, 10, 0, 0))

    def test_the_floor_of_a_random_map_is_its_open_cells(self) -> None:
        is_open = np.random.default_rng(1).random((24, 24)) < 0.6
        is_open[0, 0] = True
        rows = "\n".join("".join("." if cell else "@" for cell in row) for row in is_open)
        (self.folder / "maze.map").write_text(f"type octile\nheight 24\nwidth 24\nmap\n{rows}\n")
        self.simulate(lone_walker(walkable="maze.map"), "--steps=1")
        y, x = np.indices(is_open.shape) + 0.4
        np.testing.assert_array_equal(shapely.contains_xy(self.floor().polygon, x, y), is_open)

    def test_the_floor_of_an_open_world_holds_every_position(self) -> None:
        scene = lone_walker(obstacles=[{"sphere": {"centre": [0, 3], "radius": 1}}])
        scene["groups"][0]["agents"][0]["velocity"] = [1, -1]
        self.simulate(scene, "--steps=400", "--every=100")
        floor = self.floor().polygon
        self.assertAlmostEqual(floor.envelope.area - floor.area, math.pi, delta=0.01)


if __name__ == "__main__":
    unittest.main()

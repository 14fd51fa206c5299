"""Drives Throng from Python, with NumPy arrays: walkers on a ring cross to the far side.

Usage: python3 from_python.py [PATH_TO_LIBTHRONG]
"""

import ctypes
import sys
from ctypes import byref, c_char, c_char_p, c_int, c_size_t, c_uint32, c_void_p

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float64]

SCENE = b"""
dt: 0.1
groups:
  - name: walkers
    count: 0
    radius: 0.25
    max_speed: 1.4
    solid: true
    avoidance: orca
    behaviours: [move: {velocity: preferred}]
"""


class Error(ctypes.Structure):
    _fields_ = (("status", c_int), ("message", c_char * 4096), ("reserved", c_uint32 * 7))


class State(ctypes.Structure):
    """The start of throng_state. A struct that gives its size may leave out its last fields."""

    _fields_ = (
        ("size", c_size_t),
        ("capacity", c_size_t),
        ("ids", c_void_p),
        ("groups", c_void_p),
        ("positions", c_void_p),
    )


class Values(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("positions", c_void_p),
        ("velocities", c_void_p),
        ("facings", c_void_p),
        ("radii", c_void_p),
        ("max_speeds", c_void_p),
        ("targets", c_void_p),
        ("offsets", c_void_p),
        ("preferred_velocities", c_void_p),
    )


class World:
    def __init__(self, library: ctypes.CDLL, text: bytes) -> None:
        self.library = library
        self.handle = c_void_p()
        self.count = 0
        scene = c_void_p()
        self.call("scene_parse", c_char_p(text), c_size_t(len(text)), None, None, byref(scene))
        try:
            self.call("world_create", scene, None, byref(self.handle))
        finally:
            library.throng_scene_destroy(scene)

    def call(self, name: str, *arguments: object) -> None:
        error = Error()
        if self.library[f"throng_{name}"](*arguments, byref(error)) != 0:
            raise RuntimeError(error.message.decode())

    def close(self) -> None:
        self.library.throng_world_destroy(self.handle)

    def add(self, group: int, positions: Vectors) -> None:
        packed = np.ascontiguousarray(positions, dtype=np.float64)
        values = Values(ctypes.sizeof(Values), positions=packed.ctypes.data)
        count = c_size_t(len(packed))
        self.call("world_add_agents", self.handle, c_uint32(group), count, byref(values), None)
        self.count += len(packed)

    def prefer(self, velocities: Vectors) -> None:
        packed = np.ascontiguousarray(velocities, dtype=np.float64)
        values = Values(ctypes.sizeof(Values), preferred_velocities=packed.ctypes.data)
        self.call("world_write_agents", self.handle, None, c_size_t(len(packed)), byref(values))

    def step(self) -> None:
        self.call("world_step", self.handle, c_uint32(1))

    def positions(self) -> Vectors:
        found = np.empty((self.count, 3))
        state = State(ctypes.sizeof(State), self.count, positions=found.ctypes.data)
        self.call("world_read", self.handle, byref(state))
        return found


def main() -> int:
    world = World(ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libthrong.so.0"), SCENE)
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    ring = 12 * np.column_stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])
    world.add(0, ring)
    try:
        for step in range(1000):
            way_to_go = -ring - world.positions()
            distances = np.linalg.norm(way_to_go, axis=1, keepdims=True)
            if distances.max() < 0.1:
                print(f"all {world.count} have crossed after {step / 10} s")
                return 0
            world.prefer(1.4 * way_to_go / np.maximum(distances, 1))
            world.step()
    finally:
        world.close()
    print("some have not arrived")
    return 1


if __name__ == "__main__":
    sys.exit(main())

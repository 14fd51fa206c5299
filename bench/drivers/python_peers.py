"""Runs a counterflow in RVO2 or JuPedSim, for bench/peers.

    python_peers.py rvo2|jupedsim START STEPS DT RADIUS SPEED RANGE NEIGHBOURS HORIZON

START has a line for each agent: x, y, and 1 for east or -1 for west. The result is JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Point = tuple[float, float]
Walker = tuple[Point, float]

# So far off that everyone who heads for it walks nearly along x.
FAR = 5000


@dataclass
class Rules:
    dt: float
    radius: float
    speed: float
    range: float
    neighbours: float
    horizon: float


@dataclass
class Simulator:
    step: Callable[[], None]
    positions: Callable[[], list[Point]]


def rvo2(walkers: list[Walker], rules: Rules) -> Simulator:
    import pyrvo

    world = pyrvo.RVOSimulator(
        rules.dt,
        rules.range,
        int(rules.neighbours),
        rules.horizon,
        rules.horizon,
        rules.radius,
        rules.speed,
    )
    for position, heading in walkers:
        world.set_agent_pref_velocity(world.add_agent(position), (heading * rules.speed, 0))

    def positions() -> list[Point]:
        points = map(world.get_agent_position, range(len(walkers)))
        return [(point.x, point.y) for point in points]

    return Simulator(world.do_step, positions)


def jupedsim(walkers: list[Walker], rules: Rules) -> Simulator:
    """With its collision-free speed model at its defaults, since it has no ORCA."""
    import jupedsim as jps

    side = max(y for (_, y), _ in walkers)
    west, east, south, north = -FAR - 50, FAR + 50, -50, side + 50
    floor = [(west, south), (east, south), (east, north), (west, north)]
    world = jps.Simulation(model=jps.CollisionFreeSpeedModel(), geometry=floor, dt=rules.dt)
    goals = {}
    for heading in (-1.0, 1.0):
        stage = world.add_waypoint_stage((heading * FAR, side / 2), 1)
        journey = world.add_journey(jps.JourneyDescription([stage]))
        goals[heading] = {"stage_id": stage, "journey_id": journey}
    for position, heading in walkers:
        world.add_agent(
            jps.CollisionFreeSpeedModelAgentParameters(
                position=position, desired_speed=rules.speed, radius=rules.radius, **goals[heading]
            )
        )

    def positions() -> list[Point]:
        return [agent.position for agent in sorted(world.agents(), key=lambda agent: agent.id)]

    return Simulator(world.iterate, positions)


def main(name: str, start: str, steps: str, *rules: str) -> None:
    lines = (map(float, line.split()) for line in Path(start).read_text().splitlines())
    walkers = [((x, y), heading) for x, y, heading in lines]
    simulator = {"rvo2": rvo2, "jupedsim": jupedsim}[name](walkers, Rules(*map(float, rules)))

    began, processor_began = time.perf_counter(), time.process_time()
    for _ in range(int(steps)):
        simulator.step()
    times = {
        "seconds": time.perf_counter() - began,
        "processor_seconds": time.process_time() - processor_began,
    }
    json.dump({**times, "positions": simulator.positions()}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])

walkable: plan.wkt
groups:
  - name: a
    agents: agents.csv
    targets: [[7, 2]]
    avoidance: {orca: {range: 3, max_neighbours: 4, time_horizon: 2, wall_time_horizon: 0.25}}
    behaviours:
      - navigate
  - name: b
    count: 3
    solid: true
    avoidance: {pedestrian: {range: 1.3, time_gap: 0.4, jam_density: 5, relief: 3, keep: left}}
    behaviours:
      - navigate: {target: [6, 2], slow_radius: 1}
  - {name: c, driven: true, agents: [{position: [3, 2], velocity: [1, 0], radius: 0.4}]}

# A runner's path leads through a wall, so it feels its way along the wall instead.
version: 1
dims: 2
steps: 1000
obstacles:
  - box: {min: [-2.12, 2.14], max: [1.88, 2.34]}
  # A box lies along the axes, so a slanted wall is a polygon.
  - polygon: "POLYGON ((-5.299 -0.098, -2.007 2.173, -2.121 2.338, -5.413 0.067, -5.299 -0.098))"
groups:
  - name: runner
    agents:
      - {position: [0, 0]}
    behaviours:
      # Walls hold without this; it makes the runner turn before it touches them.
      - wall_avoidance
      - otherwise:
          - follow_path: {path: [[3, 0.5], [-5, 3.5]], patrol: true}

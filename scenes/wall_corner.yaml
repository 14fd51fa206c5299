# A runner meets the point of a corner head-on, and works round to the far side.
version: 1
dims: 2
steps: 240
obstacles:
  - box: {min: [2, 1.9], max: [5.6, 2.1]}
  - box: {min: [1.9, 1.9], max: [2.1, 5.5]}
groups:
  - name: runner
    agents:
      - {position: [0, 0]}
    behaviours:
      # Whiskers plan no route: on the way back, the inside of the corner traps the runner.
      - wall_avoidance
      - otherwise:
          - follow_path: {path: [[0, 0], [3.5, 3.5]], patrol: true}

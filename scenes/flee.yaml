# An agent runs from a guard who walks a square, and brakes once it is safe.
version: 1
dims: 2
steps: 400
world: {min: [-10.27, -5.775], max: [10.27, 5.775], edges: wrap}
groups:
  - name: fugitive
    agents:
      - {position: [0, 0]}
    behaviours:
      # It runs while the guard is within panic_distance, 3.5 by default.
      - flee: {target: guard}
  - name: guard
    agents:
      - {position: [-2, 2]}
    behaviours:
      # A loop repeats its first point at the end.
      - follow_path: {path: [[-2, 2], [2, 2], [2, -2], [-2, -2], [-2, 2]], loop: true}

# Three walkers swerve round each other where their paths cross; a fourth gives way to nobody.
version: 1
dims: 2
steps: 1000
groups:
  - name: a
    agents:
      - {position: [-3, 2]}
    behaviours:
      # The otherwise list counts only while the list above it asks for nothing.
      - collision_avoidance: {range: 2}
      - otherwise:
          - follow_path: {path: [[-3, 2], [3, 2]], patrol: true}
  - name: b
    agents:
      - {position: [2, 1]}
    behaviours:
      - collision_avoidance: {range: 2}
      - otherwise:
          - follow_path: {path: [[2, 0], [-2, 4]], patrol: true}
  - name: c
    agents:
      - {position: [-2, 0.5]}
    behaviours:
      - collision_avoidance: {range: 1.5}
      - otherwise:
          - follow_path: {path: [[-2, 0.5], [-1, 4]], patrol: true}
  - name: d
    agents:
      - {position: [0, 0]}
    behaviours:
      - follow_path: {path: [[0, 0], [0, 4]], patrol: true}

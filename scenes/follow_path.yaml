# A guard patrols a zigzag, and turns back at each end.
version: 1
dims: 2
steps: 1000
groups:
  - name: guard
    agents:
      - {position: [-3, -2]}
    behaviours:
      # Without patrol, it stops on the last point.
      - follow_path:
          path: [[-3, -2], [-2, 2], [0, -2], [1, 2], [3, -2]]
          patrol: true

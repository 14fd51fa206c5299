# A referee gets between two rivals and stays there.
dims: 2
steps: 420
groups:
  - name: referee
    agents: [position: [-3, -3]]
    behaviours:
      - interpose: {between: [north, south]}
  - name: north
    agents: [position: [0, 3]]
    behaviours:
      - follow_path:
          path: [[0, 3], [5, 5], [10, 1.5], [15, 4.5], [22, 3]]
          look_ahead: 2
          max_speed: 2.3
  - name: south
    agents: [position: [0, -3]]
    behaviours:
      - follow_path:
          path: [[0, -3], [6, -1], [11, -4.5], [16, -2], [22, -3]]
          look_ahead: 2
          max_speed: 2.3

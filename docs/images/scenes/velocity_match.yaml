# Agents that set off every way end up flying as one.
dims: 2
steps: 300
groups:
  - name: agents
    agents:
      - {position: [0, 3], velocity: [1, 3]}
      - {position: [1, 2], velocity: [2, -3]}
      - {position: [-1, 1], velocity: [3, 2]}
      - {position: [2, 0.5], velocity: [-1, 3]}
      - {position: [0, 0], velocity: [3, -1]}
      - {position: [1, -1], velocity: [3.5, 0]}
      - {position: [-1, -2], velocity: [0, -3]}
      - {position: [2, -3], velocity: [3, 1.5]}
      - {position: [0, -3], velocity: [2, -2]}
    behaviours:
      - velocity_match: {range: 20, half_angle_deg: 180, time_to_target: 1}

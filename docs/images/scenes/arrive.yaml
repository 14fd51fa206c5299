# Agents that set off every way come to rest, each on its own point.
dims: 2
steps: 330
groups:
  - name: travellers
    agents:
      - {position: [-6, 0], velocity: [-1, 3.4], target: [6, 2]}
      - {position: [-6, 0], velocity: [2, 3], target: [6, 1]}
      - {position: [-6, 0], velocity: [3.5, 0], target: [6, 0]}
      - {position: [-6, 0], velocity: [2, -3], target: [6, -1]}
      - {position: [-6, 0], velocity: [-1, -3.4], target: [6, -2]}
    behaviours:
      - arrive: {max_accel: 3, slow_radius: 6, time_to_target: 0.4}

# Hunters close on a passing quarry from all round it.
dims: 2
steps: 190
groups:
  - name: hunters
    agents:
      - position: [-5, 4]
      - position: [0, 5]
      - position: [6, 5]
      - position: [12, 4]
      - position: [-5, -4]
      - position: [0, -5]
      - position: [6, -5]
      - position: [12, -4]
    behaviours:
      - angle_gated_pursuit: {target: quarry, speed: 2.2, weight: 3}
  - name: quarry
    agents:
      - {position: [-6, 0], velocity: [2.8, 0]}

# A pursuer cuts across to a passing quarry, while a seeker falls in behind it.
dims: 2
steps: 120
groups:
  - name: pursue
    agents: [position: [0, -6]]
    behaviours:
      - pursue: {target: quarry, max_prediction: 3}
  - name: quarry
    agents:
      - {position: [-2, 0], velocity: [2.9, 0]}
  - name: seek
    agents: [position: [0, -6]]
    behaviours:
      - seek: {target: quarry}

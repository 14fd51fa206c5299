# A threat passes between evaders, who run from where it will be, and fleers.
dims: 2
steps: 200
groups:
  - name: evade
    agents: [position: [0, 0.6], position: [2, 0.8], position: [4, 0.6]]
    behaviours:
      - evade: {target: threat, panic_distance: 2.5, max_prediction: 2}
  - name: threat
    agents:
      - {position: [-8, 0], velocity: [3, 0]}
  - name: flee
    agents: [position: [0, -0.6], position: [2, -0.8], position: [4, -0.6]]
    behaviours:
      - flee: {target: threat, panic_distance: 2.5}

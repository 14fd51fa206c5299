walkable: [[0, 0], [9, 0], [9, 4], [5, 4], [5, 8], [0, 8]]
obstacles:
  - polygon: [[2, 4], [3, 4], [3.5, 5], [2.5, 4.5], [2, 6]]
exits:
  top: [[0, 7], [5, 7], [5, 8], [0, 8]]
groups:
  - {name: a, agents: agents.csv, exits: top, behaviours: [seek]}
  - {name: b, agents: agents.csv, radius: 0.1, behaviours: [navigate: {to: top}]}

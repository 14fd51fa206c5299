# Agents keep one velocity, and slide round whatever is in the way.
dims: 2
steps: 330
obstacles:
  - sphere: {centre: [8, 0.1], radius: 1.5}
groups:
  - name: agents
    agents: [position: [0, -3], position: [0, -2], position: [0, -1], position: [0, 1],
             position: [0, 2], position: [0, 3]]
    behaviours:
      - move: {velocity: [2.4, 0]}

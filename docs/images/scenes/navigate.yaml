# Walkers find their way round the walls. The broad one does not fit the gap.
dims: 2
steps: 600
obstacles:
  - box: {min: [-3, -4], max: [-2.8, -0.25]}
  - box: {min: [-3, 0.25], max: [-2.8, 3]}
  - sphere: {centre: [0.5, 0.3], radius: 1.2}
  - polygon: [[3, -2], [5, -2], [5, 2], [3, 2], [3, 1.8], [4.8, 1.8], [4.8, -1.8], [3, -1.8]]
groups:
  - name: walkers
    radius: 0.15
    max_speed: 2
    agents:
      - position: [-7, -0.6]
      - position: [-7, -3]
      - position: [4, -0.5]
      - {position: [-7, 0], radius: 0.35}
    behaviours:
      - navigate: {target: [7, 0]}

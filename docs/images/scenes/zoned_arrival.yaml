# Agents slow to a crawl as they near the zone round a point.
dims: 2
steps: 205
groups:
  - name: travellers
    agents:
      - {position: [-9, 2], velocity: [0, 4]}
      - {position: [-9, -2], velocity: [0, -4]}
      - {position: [9, 2], velocity: [0, 4]}
      - {position: [9, -2], velocity: [0, -4]}
      - {position: [-10, 0]}
      - {position: [10, 0]}
    behaviours:
      - zoned_arrival: {target: [0, 0], speed: 3, weight: 2}

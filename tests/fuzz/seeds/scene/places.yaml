dt: 0.1
stall_time: 1
walkable: grid.map
doors:
  north: {from: [4, 3], to: [4, 4], schedule: [{at: 0.1, open: false}, {at: 2.6, open: true}]}
  south: {from: [5, 0], to: [5, 1], open: true}
exits:
  east: {box: {min: [7, 0], max: [8, 1]}}
  hatch: {sphere: {centre: [7, 3], radius: 0.5}}
sources:
  tram: {group: a, box: {min: [0, 0], max: [1, 4]}, rate: 2, start: 0, end: 9, total: 7, speed: 1}
lines:
  gate: {from: [3, 0], to: [3, 4]}
areas:
  lawn: {polygon: [[1, 0], [3, 0], [2, 4]], start: 0, end: 5}
groups:
  - name: a
    count: 3
    preset: pedestrian
    start_delay: {min: 0, max: 1}
    behaviours:
      - navigate: {to: [east, hatch], congestion: 1}

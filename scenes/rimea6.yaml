# RiMEA test 6: 20 people turn a corner, and none passes through a wall.
version: 1
dims: 2
dt: 0.05
walkable: "POLYGON ((0 0, 12 0, 12 12, 10 12, 10 2, 0 2, 0 0))"
exits:
  end: "POLYGON ((10 11.5, 12 11.5, 12 12, 10 12, 10 11.5))"
groups:
  - name: people
    count: 20
    spawn: {box: {min: [0, 0], max: [6, 2]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [end]}

# RiMEA test 11: 1,000 people prefer the nearer of two doors, and when it jams some take the other.
version: 1
dims: 2
dt: 0.05
walkable: >
  POLYGON ((0 0, 30 0, 30 20, 28 20, 28 20.2, 30 20.2, 30 23, 25 23, 25 20.2, 27 20.2, 27 20,
  22 20, 22 20.2, 24 20.2, 24 23, 19 23, 19 20.2, 21 20.2, 21 20, 0 20, 0 0))
exits:
  near: "POLYGON ((19 22, 24 22, 24 23, 19 23, 19 22))"
  far: "POLYGON ((25 22, 30 22, 30 23, 25 23, 25 22))"
groups:
  - name: people
    count: 1000
    spawn: {box: {min: [2, 2], max: [15, 18]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [near, far]}

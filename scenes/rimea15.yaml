# RiMEA test 15: 500 people round a corner, between straight runs of its least and greatest length.
version: 1
dims: 2
dt: 0.05
walkable: >
  MULTIPOLYGON (((-25 10, -5 10, -5 60, -25 60, -25 10)),
  ((0 60, 0 10, 10 0, 30 0, 30 20, 20 20, 20 60, 0 60)),
  ((35 -21.4, 55 -21.4, 55 60, 35 60, 35 -21.4)))
exits:
  short: "POLYGON ((-25 10, -5 10, -5 10.5, -25 10.5, -25 10))"
  corner: "POLYGON ((29.5 0, 30 0, 30 20, 29.5 20, 29.5 0))"
  long: "POLYGON ((35 -21.4, 55 -21.4, 55 -20.9, 35 -20.9, 35 -21.4))"
groups:
  - name: short
    count: 500
    spawn: {box: {min: [-25, 54], max: [-5, 60]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [short]}
  - name: corner
    count: 500
    spawn: {box: {min: [0, 54], max: [20, 60]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [corner]}
  - name: long
    count: 500
    spawn: {box: {min: [35, 54], max: [55, 60]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [long]}

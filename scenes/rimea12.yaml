# RiMEA test 12: 150 people jam at a passage 1 m wide, and so not at the equal exit after it.
version: 1
dims: 2
dt: 0.05
walkable: >
  POLYGON ((0 0, 10 0, 10 4.5, 15 4.5, 15 0, 25 0, 25 4.5, 25.2 4.5, 25.2 3, 28 3, 28 7,
  25.2 7, 25.2 5.5, 25 5.5, 25 10, 15 10, 15 5.5, 10 5.5, 10 10, 0 10, 0 0))
exits:
  outside: "POLYGON ((27 3, 28 3, 28 7, 27 7, 27 3))"
areas:
  before_passage: {box: {min: [7, 3.5], max: [10, 6.5]}}
  before_exit: {box: {min: [22, 3.5], max: [25, 6.5]}}
groups:
  - name: people
    count: 150
    spawn: {box: {min: [0, 0], max: [5, 10]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [outside]}

# RiMEA test 9: 1,000 people leave a hall by four doors, and take twice as long by two.
# For two: --set 'groups.people.behaviours.navigate.to=[south_west, south_east]'
version: 1
dims: 2
dt: 0.05
# Each door is 1 m wide, in a wall 0.2 m thick, and opens on a porch.
walkable: >
  POLYGON ((0 0, 4 0, 4 -0.2, 2 -0.2, 2 -3, 7 -3, 7 -0.2, 5 -0.2, 5 0,
  25 0, 25 -0.2, 23 -0.2, 23 -3, 28 -3, 28 -0.2, 26 -0.2, 26 0, 30 0,
  30 20, 26 20, 26 20.2, 28 20.2, 28 23, 23 23, 23 20.2, 25 20.2, 25 20,
  5 20, 5 20.2, 7 20.2, 7 23, 2 23, 2 20.2, 4 20.2, 4 20, 0 20, 0 0))
exits:
  south_west: "POLYGON ((2 -3, 7 -3, 7 -2, 2 -2, 2 -3))"
  south_east: "POLYGON ((23 -3, 28 -3, 28 -2, 23 -2, 23 -3))"
  north_west: "POLYGON ((2 22, 7 22, 7 23, 2 23, 2 22))"
  north_east: "POLYGON ((23 22, 28 22, 28 23, 23 23, 23 22))"
groups:
  - name: people
    count: 1000
    spawn: {box: {min: [2, 2], max: [28, 18]}}
    preset: pedestrian
    behaviours:
      - navigate: {to: [south_west, south_east, north_west, north_east]}

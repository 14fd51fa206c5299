# RiMEA test 4: speed against density, in a corridor that wraps round in place of one 1,000 m long.
# The floor is 200 square metres, so for 3 people on each: --set groups.people.count=600
version: 1
dims: 2
dt: 0.05
steps: 1400
world: {min: [0, 0], max: [20, 10], edges: [wrap, bounce]}
areas:
  centre: {box: {min: [9, 4], max: [11, 6]}, start: 10}
  beside: {box: {min: [9, 2], max: [11, 4]}, start: 10}
  behind: {box: {min: [4, 4], max: [6, 6]}, start: 10}
groups:
  - name: people
    count: 400
    preset: pedestrian
    behaviours:
      # Each walks as near to this as their own top speed allows.
      - move: {velocity: [2, 0]}

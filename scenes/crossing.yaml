# Four blocks of 100 walkers pass through one another to the opposite corners.
version: 1
dims: 2
dt: 0.1
steps: 700
world: {min: [-18, -18], max: [18, 18]}
groups:
  - &block # the other three copy this one, and replace what differs
    name: northeast
    count: 100
    spawn: {box: {min: [-16, -16], max: [-8, -8]}}
    radius: 0.2
    max_speed: 1.3
    solid: true
    avoidance: orca
    behaviours:
      - arrive: {target: [13, 13]}
  - <<: *block
    name: northwest
    spawn: {box: {min: [8, -16], max: [16, -8]}}
    behaviours:
      - arrive: {target: [-13, 13]}
  - <<: *block
    name: southwest
    spawn: {box: {min: [8, 8], max: [16, 16]}}
    behaviours:
      - arrive: {target: [-13, -13]}
  - <<: *block
    name: southeast
    spawn: {box: {min: [-16, 8], max: [-8, 16]}}
    behaviours:
      - arrive: {target: [13, -13]}

# Hawks dive through the 100,000 birds of flock3d, which part to let them by.
version: 1
dims: 3
dt: 0.02
seed: 1
steps: 500
world: {min: [0, 0, 0], max: [110, 110, 110], edges: wrap}
groups:
  - name: birds
    count: 100000
    spawn: {speed: 2}
    radius: 0.3
    max_speed: 3
    max_accel: 4
    behaviours:
      - cohesion: {weight: 1.5, range: 4}
      - separation: {weight: 2, range: 1.3, max_accel: 20}
      - velocity_match: {range: 4}
      # Left on, decelerate_on_stop would brake every bird that is safe.
      - evade: {target: hawks, panic_distance: 15, max_accel: 40, decelerate_on_stop: false}
  - name: hawks
    count: 8
    # They start abreast, so that together they cut the flock in two.
    spawn: {box: {min: [52, 85, 0], max: [58, 95, 110]}}
    radius: 2
    max_speed: 5
    behaviours:
      # A steady dive, bent towards the nearest bird.
      - move: {velocity: [0, -5, 0], weight: 0.04}
      - pursue: {target: birds, max_accel: 2}

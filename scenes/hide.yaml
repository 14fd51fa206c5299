# Two hiders keep a rock between themselves and a roaming threat.
version: 1
dims: 2
steps: 1000
world: {min: [-15.4, -8.66], max: [15.4, 8.66], edges: wrap}
obstacles:
  - sphere: {centre: [-11.5, 5], radius: 1.2}
  - sphere: {centre: [-10, -3.5], radius: 1.5}
  - sphere: {centre: [-5.5, 0.5], radius: 1}
  - sphere: {centre: [-3, 5.5], radius: 0.7}
  - sphere: {centre: [-2.5, -5], radius: 1.3}
  - sphere: {centre: [1, 0.8], radius: 1.5}
  - sphere: {centre: [5.5, -4], radius: 1.1}
  - sphere: {centre: [8, 4.5], radius: 1.4}
  - sphere: {centre: [11, -5.5], radius: 0.6}
  - sphere: {centre: [12, 0], radius: 0.9}
groups:
  - name: hiders
    agents:
      - {position: [2, -5]}
      - {position: [-7, 3]}
    behaviours:
      # Whiskers that point at the hiding spot find the rock in the way, and lead round it.
      - wall_avoidance:
          look: hiding_spot
          max_accel: 20
          main_whisker: 1
          side_whisker: 0.6
          side_whisker_angle_deg: 30
      - otherwise:
          # The evade part serves if there are no spheres to hide behind.
          - hide: {target: threat, evade: {panic_distance: .inf}}
  - name: threat
    agents:
      - {position: [4, 4]}
    behaviours:
      - collision_avoidance
      - otherwise:
          - wander_jitter

# 100,000 starlings over their roost at dusk, with three falcons among them.
version: 1
dims: 3
dt: 0.04
seed: 1
groups:
  - name: starlings
    count: 99997
    spawn: {sphere: {centre: [-60, 0, -50], radius: 70}}
    radius: 0.25
    max_speed: 14
    behaviours:
      # Quick matching holds the flock together. Cohesion would break it into drops.
      - velocity_match: {range: 3.4, half_angle_deg: 180, time_to_target: 0.07, max_accel: 60}
      - separation: {range: 2.8, max_accel: 5}
      # Nearly straight ahead: the wing beat that keeps a bird at full speed.
      - wander_jitter: {distance: 10, radius: 0.3, max_accel: 2.5}
      - seek: {target: [0, 0, 0], max_accel: 1.4}
      # Mobbing a falcon from a safe distance presses the flock into curved sheets.
      - seek: {target: falcons, max_accel: 1.8}
      - evade: {target: falcons, panic_distance: 70, max_accel: 5.5, decelerate_on_stop: false}
      # A soft floor and ceiling, 20 m below and above the roost.
      - flee: {target: [0, -2020, 0], panic_distance: 2000, max_accel: 2.2, decelerate_on_stop: false}
      - flee: {target: [0, 2020, 0], panic_distance: 2000, max_accel: 2.2, decelerate_on_stop: false}
  - name: falcons
    count: 3
    spawn: {sphere: {centre: [0, 0, 0], radius: 90}, speed: 11}
    radius: 0.6
    max_speed: 12
    behaviours:
      - seek: {target: [0, 0, 0], max_accel: 2.2}
      - wander_jitter: {distance: 4, max_accel: 1.8}

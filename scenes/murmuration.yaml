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
      - velocity_match: {range: 4, half_angle_deg: 180, time_to_target: 0.1, max_accel: 60}
      - separation: {range: 2.8, max_accel: 5}
      - wander_jitter: {distance: 10, radius: 0.3, max_accel: 2.5}
      - seek: {target: [0, 0, 0], max_accel: 1.4}
      - seek: {target: falcons, max_accel: 1.6}
      - evade: {target: falcons, panic_distance: 65, max_accel: 5.5, decelerate_on_stop: false}
      - flee: {target: [0, -2020, 0], panic_distance: 2000, max_accel: 2.5, decelerate_on_stop: false}
      - flee: {target: [0, 2020, 0], panic_distance: 2000, max_accel: 2.5, decelerate_on_stop: false}
  - name: falcons
    count: 3
    spawn: {sphere: {centre: [0, 0, 0], radius: 90}, speed: 11}
    radius: 0.5
    max_speed: 13
    behaviours:
      - pursue: {target: starlings, max_accel: 1}
      - seek: {target: [0, 0, 0], max_accel: 1.9}
      - wander_jitter: {distance: 4, max_accel: 1.5}

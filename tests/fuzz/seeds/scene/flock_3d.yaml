version: 1
dims: 3
dt: 0.02
seed: 5
steps: 10
world: {min: [0, 0, 0], max: [9, 9, 9], edges: [wrap, bounce, open]}
obstacles:
  - box: {min: [1, 1, 1], max: [2, 2, 2]}
  - sphere: {centre: [6, 6, 6], radius: 1}
sources:
  vent: {group: a, sphere: {centre: [3, 7, 3], radius: 1}, rate: 9, velocity: [1, 0, 0]}
groups:
  - name: a
    count: 9
    spawn: {sphere: {centre: [4, 4, 4], radius: 3}, speed: 2}
    max_speed: {mean: 3, sd: 0.5}
    solid: true
    accel_limit: 20
    turn_speed: 5
    behaviours:
      - cohesion: {range: 4, half_angle_deg: 120, weight: 1.5}
      - separation: {range: 1, max_accel: 25, among: [a]}
      - velocity_match: {range: 3, time_to_target: 0.1}
      - collision_avoidance: {range: 2, distance_between: 0.1}
      - wall_avoidance: {main_whisker: 1, side_whisker: 0.7, distance: 0.5}

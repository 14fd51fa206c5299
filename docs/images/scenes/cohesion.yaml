# Scattered agents draw together into knots.
dims: 2
steps: 130
seed: 3
groups:
  - name: agents
    count: 44
    spawn: {box: {min: [0, 0], max: [26, 13]}, speed: 1.5}
    max_speed: 1.5
    behaviours:
      - cohesion: {range: 5, half_angle_deg: 180, max_accel: 2.5}

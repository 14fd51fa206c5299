# Wanderers set out from a line.
dims: 2
steps: 300
groups:
  - name: wanderers
    count: 7
    spawn: {box: {min: [-8, -1], max: [8, 1]}}
    behaviours:
      - wander_angle: {radius: 1, rate_deg: 15, max_accel: 6}

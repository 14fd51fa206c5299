# Wanderers set out from a line.
dims: 2
steps: 300
groups:
  - name: wanderers
    count: 7
    spawn: {box: {min: [-8, -1], max: [8, 1]}}
    behaviours:
      - wander_jitter: {radius: 1.4}

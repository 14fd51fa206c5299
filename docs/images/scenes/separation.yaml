# A huddle bursts apart.
dims: 2
steps: 90
groups:
  - name: agents
    count: 40
    spawn: {box: {min: [-4, -0.8], max: [4, 0.8]}}
    radius: 0.2
    max_speed: 2.5
    behaviours:
      - separation: {range: 2, max_accel: 1.5}

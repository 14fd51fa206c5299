# A seeker overshoots a point again and again.
dims: 2
steps: 620
groups:
  - name: seeker
    agents:
      - {position: [-6, 0], velocity: [0, 2]}
    max_speed: 8
    behaviours:
      - seek: {target: [0, 0], max_accel: 4}

# 75 boids gather into flocks, while four loners roam among them.
version: 1
dims: 2
steps: 1000
world: {min: [-20.53, -11.55], max: [20.53, 11.55], edges: wrap}
groups:
  - name: boids
    count: 75
    max_speed: 3
    max_accel: 4
    behaviours:
      # A list is a weighted sum: stay together, keep apart, and fly alike.
      - cohesion: {weight: 1.5, range: 4}
      - separation: {weight: 2, range: 1.3, max_accel: 20}
      - velocity_match: {range: 4}
      - otherwise:   # with nobody in sight
          - wander_jitter
  - name: loners
    agents:
      - {position: [-14.3, 0]}
      - {position: [12.2, 0]}
      - {position: [0, 5.2]}
      - {position: [0, -5.01]}
    max_speed: 3
    max_accel: 4
    behaviours:
      - collision_avoidance
      - otherwise:
          - wander_jitter

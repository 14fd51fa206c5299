# Five wingmen fly in formation behind a wandering leader.
version: 1
dims: 2
steps: 600
groups:
  - name: leader
    agents:
      - {position: [0, 0]}
    max_speed: 3
    behaviours:
      - wander_jitter: {max_accel: 6.666}
  - name: wingmen
    # Each has its own place: so far ahead of the leader, and so far to its left.
    agents:
      - {position: [-2.54, -2.2], offset: [-0.6, 0.6]}
      - {position: [-3.6, 1.01], offset: [-0.6, -0.6]}
      - {position: [-4.19, -0.36], offset: [-1.2, 0]}
      - {position: [-1.65, 2.28], offset: [-1.2, -1.2]}
      - {position: [-1.28, -0.78], offset: [-1.2, 1.2]}
    max_speed: 4   # above the leader's, to catch up
    behaviours:
      - offset_pursuit: {target: leader}
      - separation: {range: 0.8}

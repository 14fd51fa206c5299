# A chaser heads straight for a wanderer, and so trails behind it.
version: 1
dims: 2
steps: 1000
world: {min: [-10.27, -5.775], max: [10.27, 5.775], edges: wrap}
groups:
  - name: chaser
    agents:
      - {position: [0, 0]}
    behaviours:
      # A group's name as a target means its nearest agent.
      - seek: {target: wanderer}
  - name: wanderer
    agents:
      - {position: [3, 0]}
    behaviours:
      - wander_jitter: {max_accel: 6.666}

# A chaser heads for where a wanderer is going to be, and cuts its corners.
version: 1
dims: 2
steps: 1000
world: {min: [-10.27, -5.775], max: [10.27, 5.775], edges: wrap}
groups:
  - name: chaser
    agents:
      - {position: [0, 0]}
    behaviours:
      # It looks up to max_prediction seconds ahead, 1 by default.
      - pursue: {target: wanderer}
  - name: wanderer
    agents:
      - {position: [3, 0]}
    behaviours:
      - wander_jitter: {max_accel: 6.666}

# Two ways to roam: by an angle that drifts, and by a point that jitters.
version: 1
dims: 2
steps: 1000
world: {min: [-10.27, -5.775], max: [10.27, 5.775], edges: wrap}
groups:
  - name: drifter
    agents:
      - {position: [-3, 0]}
    behaviours:
      # The angle turns with the agent, so a turn tends to go on: it draws loops.
      - wander_angle: {radius: 2, max_accel: 6.666}
  - name: jitterer
    agents:
      - {position: [3, 0]}
    behaviours:
      # The point stays in the world's frame, so a turn dies away: it meanders.
      - wander_jitter: {max_accel: 6.666}

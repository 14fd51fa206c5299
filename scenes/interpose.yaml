# A referee keeps between two wandering rivals.
version: 1
dims: 2
steps: 1000
world: {min: [-15.4, -8.66], max: [15.4, 8.66], edges: wrap}
groups:
  - name: referee
    agents:
      - {position: [0, 0]}
    behaviours:
      # Ids count from 0 through the groups, so the rivals are 1 and 2.
      - interpose: {between: [{agent: 1}, {agent: 2}]}
  - name: rivals
    agents:
      - {position: [-2.5, -1.8]}
      - {position: [3, 0]}
    behaviours:
      - wander_jitter: {max_accel: 6.666}

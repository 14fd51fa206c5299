# One agent travels to a point, slows down and comes to rest on it.
version: 1
dims: 2
steps: 250
groups:
  - name: traveller
    agents:
      - {position: [-4, -2]}
    behaviours:
      # It slows within slow_radius, 1 by default. Put seek here and it overshoots for ever.
      - arrive: {target: [4, 1.5]}

# Prey runs for home, and swings wide of a hunter that tries to cut it off.
version: 1
dims: 2
steps: 360
groups:
  - name: prey
    agents:
      - {position: [-12, 0]}
    max_speed: 5
    behaviours:
      # The evade never lets go, however far off the hunter is, so home must weigh more.
      - angle_gated_evade: {target: hunter, speed: 10, weight: 1.6}
      - zoned_arrival: {target: [12, 0], speed: 10, weight: 2}
  - name: hunter
    agents:
      - {position: [0, 5]}
    behaviours:
      # From the side it aims ahead of the prey; from in front or behind, straight at it.
      - angle_gated_pursuit: {target: prey, speed: 3.5, weight: 3}

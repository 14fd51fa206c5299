# An agent lets a chaser come close, then runs from where the chaser is going to be.
version: 1
dims: 2
steps: 1000
world: {min: [-8.21, -4.62], max: [8.21, 4.62], edges: wrap}
groups:
  - name: evader
    agents:
      - {position: [0, 0]}
    behaviours:
      # panic_distance is measured to the predicted point, so a fast chaser is noticed sooner.
      - evade: {target: chaser, panic_distance: 1}
  - name: chaser
    agents:
      - {position: [-6.13, 2.03]}
    behaviours:
      - seek: {target: evader}

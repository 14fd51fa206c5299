# Bystanders scatter as a threat passes through them.
dims: 2
steps: 330
groups:
  - name: bystanders
    count: 36
    spawn: {box: {min: [-7, -1.2], max: [9, 1.2]}}
    behaviours:
      - flee: {target: threat, panic_distance: 4}
  - name: threat
    agents:
      - {position: [-11, 0], velocity: [2.2, 0], radius: 0.45}

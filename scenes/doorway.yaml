# 200 walkers leave a room through a door 1.2 m wide, and gather in the hall beyond.
version: 1
dims: 2
dt: 0.1
steps: 1200
# One outline runs round the room, the door and the hall.
walkable: >
  POLYGON ((-10 -6, 0 -6, 0 -0.6, 0.2 -0.6, 0.2 -6, 18 -6, 18 6, 0.2 6, 0.2 0.6, 0 0.6,
  0 6, -10 6, -10 -6))
groups:
  - name: walkers
    count: 200
    spawn: {box: {min: [-10, -6], max: [-1, 6]}}
    radius: 0.2
    max_speed: {mean: 1.3, sd: 0.15}
    solid: true
    avoidance: orca
    behaviours:
      # The path ends far enough away that those who have arrived do not block the door.
      - follow_path: {path: [[-0.5, 0], [16, 0]], look_ahead: 3}

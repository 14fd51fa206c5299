# RiMEA test 1: one person walks 40 m of corridor at 1.33 m/s, which must take 26 to 34 s.
version: 1
dims: 2
dt: 0.05
walkable: "POLYGON ((-1 0, 42 0, 42 2, -1 2, -1 0))"
exits:
  end: "POLYGON ((40 0, 42 0, 42 2, 40 2, 40 0))"
groups:
  - name: people
    agents:
      - position: [0, 1]
    preset: pedestrian
    max_speed: 1.33
    behaviours:
      - navigate: {to: [end]}

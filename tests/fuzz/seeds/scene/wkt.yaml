walkable: "MULTIPOLYGON (((0 0, 6 0, 6 6, 0 6), (2 2, 3 2, 3 3)), ((5 1, 9 1, 9 3, 5 3, 5 1)))"
obstacles:
  - polygon: "SRID=4326;POLYGON Z ((4 4 0, 5 4 0, 5 5 1, 4 4 0))"
  - sphere: {centre: [1, 4], radius: 0.5}
exits:
  out: "GEOMETRYCOLLECTION (POLYGON ((8 1, 10 1, 10 3, 8 3)), POLYGON EMPTY)"
groups:
  - name: a
    count: 4
    spawn: {area: "POLYGON ((0 0, 4 0, 0 6, 0 0))", speed: 1}
    radius: {min: 0.1, max: 0.3}
    solid: true
    behaviours:
      - navigate: {to: out}

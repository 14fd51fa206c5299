#agents 7
#set groups.a.radius={min: 0.2, max: 0.4}
#set groups.b.behaviours.+=separation
#set groups.0.behaviours.seek.weight=3
#set obstacles.-1.sphere.radius=1
#set groups.b.behaviours.0=null
world: {min: [500000, 0], max: [500020, 20], edges: bounce}
obstacles: [sphere: {center: [500005, 5], radius: 2}]
groups:
  - &first {name: a, count: 3, behaviours: [seek: {target: [500001, 1]}]}
  - <<: *first
    name: "b"

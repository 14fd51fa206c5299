target_sources(throng PRIVATE
  follow_path.c
  group_behaviours.c
  reference.c
  situation.c
  space.c
  steering.c
  target_behaviours.c
  vehicle.c
  wall_avoidance.c
  walls.c
  wander.c)

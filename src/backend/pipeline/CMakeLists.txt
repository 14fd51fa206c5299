target_sources(
  throng
  PRIVATE device.c
          piece_tree.c
          pipeline.c
          plan.c
          plan_behaviours.c
          plan_grid.c
          plan_rosters.c
          plan_senses.c
          plan_wall_map.c
          plan_walls.c
          probe.c
          queries.c
          simulation.c
          stages.c
          table.c)

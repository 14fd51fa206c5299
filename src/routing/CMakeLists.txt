target_sources(
  throng
  PRIVATE barriers.c
          export.c
          fences.c
          forecast.c
          gaps.c
          goals.c
          layouts.c
          mesh.c
          mesh_divide.c
          passages.c
          planner.c
          queue.c
          routes.c
          sizes.c
          spread.c)

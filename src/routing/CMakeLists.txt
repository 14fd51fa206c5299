target_sources(
  throng
  PRIVATE barriers.c
          export.c
          fences.c
          gaps.c
          goals.c
          list.c
          mesh.c
          mesh_divide.c
          passages.c
          planner.c
          routes.c
          spread.c)

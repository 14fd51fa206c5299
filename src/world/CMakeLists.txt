target_sources(throng PRIVATE agents.c doors.c edit.c events.c eviction.c inspect.c kernel_state.c outcome.c read.c retune.c room.c routes.c selection.c summary.c world.c)
target_compile_definitions(throng PRIVATE THRONG_VERSION="${PROJECT_VERSION}")

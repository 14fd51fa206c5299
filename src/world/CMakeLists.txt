target_sources(throng PRIVATE inspect.c outcome.c retune.c summary.c world.c)
target_compile_definitions(throng PRIVATE THRONG_VERSION="${PROJECT_VERSION}")

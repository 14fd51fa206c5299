target_sources(throng PRIVATE population.c)

target_sources(throng PRIVATE sample.c stages.c trial.c twin.c validation.c)

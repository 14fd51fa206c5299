target_sources(throng PRIVATE crowd_stages.c sample.c stages.c trial.c twin.c validation.c)

target_sources(throng PRIVATE crowd_stages.c sample.c stages.c trial.c twin.c user_kernels.c validation.c)

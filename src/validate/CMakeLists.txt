target_sources(throng PRIVATE
  crowd_stages.c event_checks.c observe.c place_checks.c route_stages.c sample.c source_checks.c
  stages.c trial.c turnover.c twin.c user_kernels.c validation.c)

/* What a scene's routes will take, judged by the first that are made. So routes that would be too
 * many or too large are refused before most of the work. */
#ifndef THRONG_ROUTING_FORECAST_H
#define THRONG_ROUTING_FORECAST_H

#include "support/key_map.h"
#include "throng.h"

/* Charts, or fields. */
typedef struct route_tally {
    uint64_t expected, made;
    uint64_t bytes; /* of those made */
} route_tally;

/* Start from {0}, and free `seen.entries`. */
typedef struct route_forecast {
    key_map seen;
    route_tally charts, fields;
    uint64_t uses; /* of a field by a behaviour */
} route_forecast;

/* These fail with THRONG_ERROR_INPUT, and a message that names no place, past a limit. */
throng_status fail_routed_walls(size_t edges, throng_error *error);
throng_status forecast_uses(route_forecast *forecast, uint64_t more, throng_error *error);

/* Expects `count` more in one of the forecast's tallies, unless it has seen the key. */
throng_status forecast_expect(route_forecast *forecast, route_tally *tally, uint64_t key,
                              uint32_t count, throng_error *error);

/* Counts one that has been made, and judges the rest by it. */
throng_status forecast_made(route_forecast *forecast, route_tally *tally, size_t bytes,
                            throng_error *error);

#endif

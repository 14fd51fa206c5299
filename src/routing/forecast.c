#include "routing/forecast.h"

#include "scene/scene_limits.h"
#include "support/error.h"
#include "support/memory_room.h"

#define ONE_FOR_EACH "there is one for each destination, size of body and layout of the doors"

throng_status fail_routed_walls(size_t edges, throng_error *error) {
    return FAIL(error, THRONG_ERROR_INPUT,
                "the walls have %zu edges, above the limit of %d for finding routes", edges,
                MAX_ROUTED_WALLS);
}

throng_status forecast_uses(route_forecast *forecast, uint64_t more, throng_error *error) {
    forecast->uses += more;
    if (forecast->uses > MAX_ROUTES) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "brings the routes above the limit of %d; in each navigate " ONE_FOR_EACH,
                    MAX_ROUTES);
    }
    return THRONG_OK;
}

throng_status forecast_expect(route_forecast *forecast, route_tally *tally, uint64_t key,
                              uint32_t count, throng_error *error) {
    if (key_map_get(&forecast->seen, key)) {
        return THRONG_OK;
    }
    tally->expected += count;
    return key_map_put(&forecast->seen, key, tally) ? THRONG_OK : fail_memory(error);
}

static uint64_t bytes_to_come(const route_tally *tally) {
    bool can_tell = tally->made > 0 && tally->expected > tally->made;
    return can_tell ? tally->bytes / tally->made * (tally->expected - tally->made) : 0;
}

throng_status forecast_made(route_forecast *forecast, route_tally *tally, size_t bytes,
                            throng_error *error) {
    tally->made++;
    tally->bytes += bytes;
    uint64_t to_come = bytes_to_come(&forecast->charts) + bytes_to_come(&forecast->fields);
    uint64_t whole = forecast->charts.bytes + forecast->fields.bytes + to_come;
    if (whole > MAX_ROUTE_BYTES) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "the routes would take about %s, above the limit of %zu MiB; " ONE_FOR_EACH,
                    size_in_words(whole).text, MAX_ROUTE_BYTES / MEBIBYTE);
    }
    bool is_time_to_look = (tally->made & (tally->made - 1)) == 0;
    shortage why;
    if (is_time_to_look && memory_is_short(written_bytes(to_come), &why)) {
        return FAIL(error, THRONG_ERROR_INPUT, "too large: the routes need a further %s", why.text);
    }
    return THRONG_OK;
}

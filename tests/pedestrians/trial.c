#include "pedestrians/trial.h"

#include "support/outcomes.h"

#include <math.h>
#include <string.h>

conditions also(conditions given, const char *format, ...) {
    assert_true(given.count < MOST_OVERRIDES);
    va_list values;
    va_start(values, format);
    int length = vsnprintf(given.overrides[given.count], sizeof *given.overrides, format, values);
    va_end(values);
    assert_in_range(length, 1, sizeof *given.overrides - 1);
    given.count++;
    return given;
}

static throng_scene *load(const char *source, conditions given) {
    const char *overrides[MOST_OVERRIDES];
    for (size_t k = 0; k < given.count; k++) {
        overrides[k] = given.overrides[k];
    }
    throng_scene_options options = {sizeof options, .overrides = overrides,
                                    .override_count = given.count};
    throng_scene *scene = NULL;
    if (strchr(source, ':')) {
        assert_ok(throng_scene_parse(source, strlen(source), "trial", &options, &scene, &error));
    } else {
        assert_ok(throng_scene_load(source, &options, &scene, &error));
    }
    return scene;
}

/* Takes the scene over. */
static throng_world *start(throng_scene *scene) {
    throng_world_def def = {sizeof def, .backend = THRONG_BACKEND_CPU, .threads = 1};
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, &def, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

throng_world *begin_trial(const char *source, conditions given) {
    return start(load(source, given));
}

double time_of(const throng_world *world) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    return info.time;
}

void run_for(throng_world *world, double seconds) {
    for (double end = time_of(world) + seconds - 1e-6; time_of(world) < end;) {
        step_world(world, 1);
    }
}

static double flow_between(const passages *passed, size_t first, size_t last) {
    assert_true(first < last && last < passed->count);
    return (double)(last - first) / (passed->times[last] - passed->times[first]);
}

double flow_of(const passages *passed) {
    return flow_between(passed, 0, passed->count - 1);
}

double middle_flow_of(const passages *passed) {
    return flow_between(passed, passed->count / 10, passed->count - 1 - passed->count / 10);
}

double last_of(const passages *passed) {
    assert_true(passed->count > 0);
    return passed->times[passed->count - 1];
}

static void note_passages(throng_world *world, throng_place_kind kind, uint32_t count,
                          passages *places) {
    assert_true(count <= MOST_PLACES);
    for (uint32_t k = 0; k < count; k++) {
        throng_tally tally = tally_of(world, kind, k);
        assert_true(tally.agents <= MOST_PEOPLE);
        while (places[k].count < tally.agents) {
            places[k].times[places[k].count++] = tally.last_time;
        }
    }
}

evacuation evacuate(const char *source, conditions given, step_watcher *watch, void *context) {
    throng_scene *loaded = load(source, given);
    throng_scene_info scene = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(loaded, &scene);
    throng_world *world = start(loaded);
    assert_true(scene.areas <= MOST_PLACES);

    evacuation record = {0};
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    while (outcome.state == THRONG_RUN_GOING && record.time < MOST_SECONDS - 1) {
        if (watch) {
            watch(world, context);
        }
        step_world(world, 1);
        record.time = time_of(world);
        note_passages(world, THRONG_PLACE_EXIT, scene.exits, record.exits);
        note_passages(world, THRONG_PLACE_LINE, scene.lines, record.lines);
        for (uint32_t k = 0; k < scene.areas; k++) {
            record.present[k][(size_t)ceil(record.time - 1e-6)] =
                (unsigned)tally_of(world, THRONG_PLACE_AREA, k).agents;
        }
        assert_ok(throng_world_get_outcome(world, &outcome, &error));
    }
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
    record.max_overlap = summarise_world(world).max_overlap;
    throng_world_destroy(world);
    return record;
}

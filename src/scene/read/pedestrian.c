/* `preset: pedestrian` and `avoidance: pedestrian`. docs/validation.md shows what these numbers
 * were fitted to; run ./dev validation after changing one. */
#include "scene/read/reader.h"

#include "scene/scene_defaults.h"
#include "support/error.h"

static const group_defaults PLAIN = {
    .radius = {.low = DEFAULT_RADIUS, .high = DEFAULT_RADIUS},
    .max_speed = {.low = DEFAULT_MAX_SPEED, .high = DEFAULT_MAX_SPEED},
    .max_accel = DEFAULT_MAX_ACCEL,
};

/* With this much acceleration, a behaviour can ask for any walking velocity at once. */
static const group_defaults PEDESTRIAN = {
    .radius = {.low = 0.18, .high = 0.18},
    .max_speed = {.low = 1.4 - 3 * 0.15, .high = 1.4 + 3 * 0.15, .sd = 0.15},
    .max_accel = 30,
    .is_pedestrian = true,
};

static const scene_pedestrian CALIBRATED = {
    .enabled = true,
    .range = 1.3,
    .time_gap = 0.445,
    .jam_density = 5.4,
    .comfort_time = 0.42,
    .relief = 3,
    .acceleration = 2.2,
    .creep_speed = 0.05,
};

/* Wide enough for any units, and narrow enough for their squares to stay within a float. */
static const number_range SCALE = {1e-6, 1e6, "a number from 1e-6 to 1e6"};

throng_status read_preset(const scene_reader *reader, const node *at, group_defaults *defaults) {
    unsigned choice = 0;
    TRY(read_choice(at, NAMES("pedestrian"), &choice, reader->error));
    if (at && reader->scene->dims != 2) {
        return FAIL_AT(reader->error, at, "pedestrians walk in 2D only, and dims is 3");
    }
    *defaults = at ? PEDESTRIAN : PLAIN;
    return THRONG_OK;
}

throng_status read_pedestrian(const scene_reader *reader, const node *at, double largest_radius,
                              scene_group *group) {
    throng_error *error = reader->error;
    if (reader->scene->dims != 2) {
        return FAIL_AT(error, at, "pedestrians walk in 2D only, and dims is 3");
    }
    TRY(check_keys(at && at->text && same_key(at->text, "pedestrian") ? NULL : at,
                   NAMES("range", "time_gap", "jam_density", "comfort_time", "relief",
                         "acceleration", "creep_speed", "keep"),
                   error));
    scene_pedestrian *model = &group->pedestrian;
    *model = CALIBRATED;
    model->range = greater(model->range, 6 * largest_radius);
    model->memory = scene_claim_memories(reader->scene, group, 1, "pedestrian");
    TRY(read_number(node_get(at, "range"), &SCALE, &model->range, error));
    TRY(read_number(node_get(at, "time_gap"), &SCALE, &model->time_gap, error));
    TRY(read_number(node_get(at, "jam_density"), &SCALE, &model->jam_density, error));
    TRY(read_number(node_get(at, "comfort_time"), &SCALE, &model->comfort_time, error));
    TRY(read_number(node_get(at, "relief"), &size_number, &model->relief, error));
    TRY(read_number(node_get(at, "acceleration"), &positive_number, &model->acceleration, error));
    TRY(read_number(node_get(at, "creep_speed"), &size_number, &model->creep_speed, error));
    unsigned side = 0;
    TRY(read_choice(node_get(at, "keep"), NAMES("right", "left"), &side, error));
    model->keeps_left = side == 1;
    return THRONG_OK;
}

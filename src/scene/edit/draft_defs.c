/* Structs for the commonest things in a scene. Each field is only a short way to set a path. */
#include "scene/edit/draft.h"

#include "scene/geometry/space.h"
#include "scene/scene_defaults.h"
#include "support/arguments.h"
#include "support/sized.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const throng_scene_def default_scene = {
    .size = sizeof default_scene, .dims = DEFAULT_DIMS, .dt = DEFAULT_DT, .seed = DEFAULT_SEED};

static const throng_group_def default_group = {.size = sizeof default_group,
                                               .radius = DEFAULT_RADIUS,
                                               .max_speed = DEFAULT_MAX_SPEED,
                                               .max_accel = DEFAULT_MAX_ACCEL};

static void fill(void *theirs, size_t size, const void *defaults, size_t our_size) {
    if (theirs && size >= sizeof size) {
        memset(theirs, 0, size);
        memcpy(theirs, &size, sizeof size);
        sized_export(theirs, defaults, our_size);
    }
}

void throng_scene_def_init(throng_scene_def *def, size_t size) {
    fill(def, size, &default_scene, sizeof default_scene);
}

void throng_group_def_init(throng_group_def *def, size_t size) {
    fill(def, size, &default_group, sizeof default_group);
}

/* The draft remembers a failure, so these need not check each call. */
static void set_unless(throng_draft *draft, const char *path, double value, double initial) {
    if (value != initial) {
        (void)throng_draft_set_number(draft, path, value);
    }
}

static bool is_box(const double min[3], const double max[3]) {
    return squared_length(min) != 0 || squared_length(max) != 0;
}

static void define_scene(throng_draft *draft, const throng_scene_def *given) {
    throng_scene_def def = default_scene;
    sized_overlay(&def, sizeof def, given);
    set_unless(draft, "dims", def.dims, default_scene.dims);
    set_unless(draft, "dt", def.dt, default_scene.dt);
    if (def.seed != default_scene.seed) {
        char digits[NUMBER_ROOM];
        (void)snprintf(digits, sizeof digits, "%" PRIu64, def.seed);
        (void)throng_draft_set_text(draft, "seed", digits);
    }
    if (is_box(def.min, def.max)) {
        (void)throng_draft_set_vector(draft, "world.min", def.min);
        (void)throng_draft_set_vector(draft, "world.max", def.max);
    }
    if (def.edges == THRONG_EDGE_WRAP || def.edges == THRONG_EDGE_BOUNCE) {
        (void)throng_draft_set_text(draft, "world.edges",
                                    def.edges == THRONG_EDGE_WRAP ? "wrap" : "bounce");
    } else {
        set_unless(draft, "world.edges", def.edges, THRONG_EDGE_OPEN);
    }
}

throng_status throng_draft_create(const throng_scene_def *def, throng_draft **draft,
                                  throng_error *error) {
    NEED(draft);
    NEED_SIZE(def);
    throng_scene_def given;
    sized_import(&given, sizeof given, def);
    ENTER_LIBRARY(given.allocator);
    TRY(draft_create(draft, error));
    if (def) {
        define_scene(*draft, def);
    }
    return THRONG_OK;
}

throng_status throng_draft_add_group(throng_draft *draft, const throng_group_def *def) {
    throng_group_def group = default_group;
    sized_overlay(&group, sizeof group, def);
    if (!draft || !group.name) {
        return draft_refuse(draft, "a group needs a name");
    }
    (void)throng_draft_set_text(draft, "groups.+.name", group.name);
    (void)throng_draft_set_number(draft, "groups.-1.count", group.count);
    if (group.solid) {
        (void)throng_draft_set_text(draft, "groups.-1.solid", "true");
    }
    set_unless(draft, "groups.-1.radius", group.radius, default_group.radius);
    set_unless(draft, "groups.-1.max_speed", group.max_speed, default_group.max_speed);
    set_unless(draft, "groups.-1.max_accel", group.max_accel, default_group.max_accel);
    set_unless(draft, "groups.-1.spawn.speed", group.spawn_speed, default_group.spawn_speed);
    if (is_box(group.spawn_min, group.spawn_max)) {
        (void)throng_draft_set_vector(draft, "groups.-1.spawn.box.min", group.spawn_min);
        (void)throng_draft_set_vector(draft, "groups.-1.spawn.box.max", group.spawn_max);
    }
    return draft->failure.status;
}

throng_status throng_draft_add_obstacle(throng_draft *draft, const throng_shape *shape) {
    throng_shape given;
    sized_import(&given, sizeof given, shape);
    if (!draft || !given.points) {
        return draft_refuse(draft, "an obstacle needs points");
    }
    if (given.form == THRONG_FORM_SPHERE && given.point_count == 1) {
        (void)throng_draft_set_vector(draft, "obstacles.+.sphere.centre", given.points);
        return throng_draft_set_number(draft, "obstacles.-1.sphere.radius", given.radius);
    }
    if (given.form == THRONG_FORM_BOX && given.point_count == 2) {
        (void)throng_draft_set_vector(draft, "obstacles.+.box.min", given.points);
        return throng_draft_set_vector(draft, "obstacles.-1.box.max", given.points + 3);
    }
    if (given.form == THRONG_FORM_RING && given.point_count >= 3) {
        return throng_draft_set_points(draft, "obstacles.+.polygon", given.points,
                                       given.point_count);
    }
    return draft_refuse(draft, "expected an obstacle to be a sphere with one point, a box with two "
                               "or a ring with three or more");
}

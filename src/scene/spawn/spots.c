/* The host knows the walls and the routes, so it finds where bodies fit. The kernels then need only
 * pick a point in one of these boxes, and see whether somebody stands there. */
#include "scene/spawn/spots.h"

#include "routing/routes.h"
#include "scene/spawn/ground.h"

#include <string.h>

enum {
    MOST_HALVINGS = 12
};

static bool region_holds_spot(const ground *on, const scene_spot *spot, double reach) {
    const spawn_region *region = on->region;
    if (region->kind == REGION_SPHERE) {
        double offset[3];
        short_offset(on->space->scene, region->centre, spot->centre, offset);
        return sqrt(squared_length(offset)) + reach <= region->radius;
    }
    return region->kind == REGION_BOX || (index_encloses(&on->area, spot->centre, 0) &&
                                          !index_is_near(&on->area, spot->centre, reach));
}

/* Together the spots should cover the region several times over. */
static void widen_to_box(const ground *on, scene_spot *spot) {
    const throng_scene *scene = on->space->scene;
    double middle[3];
    double offset[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = (on->box.min[axis] + on->box.max[axis]) / 2;
    }
    short_offset(scene, middle, spot->centre, offset);
    for (int axis = 0; axis < 3; axis++) {
        double side = on->box.max[axis] - on->box.min[axis];
        double room = on->goes_round[axis] ? side : side / 2 - fabs(offset[axis]);
        spot->half_sides[axis] = clamped(room, 0, side / (scene->dims == 2 ? 16 : 8));
    }
}

static void widen(const ground *on, double radius, scene_spot *spot) {
    widen_to_box(on, spot);
    double from_origin = sqrt(squared_distance(spot->centre, on->space->scene->origin));
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        double reach = 1.001 * sqrt(squared_length(spot->half_sides)) + 0x1p-22 * from_origin;
        if (region_holds_spot(on, spot, reach) &&
            free_space_hindrance(on->space, spot->centre, radius + reach) == HINDRANCE_NONE) {
            return;
        }
        for (int axis = 0; axis < 3; axis++) {
            spot->half_sides[axis] /= 2;
        }
    }
    memset(spot->half_sides, 0, sizeof spot->half_sides);
}

static throng_status draw_on(const ground *on, const scene_source *source, const char *place,
                             scene_spot *spots, throng_error *error) {
    const throng_scene *scene = on->space->scene;
    double radius = scene->groups[source->group].origin->radius.high;
    dice from = dice_for(scene, (uint32_t)(source - scene->sources), DICE_SPOT);
    for (uint32_t k = 0; k < source->spot_count; k++) {
        if (!ground_place(on, &from, radius, spots[k].centre)) {
            return ground_fail(on, place, radius, error);
        }
        widen(on, radius, &spots[k]);
    }
    return THRONG_OK;
}

throng_status spots_draw(const free_space *space, const scene_source *source, const char *place,
                         allowance *draws, scene_spot *spots, throng_error *error) {
    arena scratch = {0};
    ground on;
    throng_status status =
        ground_survey(space, &source->region, source->spot_count, draws, &scratch, &on, error);
    if (status == THRONG_OK) {
        on.routes = group_routes(&space->scene->groups[source->group]);
        status = draw_on(&on, source, place, spots, error);
    }
    arena_destroy(&scratch);
    return status;
}

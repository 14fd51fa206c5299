#include "scene/geometry/free_space.h"

#include "scene/geometry/outlines.h"
#include "support/error.h"

/* How many widths of a wrapping world away a shape is still looked for. */
#define FURTHEST_IMAGE 3

throng_status free_space_create(const throng_scene *scene, arena *storage, free_space *space,
                                throng_error *error) {
    space->scene = scene;
    TRY(index_obstacles(scene->obstacles, scene->obstacle_count, scene->dims, storage,
                        &space->obstacles, error));
    return index_outlines(&scene->walkable, storage, &space->walkable, error);
}

uint64_t free_space_size(const throng_scene *scene) {
    size_t vertices = outlines_vertex_count(&scene->walkable);
    for (size_t i = 0; i < scene->obstacle_count; i++) {
        vertices += outlines_vertex_count(&scene->obstacles[i].outlines);
    }
    return index_size(scene->obstacle_count, vertices);
}

typedef bool index_test(const shape_index *index, const double point[3], double reach);

/* Shapes repeat with a wrapping world, so test each image of the point that comes near them. */
static bool for_any_image(const throng_scene *scene, const shape_index *index, index_test *test,
                          const double point[3], double reach) {
    if (index->count == 0) {
        return false;
    }
    bounds box = index_bounds(index);
    double width[3];
    int first[3] = {0};
    int last[3] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        width[axis] = wrap_width(scene, axis);
        if (width[axis] > 0) {
            double low = ceil((box.min[axis] - reach - point[axis]) / width[axis]);
            double high = floor((box.max[axis] + reach - point[axis]) / width[axis]);
            first[axis] = (int)clamped(low, -FURTHEST_IMAGE, FURTHEST_IMAGE);
            last[axis] = (int)clamped(high, -FURTHEST_IMAGE, FURTHEST_IMAGE);
        }
    }
    for (int z = first[2]; z <= last[2]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            for (int x = first[0]; x <= last[0]; x++) {
                const double image[3] = {point[0] + x * width[0], point[1] + y * width[1],
                                         point[2] + z * width[2]};
                if (test(index, image, reach)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool crosses_edge(const throng_scene *scene, const double point[3], double radius) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        if (scene->edges[axis] == THRONG_EDGE_BOUNCE &&
            (point[axis] - scene->min[axis] < radius || scene->max[axis] - point[axis] < radius)) {
            return true;
        }
    }
    return false;
}

hindrance free_space_hindrance(const free_space *space, const double point[3], double radius) {
    const throng_scene *scene = space->scene;
    if (crosses_edge(scene, point, radius)) {
        return HINDRANCE_EDGE;
    }
    /* A point on a wall is on neither side of it, so it does not count as free. */
    double reach = greater(radius, 1e-12);
    if (space->walkable.count > 0 &&
        (for_any_image(scene, &space->walkable, index_is_near, point, reach) ||
         !for_any_image(scene, &space->walkable, index_encloses, point, 0))) {
        return HINDRANCE_WALKABLE;
    }
    if (for_any_image(scene, &space->obstacles, index_is_near, point, reach) ||
        (space->obstacles.has_edges &&
         for_any_image(scene, &space->obstacles, index_encloses, point, 0))) {
        return HINDRANCE_OBSTACLE;
    }
    return HINDRANCE_NONE;
}

bool free_space_rules_out(const free_space *space, const double point[3], double reach) {
    const throng_scene *scene = space->scene;
    if (space->walkable.count > 0 &&
        !for_any_image(scene, &space->walkable, index_is_near, point, reach) &&
        !for_any_image(scene, &space->walkable, index_encloses, point, 0)) {
        return true;
    }
    return for_any_image(scene, &space->obstacles, index_encloses, point, reach);
}

const char *hindrance_text(hindrance found) {
    static const char *const texts[] = {
        [HINDRANCE_NONE] = "in the clear",
        [HINDRANCE_EDGE] = "outside the world's bounce edges",
        [HINDRANCE_OBSTACLE] = "inside an obstacle",
        [HINDRANCE_WALKABLE] = "outside the walkable area",
    };
    return texts[found];
}

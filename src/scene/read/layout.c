/* Points, boxes and spheres, the world, and the regions that agents are scattered in. */
#include "scene/read/reader.h"

#include "scene/geometry/outlines.h"
#include "scene/scene_limits.h"

uint64_t layout_key(const scene_reader *reader, const char *kind, const node *at) {
    uint64_t key = digest_word(digest_text(0, kind), node_digest(at));
    return digest_number(digest_word(key, reader->scene->dims), reader->scale);
}

throng_status read_point(const scene_reader *reader, const node *at, double point[3]) {
    TRY(read_vector(at, reader->scene->dims, point, reader->error));
    for (const node *component = at ? at->first : NULL; component; component = component->next) {
        *point++ *= scale_of(reader, component);
    }
    return THRONG_OK;
}

/* A spawn region may be flat, or a single point. A world or an obstacle may not. */
static throng_status read_corners(const scene_reader *reader, const node *map, bool may_be_flat,
                                  double min[3], double max[3]) {
    TRY(require_keys(map, NAMES("min", "max"), reader->error));
    TRY(read_point(reader, node_get(map, "min"), min));
    TRY(read_point(reader, node_get(map, "max"), max));
    for (uint32_t axis = 0; axis < reader->scene->dims; axis++) {
        if (max[axis] - min[axis] < (may_be_flat ? 0 : MIN_POSITIVE)) {
            return FAIL_AT(reader->error, node_get(map, "max"),
                           "expected max to be above min, but its %c is %.12g and min's is %.12g",
                           "xyz"[axis], max[axis] / reader->scale, min[axis] / reader->scale);
        }
    }
    return THRONG_OK;
}

throng_status read_box(const scene_reader *reader, const node *map, bool may_be_flat, double min[3],
                       double max[3]) {
    TRY(check_keys(map, NAMES("min", "max"), reader->error));
    return read_corners(reader, map, may_be_flat, min, max);
}

throng_status read_sphere(const scene_reader *reader, const node *map, const number_range *radii,
                          double centre[3], double *radius) {
    TRY(check_keys(map, NAMES("centre", "radius"), reader->error));
    TRY(require_keys(map, NAMES("centre", "radius"), reader->error));
    TRY(read_point(reader, node_get(map, "centre"), centre));
    TRY(read_number(node_get(map, "radius"), radii, radius, reader->error));
    *radius *= scale_of(reader, node_get(map, "radius"));
    return THRONG_OK;
}

static throng_status read_edges(const scene_reader *reader, const node *at) {
    static const char *const kinds[] = {[THRONG_EDGE_OPEN] = "open",
                                        [THRONG_EDGE_WRAP] = "wrap",
                                        [THRONG_EDGE_BOUNCE] = "bounce",
                                        NULL};
    throng_scene *scene = reader->scene;
    bool per_axis = at && at->kind == NODE_LIST;
    if (per_axis && node_count(at) != scene->dims) {
        return FAIL_EXPECTED(reader->error, at, "open, wrap or bounce, or one of them per axis");
    }
    at = per_axis ? at->first : at;
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        unsigned kind = THRONG_EDGE_OPEN;
        TRY(read_choice(at, kinds, &kind, reader->error));
        scene->edges[axis] = (throng_edge)kind;
        scene->has_bounds |= kind != THRONG_EDGE_OPEN;
        at = per_axis ? at->next : at;
    }
    return THRONG_OK;
}

throng_status read_world(const scene_reader *reader, const node *world) {
    throng_scene *scene = reader->scene;
    TRY(check_keys(world, NAMES("min", "max", "edges"), reader->error));
    TRY(read_edges(reader, node_get(world, "edges")));
    scene->has_bounds |= node_get(world, "min") || node_get(world, "max");
    return scene->has_bounds ? read_corners(reader, world, false, scene->min, scene->max)
                             : THRONG_OK;
}

/* Empty if the scene has neither a world nor a walkable area. */
static bounds default_region(const throng_scene *scene) {
    bounds box = outlines_bounds(&scene->walkable);
    if (scene->has_bounds && scene->walkable.count == 0) {
        bounds_add(&box, scene->min);
        bounds_add(&box, scene->max);
    }
    return box;
}

throng_status read_region(const scene_reader *reader, const node *spawn, spawn_region *region) {
    const node *box = node_get(spawn, "box");
    const node *sphere = node_get(spawn, "sphere");
    const node *area = node_get(spawn, "area");
    if ((box != NULL) + (sphere != NULL) + (area != NULL) > 1) {
        return FAIL_AT(reader->error, spawn, "expected only one of box, sphere and area");
    }
    if (box) {
        return read_box(reader, box, true, region->box.min, region->box.max);
    }
    if (sphere) {
        region->kind = REGION_SPHERE;
        TRY(read_sphere(reader, sphere, &size_number, region->centre, &region->radius));
        region->box = bounds_of_ball(region->centre, region->radius, reader->scene->dims);
    } else if (area) {
        region->kind = REGION_AREA;
        TRY(read_outlines(reader, area, &region->area));
        region->box = outlines_bounds(&region->area);
    } else {
        region->box = default_region(reader->scene);
    }
    return THRONG_OK;
}

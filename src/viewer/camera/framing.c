#include "viewer/camera/framing.h"

#include "viewer/space.h"

/* Among fewer agents than this, none is a stray. */
enum {
    LEAST_FOR_STRAYS = 32
};

static void include(box *bounds, vec3 point) {
    if (!bounds->is_set) {
        *bounds = (box){point, point, true};
    }
    vec3 low = bounds->low;
    vec3 high = bounds->high;
    bounds->low = (vec3){fmin(low.x, point.x), fmin(low.y, point.y), fmin(low.z, point.z)};
    bounds->high = (vec3){fmax(high.x, point.x), fmax(high.y, point.y), fmax(high.z, point.z)};
}

static void include_shape(box *bounds, const throng_scene_info *info, const throng_shape *shape) {
    vec3 reach = {shape->radius, shape->radius, info->dims == 3 ? shape->radius : 0};
    for (size_t i = 0; i < shape->point_count; i++) {
        vec3 point = space_point(info, &shape->points[3 * i]);
        include(bounds, vec3_sub(point, reach));
        include(bounds, vec3_add(point, reach));
    }
}

setting setting_of(const throng_scene *scene) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    setting place = {0};
    box walkable = {0};
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role == THRONG_ROLE_WALKABLE) {
            include_shape(&walkable, &info, &shape);
        }
        include_shape(shape.role == THRONG_ROLE_TARGET ? &place.targets : &place.ground, &info,
                      &shape);
        place.has_obstacles |= shape.role == THRONG_ROLE_OBSTACLE;
    }
    if (walkable.is_set) {
        place.ground = walkable;
        place.confines = true;
    } else if (info.has_bounds) {
        place.ground = (box){space_point(&info, info.min), space_point(&info, info.max), true};
        place.targets.is_set = false;
        place.confines = true;
        for (uint32_t axis = 0; axis < info.dims; axis++) {
            place.confines &= info.edges[axis] != THRONG_EDGE_OPEN;
        }
    }
    return place;
}

static void add_box(subject *found, box bounds) {
    for (unsigned corner = 0; bounds.is_set && corner < 8; corner++) {
        found->points[found->count++] = box_corner(bounds.low, bounds.high, corner);
    }
}

static vec3 median_position(const sample *few) {
    double median[3];
    double values[SAMPLE_CAPACITY];
    for (size_t axis = 0; axis < 3; axis++) {
        for (uint32_t i = 0; i < few->count; i++) {
            values[i] = few->agents[i].position[axis];
        }
        median[axis] = quantile(values, few->count, 0.5);
    }
    return vec3_of(median);
}

/* How far from `middle` an agent may be and still belong in the picture. */
static double reach_of(const sample *few, vec3 middle) {
    double distances[SAMPLE_CAPACITY];
    for (uint32_t i = 0; i < few->count; i++) {
        distances[i] = vec3_distance(middle, vec3_of_floats(few->agents[i].position));
    }
    if (few->count < LEAST_FOR_STRAYS) {
        return quantile(distances, few->count, 1);
    }
    bool sees_all = few->count == few->population;
    return (sees_all ? 4 : 1.6) * quantile(distances, few->count, 0.9);
}

static box box_of_trails(const trails *history, const sample *few, const bool *belongs) {
    box bounds = {0};
    const trail_row *row = NULL;
    for (uint64_t age = 0; (row = trails_row(history, age)); age++) {
        for (uint32_t i = 0; i < few->count; i++) {
            const throng_instance *then = find_instance(row->agents, row->count, few->agents[i].id);
            if (then && belongs[i]) {
                include(&bounds, vec3_of_floats(then->position));
            }
        }
    }
    return bounds;
}

static void add_agents(const setting *place, const sample *few, const trails *history,
                       subject *found) {
    vec3 middle = median_position(few);
    double reach = reach_of(few, middle);
    bool belongs[SAMPLE_CAPACITY];
    for (uint32_t i = 0; i < few->count; i++) {
        vec3 position = vec3_of_floats(few->agents[i].position);
        belongs[i] = vec3_distance(middle, position) <= reach;
        if (belongs[i]) {
            found->points[found->count++] = position;
            found->agent_radius = fmax(found->agent_radius, few->agents[i].radius);
        }
    }
    if (history) {
        add_box(found, box_of_trails(history, few, belongs));
    }

    /* A very distant target is only a direction, and a flock too large to sample is the subject
     * by itself. */
    double to_targets =
        fmax(vec3_distance(middle, place->targets.low), vec3_distance(middle, place->targets.high));
    if (few->count == few->population && to_targets < 4 * reach + 300 * found->agent_radius) {
        add_box(found, place->targets);
    }
}

void find_subject(const setting *place, const sample *few, const trails *history, subject *found) {
    found->count = 0;
    found->agent_radius = 0;
    add_box(found, place->ground);
    if (!place->confines) {
        add_agents(place, few, history, found);
    }
    if (found->count == 0) {
        found->points[found->count++] = (vec3){0};
    }
}

#include "world/eviction.h"

#include "scene/doors.h"
#include "support/error.h"

#include <string.h>

/* ---- Who is caught --------------------------------------------------------------------------- */

/* The obstacles of `fresh` that `old` lacks, alone in a world that wraps alike. */
static throng_status list_new_obstacles(const throng_scene *old, const throng_scene *fresh,
                                        arena *scratch, throng_scene *additions,
                                        throng_error *error) {
    additions->dims = fresh->dims;
    for (uint32_t axis = 0; axis < 3; axis++) {
        additions->edges[axis] = wrap_width(fresh, axis) > 0 ? THRONG_EDGE_WRAP : THRONG_EDGE_OPEN;
    }
    memcpy(additions->min, fresh->min, sizeof fresh->min);
    memcpy(additions->max, fresh->max, sizeof fresh->max);
    additions->obstacles = arena_allocate(scratch, fresh->obstacle_count, sizeof(scene_obstacle));
    if (!additions->obstacles) {
        return fail_memory(error);
    }
    size_t k = 0;
    for (size_t i = 0; i < fresh->obstacle_count; i++) {
        const scene_obstacle *obstacle = &fresh->obstacles[i];
        while (k < old->obstacle_count && old->obstacles[k].handle < obstacle->handle) {
            k++;
        }
        if (k == old->obstacle_count || old->obstacles[k].digest != obstacle->digest) {
            additions->obstacles[additions->obstacle_count++] = *obstacle;
        }
    }
    return THRONG_OK;
}

typedef struct dragnet {
    const scene_group *groups;
    free_space space;
    bool has_caught;
} dragnet;

static void try_agent(void *context, const agent_state *agent, const agent_memory *memories) {
    (void)memories;
    dragnet *net = context;
    if (!net->has_caught && !net->groups[agent->group].driven) {
        net->has_caught = free_space_hindrance(&net->space, agent->position, 0) != HINDRANCE_NONE;
    }
}

static throng_status cast_net(throng_world *world, const throng_scene *fresh, arena *scratch,
                              bool *catches, throng_error *error) {
    throng_scene additions = {0};
    TRY(list_new_obstacles(world->scene, fresh, scratch, &additions, error));
    if (additions.obstacle_count == 0) {
        return THRONG_OK;
    }
    dragnet net = {.groups = fresh->groups};
    TRY(free_space_create(&additions, scratch, &net.space, error));
    TRY(world_visit(world, try_agent, &net, error));
    *catches = net.has_caught;
    return THRONG_OK;
}

throng_status walls_catch_anyone(throng_world *world, const throng_scene *fresh, bool *catches,
                                 throng_error *error) {
    *catches = false;
    if (world->scene->walls_digest == fresh->walls_digest) {
        return THRONG_OK;
    }
    arena scratch = {0};
    throng_status status = cast_net(world, fresh, &scratch, catches, error);
    arena_destroy(&scratch);
    return status;
}

/* ---- The way out ----------------------------------------------------------------------------- */

/* Beyond this no scene has a wall. */
#define FARTHEST_EXIT 1e10

typedef struct escape {
    const free_space *old; /* whose walls may not be crossed, or NULL */
    const free_space *fresh;
    const agent_state *agent;
    uint64_t step;
    double distance; /* to the best place so far */
    double place[3];
} escape;

static bool is_free(const free_space *space, const double point[3], double radius) {
    return free_space_hindrance(space, point, radius) == HINDRANCE_NONE;
}

static void point_along(const escape *search, const double direction[3], double distance,
                        double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = search->agent->position[axis] + distance * direction[axis];
    }
    wrap_point(search->fresh->scene, point);
}

static double cross(const double a[2], const double b[2]) {
    return a[0] * b[1] - a[1] * b[0];
}

/* How far the agent can go before its centre meets a closed door. */
static double distance_to_door(const escape *search, const double direction[3]) {
    const throng_scene *scene = search->old->scene;
    double nearest = INFINITY;
    for (uint32_t k = 0; k < scene->door_count; k++) {
        const scene_door *door = &scene->doors[k];
        const double span[2] = {door->ends[1][0] - door->ends[0][0],
                                door->ends[1][1] - door->ends[0][1]};
        double offset[3];
        short_offset(scene, search->agent->position, door->ends[0], offset);
        double slant = cross(direction, span);
        if (slant == 0 || scene_door_is_open(scene, k, search->step)) {
            continue;
        }
        double distance = cross(offset, span) / slant;
        double share = cross(offset, direction) / slant;
        if (distance >= 0 && share >= 0 && share <= 1) {
            nearest = lesser(nearest, distance);
        }
    }
    return nearest;
}

/* Strides grow with the distance, and shrink where an old wall is near. */
static void search_along(escape *search, const double direction[3]) {
    double least_stride = search->agent->radius / 4;
    double farthest = search->old ? distance_to_door(search, direction) : HUGE_VAL;
    double point[3];
    for (double distance = 0;;) {
        double stride = greater(least_stride, distance / 16);
        for (;;) {
            point_along(search, direction, distance + stride, point);
            if (!search->old || is_free(search->old, point, stride)) {
                break;
            }
            if (stride <= greater(least_stride, distance / 256)) {
                return;
            }
            stride /= 2;
        }
        distance += stride;
        if (distance >= lesser(search->distance, farthest)) {
            return;
        }
        if (is_free(search->fresh, point, search->agent->radius)) {
            search->distance = distance;
            memcpy(search->place, point, sizeof point);
            return;
        }
    }
}

/* Tries the directions to the points on a square's or a cube's surface. Unlike angles, they round
 * alike on every machine. */
static bool find_place(escape *search) {
    bool is_flat = search->fresh->scene->dims == 2;
    int reach = is_flat ? 4 : 2;
    int side = 2 * reach + 1;
    search->distance = FARTHEST_EXIT;
    for (int k = 0; k < side * side * (is_flat ? 1 : side); k++) {
        const int cell[3] = {k % side - reach, k / side % side - reach,
                             is_flat ? 0 : k / (side * side) - reach};
        double direction[3] = {cell[0], cell[1], cell[2]};
        if (greater(fabs(direction[0]), greater(fabs(direction[1]), fabs(direction[2]))) < reach) {
            continue;
        }
        double length = sqrt(squared_length(direction));
        for (int axis = 0; axis < 3; axis++) {
            direction[axis] /= length;
        }
        search_along(search, direction);
    }
    return search->distance < FARTHEST_EXIT;
}

static throng_status evict(const free_space *old, const free_space *fresh, uint64_t step,
                           agent_state *agent, throng_error *error) {
    escape searches[] = {
        {.old = old, .fresh = fresh, .agent = agent, .step = step},
        {.fresh = fresh, .agent = agent},
    };
    for (size_t k = 0; k < sizeof searches / sizeof *searches; k++) {
        if (find_place(&searches[k])) {
            memcpy(agent->position, searches[k].place, sizeof agent->position);
            return THRONG_OK;
        }
    }
    return FAIL(error, THRONG_ERROR_INPUT,
                "the change leaves agent %u, at (%.12g, %.12g, %.12g), in a wall, with no free "
                "place to move it to",
                agent->id, agent->position[0], agent->position[1], agent->position[2]);
}

/* If the world has shrunk, wrapping spreads agents over it, where clamping would heap them up. */
static void bring_inside(const throng_scene *scene, double position[3]) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double low = scene->min[axis];
        double width = scene->max[axis] - low;
        bool outside = position[axis] < low || position[axis] > scene->max[axis];
        if (outside && scene->edges[axis] != THRONG_EDGE_OPEN) {
            position[axis] -= width * floor((position[axis] - low) / width);
        }
    }
    wrap_point(scene, position);
}

static throng_status evict_all(const throng_scene *old, const throng_scene *fresh,
                               population *agents, arena *scratch, throng_error *error) {
    free_space old_space;
    free_space space;
    TRY(free_space_create(old, scratch, &old_space, error));
    TRY(free_space_create(fresh, scratch, &space, error));
    bool has_new_bounds = old->bounds_digest != fresh->bounds_digest;
    throng_scene additions = {0};
    free_space changed = space;
    if (!has_new_bounds) {
        TRY(list_new_obstacles(old, fresh, scratch, &additions, error));
        TRY(free_space_create(&additions, scratch, &changed, error));
    }
    for (uint32_t i = 0; i < agents->count; i++) {
        agent_state *agent = &agents->agents[i];
        if (fresh->groups[agent->group].driven) {
            wrap_point(fresh, agent->position);
            continue;
        }
        if (has_new_bounds) {
            bring_inside(fresh, agent->position);
        }
        if (!is_free(&changed, agent->position, 0)) {
            TRY(evict(&old_space, &space, agents->step, agent, error));
        }
    }
    return THRONG_OK;
}

throng_status evict_from_walls(const throng_scene *old, const throng_scene *fresh,
                               population *agents, throng_error *error) {
    if (old->walls_digest == fresh->walls_digest) {
        return THRONG_OK;
    }
    arena scratch = {0};
    throng_status status = evict_all(old, fresh, agents, &scratch, error);
    arena_destroy(&scratch);
    return status;
}

#include "backend/pipeline/plan/plan.h"

#include "scene/scene_limits.h"
#include "support/error.h"
#include "support/rounding.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Turning rates are given for a step of this length. */
#define STANDARD_DT 0.02

vec vec_from(const double vector[3]) {
    return (vec){(float)vector[0], (float)vector[1], (float)vector[2], 0};
}

/* The nearest float from the origin, unless that would round a coordinate out of range. */
static float coordinate_from(double coordinate, double origin) {
    float nearest = as_float(coordinate - origin);
    bool strays =
        fabs(coordinate) <= MAX_MAGNITUDE && fabs(origin + (double)nearest) > MAX_MAGNITUDE;
    return strays ? nextafterf(nearest, coordinate > 0 ? -INFINITY : INFINITY) : nearest;
}

vec position_from(const throng_scene *scene, const double point[3]) {
    return (vec){coordinate_from(point[0], scene->origin[0]),
                 coordinate_from(point[1], scene->origin[1]),
                 coordinate_from(point[2], scene->origin[2]), 0};
}

landmark landmark_from(const throng_scene *scene, const double point[3]) {
    landmark mark = {{0}, {0}};
    for (int axis = 0; axis < 3; axis++) {
        double exact = point[axis] - scene->origin[axis];
        mark.high[axis] = as_float(exact);
        mark.low[axis] = (float)(exact - (double)mark.high[axis]);
    }
    return mark;
}

/* The size from which every float, added to an origin, gives an exact double. */
static float finest_beside(double origin) {
    return origin == 0 ? 0 : ldexpf(1, ilogb(origin) + FLT_MANT_DIG - DBL_MANT_DIG);
}

static space space_of(const throng_scene *scene) {
    space world = {.half_period = {INFINITY, INFINITY, INFINITY, INFINITY}};
    vec low = position_from(scene, scene->min);
    vec high = position_from(scene, scene->max);
    for (uint32_t axis = 0; axis < 3; axis++) {
        throng_edge edge = axis < scene->dims ? scene->edges[axis] : THRONG_EDGE_OPEN;
        world.range.low[axis] = coordinate_from(-MAX_MAGNITUDE, scene->origin[axis]);
        world.range.high[axis] = coordinate_from(MAX_MAGNITUDE, scene->origin[axis]);
        world.finest[axis] = finest_beside(scene->origin[axis]);
        world.low[axis] = edge == THRONG_EDGE_WRAP ? low[axis] : -INFINITY;
        world.high[axis] = edge == THRONG_EDGE_WRAP ? high[axis] : INFINITY;
        if (edge == THRONG_EDGE_WRAP) {
            world.period[axis] = high[axis] - low[axis];
            world.half_period[axis] = world.period[axis] / 2;
            world.wraps = true;
        }
        world.walls.low[axis] = edge == THRONG_EDGE_BOUNCE ? low[axis] : -INFINITY;
        world.walls.high[axis] = edge == THRONG_EDGE_BOUNCE ? high[axis] : INFINITY;
        if (edge != THRONG_EDGE_OPEN) {
            world.rounding = fmaxf(world.rounding, 0x1p-21F * fmaxf(-low[axis], high[axis]));
        }
    }
    return world;
}

static avoidance avoidance_from(plan *self, const scene_orca *source) {
    if (!source->enabled) {
        return (avoidance){.time_horizon = 1, .wall_time_horizon = 1};
    }
    self->has_orca = true;
    if (source->max_neighbours > FEW_NEIGHBOURS) {
        self->features.most_neighbours = MANY_NEIGHBOURS;
    }
    return (avoidance){
        .range = (float)source->range,
        .time_horizon = (float)source->time_horizon,
        .wall_time_horizon = (float)fmax(source->wall_time_horizon, self->scene->dt),
        .max_neighbours = source->max_neighbours,
        .unstick = source->unstick,
    };
}

static void plan_group(plan *self, const scene_group *source) {
    double standard_blend = fmin(fmax(STANDARD_DT * source->turn_speed, 0), 1);
    group out = {
        .roster = roster_of(self, (uint32_t)(source - self->scene->groups)),
        .solid = source->solid,
        .driven = source->driven,
        .urge_memory = source->urge_memory,
        .settled_memory = source->settled_memory,
        .delay_memory = source->journey.delay_memory,
        .orca = avoidance_from(self, &source->orca),
        .gait = plan_gait(self, source),
        .turn_blend = (float)(1 - pow(1 - standard_blend, self->scene->dt / STANDARD_DT)),
        .accel_limit = (float)source->accel_limit,
    };
    self->has_solids |= source->solid;
    self->has_urges |= source->urge_memory != NO_MEMORY;
    self->rules.has_driven |= source->driven;
    plan_behaviours(self, source, &out);
    table_append(&self->groups, &out, sizeof out);
}

void plan_sketch(const throng_scene *scene, const survey *agents, plan *out) {
    *out = (plan){
        .scene = scene,
        .survey = agents,
        .extremes = agents->extremes,
        .features = {.dims = scene->dims, .most_neighbours = FEW_NEIGHBOURS},
        .rules = {.space = space_of(scene),
                  .tally_size = LONGEST_TALLY,
                  .origin = vec_from(scene->origin),
                  .answer_size = scene->kernels.answer_size,
                  .contained_word = scene->contained_word,
                  .fault_word = scene->kernels.fault_word,
                  .seed = scene->seed,
                  .dt = (float)scene->dt,
                  .memory_count = scene->memory_count},
    };
    out->rules.largest_solid_radius = (float)out->extremes.solid_radius;
    out->rules.fastest_solid = (float)out->extremes.solid_speed;
    plan_grid(out);
    plan_targets(out);
    plan_routes(out);
    for (uint32_t index = 0; index < scene->group_count; index++) {
        plan_group(out, &scene->groups[index]);
    }
    plan_turnover(out);
}

void plan_create(const throng_scene *scene, const survey *agents, const plan *earlier, plan *out) {
    plan_sketch(scene, agents, out);
    plan_walls(out, earlier);
}

enum {
    TABLE_COUNT = 12,
    WALL_TABLES = 4 /* they come first, so that they stay where they are */
};

typedef struct placed_table {
    table *entries;
    ulong *offset;
} placed_table;

static void list_tables(plan *self, placed_table list[TABLE_COUNT]) {
    rules *head = &self->rules;
    const placed_table all[TABLE_COUNT] = {
        {&self->pieces, &head->pieces},         {&self->boxes, &head->boxes},
        {&self->wall_lists, &head->wall_lists}, {&self->sightings, &head->sightings},
        {&self->groups, &head->groups},         {&self->behaviours, &head->behaviours},
        {&self->passes, &head->passes},         {&self->group_bits, &head->group_bits},
        {&self->path_nodes, &head->path_nodes}, {&self->rosters, &head->rosters},
        {&self->turnover, &head->turnover},     {&self->route_maps, &head->route_maps},
    };
    memcpy(list, all, sizeof all);
}

throng_status plan_lay_out(plan *self, size_t *size, throng_error *error) {
    placed_table list[TABLE_COUNT];
    list_tables(self, list);
    *size = sizeof(rules);
    for (int k = 0; k < TABLE_COUNT; k++) {
        if (list[k].entries->failed) {
            return fail_memory(error);
        }
        *list[k].offset = *size + -*size % sizeof(vec);
        *size = *list[k].offset + list[k].entries->size;
    }
    return THRONG_OK;
}

throng_status plan_upload(plan *self, device *where, void *buffer, throng_error *error) {
    placed_table list[TABLE_COUNT];
    list_tables(self, list);
    for (int k = 0; k < TABLE_COUNT; k++) {
        const table *entries = list[k].entries;
        bool has_doors = entries == &self->pieces && self->door_pieces.count > 0;
        bool is_in_place = self->borrows_walls && k < WALL_TABLES && !has_doors;
        if (entries->size > 0 && !is_in_place) {
            TRY(where->ops->write(where, buffer, *list[k].offset, entries->size, entries->data,
                                  error));
        }
    }
    return where->ops->write(where, buffer, 0, sizeof self->rules, &self->rules, error);
}

void plan_destroy(plan *self) {
    placed_table list[TABLE_COUNT];
    list_tables(self, list);
    for (int k = self->borrows_walls ? WALL_TABLES : 0; k < TABLE_COUNT; k++) {
        table_destroy(list[k].entries);
    }
    if (!self->borrows_walls) {
        table_destroy(&self->door_pieces);
    }
    table_destroy(&self->followed);
    table_destroy(&self->route_blocks);
    table_destroy(&self->roster_of_group);
    user_passes_destroy(&self->user);
}

void plan_replace(plan *self, const plan *fresh) {
    self->borrows_walls = fresh->borrows_walls;
    plan_destroy(self);
    *self = *fresh;
    self->borrows_walls = false;
}

/* Builds the wall map: see kernels/walls/nearby.cl. Any map gives the same results; a fine one
 * gives them sooner. */
#include "backend/pipeline/plan/plan.h"

#include <math.h>

#define POINTS_PER_PIECE 256
#define FEWEST_POINTS 4096
#define MOST_POINTS (1 << 20)

/* As a rule. */
#define SIGHTINGS_PER_PIECE 64

/* Among more pieces than this, the tree is quicker. */
#define LONGEST_LIST 16

/* Very many long or large pieces could take minutes to map. They are left to the tree. */
#define MOST_MEASUREMENTS (1 << 26)

typedef struct map_builder {
    plan *plan;
    table candidates; /* a stack of pieces' indices, with a run for each block in hand */
    float horizon;    /* of every list */
    float rounding;
    size_t measurements;
} map_builder;

/* The points from `first` to `last` along each axis. */
typedef struct block {
    int4 first, last;
} block;

static float dot(vec a, vec b) {
    vec products = a * b;
    return products[0] + products[1] + products[2];
}

static float clamp(float x, float low, float high) {
    float raised = x > low ? x : low;
    return raised < high ? raised : high;
}

static float distance_to(const piece *part, vec point) {
    vec away = point - part->a.high;
    vec span = part->b.high - part->a.high;
    if (part->kind == PIECE_SEGMENT) {
        away -= clamp(dot(away, span) / dot(span, span), 0, 1) * span;
    }
    for (int axis = 0; part->kind == PIECE_BOX && axis < 3; axis++) {
        away[axis] -= clamp(away[axis], 0, span[axis]);
    }
    return sqrtf(dot(away, away)) - part->radius;
}

static vec position_of(const wall_map *map, int4 point) {
    return map->corner + map->spacing * __builtin_convertvector(point, vec);
}

static float sight(map_builder *builder, uint32_t index, vec from) {
    builder->measurements++;
    return distance_to((const piece *)builder->plan->pieces.data + index, from) - builder->rounding;
}

static uint32_t add_list(plan *self, const sighting *nearest, size_t count, float complete) {
    sighting end = {complete, NOBODY};
    uint32_t first = table_append(&self->sightings, &end, sizeof end);
    for (size_t k = 0; k < count; k++) {
        table_append(&self->sightings, nearest + k, sizeof *nearest);
    }
    table_append(&self->sightings, &end, sizeof end);
    return first;
}

static void list_point(map_builder *builder, int4 point, const uint32_t *candidates, size_t count) {
    plan *self = builder->plan;
    const wall_map *map = &self->rules.wall_map;
    sighting nearest[LONGEST_LIST + 2];
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        sighting seen = {sight(builder, candidates[k], position_of(map, point)), candidates[k]};
        if (seen.distance >= builder->horizon) {
            continue;
        }
        size_t place = kept;
        for (; place > 0 && seen.distance < nearest[place - 1].distance; place--) {
            nearest[place] = nearest[place - 1];
        }
        nearest[place] = seen;
        kept += kept <= LONGEST_LIST ? 1 : 0;
    }
    if (kept > 0) {
        float complete = kept > LONGEST_LIST ? nearest[--kept].distance : builder->horizon;
        size_t index = (size_t)point[0] + (size_t)point[1] * map->row_size +
                       (size_t)point[2] * map->layer_size;
        ((uint *)self->wall_lists.data)[index] = add_list(self, nearest, kept, complete);
    }
}

static uint32_t *candidates_from(const map_builder *builder, size_t first) {
    return (uint32_t *)builder->candidates.data + first;
}

/* Stacks those of the candidates from `first` on that some point of the block may see. */
static void narrow_candidates(map_builder *builder, block points, size_t first) {
    const wall_map *map = &builder->plan->rules.wall_map;
    vec half = (position_of(map, points.last) - position_of(map, points.first)) / 2;
    vec middle = position_of(map, points.first) + half;
    float within = builder->horizon + builder->rounding + sqrtf(dot(half, half));
    for (size_t k = first, end = builder->candidates.count; k < end; k++) {
        uint32_t index = *candidates_from(builder, k);
        if (sight(builder, index, middle) < within) {
            table_append(&builder->candidates, &index, sizeof index);
        }
    }
}

/* Halves the block until it is one point, or has no piece near it. */
static void map_block(map_builder *builder, block points, size_t first_candidate) {
    table *stack = &builder->candidates;
    uint32_t height = stack->count;
    if (height == first_candidate || builder->measurements > MOST_MEASUREMENTS) {
        return;
    }
    int4 span = points.last - points.first;
    int widest = span[1] > span[0] ? 1 : 0;
    widest = span[2] > span[widest] ? 2 : widest;
    if (span[widest] == 0) {
        list_point(builder, points.first, candidates_from(builder, first_candidate),
                   height - first_candidate);
        return;
    }
    narrow_candidates(builder, points, first_candidate);
    block lower = points;
    block upper = points;
    lower.last[widest] = points.first[widest] + span[widest] / 2;
    upper.first[widest] = lower.last[widest] + 1;
    map_block(builder, lower, height);
    map_block(builder, upper, height);
    stack->count = height;
    stack->size = height * sizeof(uint32_t);
}

/* Lays the points over the pieces and a horizon beyond, and returns how many there are. */
static double lay_points(map_builder *builder, box bounds, double spacing, double reach) {
    uint32_t dims = builder->plan->scene->dims;
    wall_map *map = &builder->plan->rules.wall_map;
    *map = (wall_map){.spacing = (float)spacing, .points_per_unit = (float)(1 / spacing)};
    builder->horizon = (float)(spacing * sqrt(dims) / 2 + fmin(reach, 4 * spacing));
    builder->rounding = 0;
    double count = 1;
    for (uint32_t axis = 0; axis < dims; axis++) {
        float low = bounds.low[axis] - builder->horizon;
        float high = bounds.high[axis] + builder->horizon;
        map->corner[axis] = low;
        map->last[axis] = ceilf((high - low) / map->spacing);
        builder->rounding = fmaxf(builder->rounding, 0x1p-19F * fmaxf(-low, high));
        count *= (double)map->last[axis] + 1;
    }
    return count;
}

static double most_points(size_t pieces) {
    return fmin(fmax(POINTS_PER_PIECE * (double)pieces, FEWEST_POINTS), MOST_POINTS);
}

size_t estimate_wall_map(size_t pieces) {
    double points = most_points(pieces);
    double listed = fmin(SIGHTINGS_PER_PIECE * (double)pieces, (LONGEST_LIST + 2) * points);
    return (size_t)(points * sizeof(uint) + listed * sizeof(sighting));
}

static bool build_map(map_builder *builder, double reach) {
    plan *self = builder->plan;
    tree walls = self->rules.walls;
    box bounds = ((const box *)self->boxes.data)[walls.first_box + 1];
    vec extent = bounds.high - bounds.low;
    double most = most_points(walls.item_count);
    double spacing = fmax(sqrt((double)dot(extent, extent)) / most, 1e-6);
    double count = lay_points(builder, bounds, spacing, reach);
    while (count > most && isfinite(count)) {
        spacing *= 1.25;
        count = lay_points(builder, bounds, spacing, reach);
    }
    if (!isfinite(count)) {
        return false;
    }
    wall_map *map = &self->rules.wall_map;
    block all = {{0}, __builtin_convertvector(map->last, int4)};
    map->row_size = (uint)all.last[0] + 1;
    map->layer_size = map->row_size * ((uint)all.last[1] + 1);

    add_list(self, NULL, 0, builder->horizon);
    table_append(&self->wall_lists, NULL, (size_t)count * sizeof(uint));
    for (uint32_t index = walls.first_item; index < walls.first_item + walls.item_count; index++) {
        table_append(&builder->candidates, &index, sizeof index);
    }
    if (!self->wall_lists.failed) {
        map_block(builder, all, 0);
    }
    return !builder->candidates.failed && builder->measurements <= MOST_MEASUREMENTS;
}

void plan_wall_map(plan *self, double reach) {
    map_builder builder = {.plan = self};
    bool has_pieces = self->rules.walls.leaves > 0 && !self->boxes.failed;
    if (!has_pieces || !build_map(&builder, reach)) {
        /* One point, which says either that there is nothing, or that the tree must be asked. */
        table_destroy(&self->wall_lists);
        table_destroy(&self->sightings);
        self->rules.wall_map = (wall_map){0};
        table_append(&self->wall_lists, NULL, sizeof(uint));
        add_list(self, NULL, 0, has_pieces ? 0 : INFINITY);
    }
    table_destroy(&builder.candidates);
}

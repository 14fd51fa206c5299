#include "scene/spawn/body_grid.h"

#include "scene/geometry/space.h"
#include "support/error.h"

#include <string.h>

#define FURTHEST_CELL 0x1p60

/* Each layer takes radii four times those of the one before. */
static grid_layer *layer_of(body_grid *grid, uint32_t id) {
    int layer = ilogb(grid->agents[id].radius / grid->smallest_radius) / 2;
    return &grid->layers[layer < GRID_LAYERS ? layer : GRID_LAYERS - 1];
}

static bool size_layer(const throng_scene *scene, grid_layer *layer, arena *storage) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        double width = wrap_width(scene, axis);
        layer->cell[axis] = 3 * layer->largest_radius;
        if (width > 0) {
            double cells = clamped(floor(width / layer->cell[axis]), 1, FURTHEST_CELL);
            layer->cells_round[axis] = (int64_t)cells;
            layer->cell[axis] = width / cells;
        }
    }
    layer->bucket_count = 1;
    while (layer->bucket_count < 2 * layer->body_count) {
        layer->bucket_count *= 2;
    }
    layer->first = arena_allocate(storage, layer->bucket_count, sizeof *layer->first);
    if (layer->first) {
        memset(layer->first, 0xFF, layer->bucket_count * sizeof *layer->first);
    }
    return layer->first != NULL;
}

throng_status body_grid_create(const throng_scene *scene, agent_state *agents, arena *storage,
                               body_grid *grid, throng_error *error) {
    *grid = (body_grid){.scene = scene, .agents = agents, .smallest_radius = INFINITY};
    for (uint32_t id = 0; id < scene->agent_count; id++) {
        if (scene->groups[agents[id].group].solid) {
            grid->smallest_radius = lesser(grid->smallest_radius, agents[id].radius);
        }
    }
    for (uint32_t id = 0; id < scene->agent_count; id++) {
        if (scene->groups[agents[id].group].solid) {
            grid_layer *layer = layer_of(grid, id);
            layer->body_count++;
            layer->largest_radius = greater(layer->largest_radius, agents[id].radius);
        }
    }
    for (grid_layer *layer = grid->layers; layer < grid->layers + GRID_LAYERS; layer++) {
        if (layer->body_count > 0 && !size_layer(scene, layer, storage)) {
            return fail_memory(error);
        }
    }
    grid->next = arena_allocate(storage, scene->agent_count, sizeof *grid->next);
    return grid->next ? THRONG_OK : fail_memory(error);
}

static int64_t cell_along(const body_grid *grid, const grid_layer *layer, uint32_t axis,
                          double coordinate) {
    double cell = floor((coordinate - grid->scene->min[axis]) / layer->cell[axis]);
    return (int64_t)clamped(cell, -FURTHEST_CELL, FURTHEST_CELL);
}

/* Cells that follow each other along x get buckets that do too, which is kind to the cache. */
static uint32_t *bucket_of(const grid_layer *layer, const int64_t cell[3]) {
    uint64_t wrapped[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t round = layer->cells_round[axis];
        int64_t at = cell[axis];
        if (round > 0 && (at < 0 || at >= round)) {
            at = (at % round + round) % round;
        }
        wrapped[axis] = (uint64_t)at;
    }
    uint64_t row = (wrapped[1] * 0x9E3779B97F4A7C15U + wrapped[2] * 0xC2B2AE3D27D4EB4FU) >> 32;
    return &layer->first[(wrapped[0] + row) & (layer->bucket_count - 1)];
}

static uint32_t *bucket_of_body(body_grid *grid, uint32_t id) {
    const grid_layer *layer = layer_of(grid, id);
    int64_t cell[3] = {0};
    for (uint32_t axis = 0; axis < grid->scene->dims; axis++) {
        cell[axis] = cell_along(grid, layer, axis, grid->agents[id].position[axis]);
    }
    return bucket_of(layer, cell);
}

void body_grid_add(body_grid *grid, uint32_t id) {
    uint32_t *bucket = bucket_of_body(grid, id);
    layer_of(grid, id)->is_used = true;
    grid->next[id] = *bucket;
    *bucket = id;
}

void body_grid_move(body_grid *grid, uint32_t id, const double position[3]) {
    uint32_t *link = bucket_of_body(grid, id);
    while (*link != id) {
        link = &grid->next[*link];
    }
    *link = grid->next[id];
    memcpy(grid->agents[id].position, position, sizeof grid->agents[id].position);
    body_grid_add(grid, id);
}

typedef struct overlap_search {
    const body_grid *grid;
    const double *centre;
    double radius;
    uint32_t self;
    uint32_t *found;
    size_t count, room;
} overlap_search;

static void search_bucket(overlap_search *search, uint32_t id) {
    const body_grid *grid = search->grid;
    for (; id != NO_BODY && search->count < search->room; id = grid->next[id]) {
        const agent_state *other = &grid->agents[id];
        double offset[3];
        short_offset(grid->scene, search->centre, other->position, offset);
        double apart = (search->radius + other->radius) * APART;
        if (id != search->self && squared_length(offset) < apart * apart) {
            search->found[search->count++] = id;
        }
    }
}

static void search_layer(overlap_search *search, const grid_layer *layer) {
    double reach = (search->radius + layer->largest_radius) * APART;
    int64_t low[3] = {0};
    int64_t high[3] = {0};
    double cells = 1;
    for (uint32_t axis = 0; axis < search->grid->scene->dims; axis++) {
        low[axis] = cell_along(search->grid, layer, axis, search->centre[axis] - reach);
        high[axis] = cell_along(search->grid, layer, axis, search->centre[axis] + reach);
        cells *= (double)(high[axis] - low[axis] + 1);
    }
    if (cells > layer->bucket_count) {
        for (uint32_t bucket = 0; bucket < layer->bucket_count; bucket++) {
            search_bucket(search, layer->first[bucket]);
        }
        return;
    }
    for (int64_t z = low[2]; z <= high[2]; z++) {
        for (int64_t y = low[1]; y <= high[1] && search->count < search->room; y++) {
            for (int64_t x = low[0]; x <= high[0]; x++) {
                search_bucket(search, *bucket_of(layer, (int64_t[3]){x, y, z}));
            }
        }
    }
}

size_t body_grid_overlaps(const body_grid *grid, const double centre[3], double radius,
                          uint32_t self, uint32_t *found, size_t room) {
    overlap_search search = {
        .grid = grid, .centre = centre, .radius = radius, .self = self, .room = room};
    search.found = found;
    for (const grid_layer *layer = grid->layers; layer < grid->layers + GRID_LAYERS; layer++) {
        if (layer->is_used) {
            search_layer(&search, layer);
        }
    }
    return search.count;
}

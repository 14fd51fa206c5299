/* Says where each table of the scene's routes goes in the buffer `routes`, and which pieces of wall
 * are doors. */
#include "backend/pipeline/plan/plan.h"

#include "routing/routes.h"
#include "scene/doors.h"

#include <math.h>
#include <stdlib.h>

/* Walkers review their choice of exit, and jams are measured, at most this often. */
#define SECONDS_BETWEEN_REVIEWS 0.6

/* An open door is put here, where nobody can come near it and squares are still finite. */
#define OUT_OF_THE_WAY 1e15F

/* The order of the blocks changes no result. */
static int compare_blocks(const void *left, const void *right) {
    uintptr_t a = (uintptr_t)((const route_block *)left)->bytes;
    uintptr_t b = (uintptr_t)((const route_block *)right)->bytes;
    return (a > b) - (a < b);
}

/* Until the blocks have their places, this only lists them. */
static uint place_block(plan *self, const void *bytes, size_t count, size_t size) {
    route_block block = {bytes, count * size, 0};
    if (self->route_bytes == 0) {
        table_append(&self->route_blocks, &block, sizeof block);
        return 0;
    }
    const route_block *placed = bsearch(&block, self->route_blocks.data, self->route_blocks.count,
                                        sizeof block, compare_blocks);
    return placed ? (uint)placed->offset : 0;
}

static route_map map_from(plan *self, const route_field *field) {
    const route_chart *chart = field->chart;
    size_t cells = chart->cell_count;
    route_map map = {.top = chart->top, .reach = chart->reach};
    map.splits = place_block(self, chart->splits, chart->split_count, sizeof(route_split));
    map.posts = place_block(self, chart->posts, chart->post_count, sizeof(route_post));
    map.first_near_post = place_block(self, chart->first_near_post, cells + 1, sizeof(uint));
    map.near_posts =
        place_block(self, chart->near_posts, chart->first_near_post[cells], sizeof(uint));
    map.first_window = place_block(self, field->first_window, cells + 1, sizeof(uint));
    map.windows =
        place_block(self, field->windows, field->first_window[cells], sizeof(route_window));
    map.roots = place_block(self, field->roots, field->root_count, sizeof(route_root));
    return map;
}

static size_t field_count(const plan *self, const route_set *routes) {
    return (size_t)scene_layout_count(self->scene) * routes->size_count * routes->destination_count;
}

static void place_blocks(plan *self) {
    route_block *blocks = self->route_blocks.data;
    qsort(blocks, self->route_blocks.count, sizeof *blocks, compare_blocks);
    uint32_t distinct = 0;
    for (uint32_t k = 0; k < self->route_blocks.count; k++) {
        if (distinct == 0 || blocks[k].bytes != blocks[distinct - 1].bytes) {
            blocks[distinct] = blocks[k];
            blocks[distinct++].offset = self->route_bytes;
            self->route_bytes += blocks[k].size;
        }
    }
    self->route_blocks.count = distinct;
}

void plan_routes(plan *self) {
    const throng_scene *scene = self->scene;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        for (uint32_t i = 0; i < scene->groups[g].behaviour_count; i++) {
            const route_set *routes = scene->groups[g].behaviours[i].routes;
            for (size_t k = 0; routes && k < field_count(self, routes); k++) {
                map_from(self, routes->fields[k]);
            }
        }
    }
    self->route_maps.failed |= self->route_blocks.failed;
    if (self->route_blocks.data && !self->route_blocks.failed) {
        place_blocks(self);
    }
    self->rules.review_steps =
        (uint)power_of_two_from(fmin(SECONDS_BETWEEN_REVIEWS / scene->dt, 1e8));
    self->rules.jam_unit = (float)(scene->jam_radius / 4);
    self->rules.jam_ledger = scene->jam_ledger;
}

void plan_route_maps(plan *self, const scene_behaviour *source, behaviour *out) {
    const route_set *routes = source->routes;
    out->first_map = self->route_maps.count;
    out->size_count = routes->size_count;
    out->destination_count = routes->destination_count;
    for (size_t k = 0; k < field_count(self, routes); k++) {
        size_t destination = k % routes->destination_count;
        route_map map = map_from(self, routes->fields[k]);
        map.size = routes->sizes[k / routes->destination_count % routes->size_count];
        map.point[0] = routes->destinations[destination].point[0];
        map.point[1] = routes->destinations[destination].point[1];
        map.exit = source->exit_count > 0 ? source->exits[destination] : NOBODY;
        table_append(&self->route_maps, &map, sizeof map);
    }
    if (source->exit_count < 2) {
        out->parameters.congestion = 0;
    }
}

void plan_doors(plan *self, uint32_t first_number) {
    const piece *pieces = self->pieces.data;
    tree walls = self->rules.walls;
    for (uint32_t k = walls.first_item; k < walls.first_item + walls.item_count; k++) {
        if (pieces[k].number >= first_number) {
            door_piece door = {pieces[k], k, pieces[k].number - first_number};
            table_append(&self->door_pieces, &door, sizeof door);
        }
    }
    self->pieces.failed |= self->door_pieces.failed;
}

void plan_door_state(plan *self, uint64_t step) {
    door_change change = scene_doors_at(self->scene, step);
    self->rules.door_layout = change.layout;
    self->rules.layout_step = change.step;
    const door_piece *doors = self->door_pieces.data;
    for (uint32_t k = 0; k < self->door_pieces.count; k++) {
        piece *part = (piece *)self->pieces.data + doors[k].index;
        *part = doors[k].closed;
        if (!scene_closed_doors(self->scene, change.layout)[doors[k].door]) {
            part->a = part->b = (landmark){.high = {OUT_OF_THE_WAY, OUT_OF_THE_WAY}};
        }
    }
}

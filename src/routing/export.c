#include "routing/export.h"

#include "support/memory.h"

enum {
    MOST_BENDS_AHEAD = 32
};

/* A float's error grows with the distance from `point`, so it is put among the cells. */
static route_split split_from(const split *cut) {
    xy point =
        stretch_at(&cut->line, clamped(0, cut->line.low, greater(cut->line.low, cut->line.high)));
    point = cut->line.low <= cut->line.high ? point : cut->line.origin;
    xy normal = xy_left(cut->line.direction);
    return (route_split){{(float)point.x, (float)point.y},
                         {(float)normal.x, (float)normal.y},
                         {cut->branches[0], cut->branches[1]}};
}

route_chart *export_chart(const mesh *cells, double reach, arena *storage) {
    route_chart *chart = arena_allocate(storage, 1, sizeof *chart);
    route_split *splits = arena_allocate(storage, cells->splits.count, sizeof *splits);
    uint32_t *starts = arena_allocate(storage, cells->cells.count + 1, sizeof *starts);
    if (!chart || !splits || !starts) {
        return NULL;
    }
    for (uint32_t i = 0; i < cells->splits.count; i++) {
        splits[i] = split_from(&cells->splits.at[i]);
    }
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        starts[i + 1] = cells->cells.at[i].first_post + cells->cells.at[i].post_count;
    }
    *chart = (route_chart){
        .top = cells->top,
        .split_count = cells->splits.count,
        .cell_count = cells->cells.count,
        .post_count = cells->fences.posts.count,
        .splits = splits,
        .posts = arena_copy(storage, cells->fences.posts.at, cells->fences.posts.count,
                            sizeof(route_post)),
        .reach = (float)reach,
        .first_near_post = starts,
        .near_posts =
            arena_copy(storage, cells->near_posts.at, cells->near_posts.count, sizeof(uint32_t)),
    };
    return chart->posts && chart->near_posts ? chart : NULL;
}

/* Roots that came later may have bettered a passage since it was made. */
static void add_surviving_windows(lighting *light) {
    for (uint32_t number = 0; number < light->mesh->portals.count; number++) {
        for (uint32_t p = light->first_passage[number]; p != NONE; p = light->passages.at[p].next) {
            const passage *through = &light->passages.at[p];
            stretch part = light->mesh->portals.at[number].line;
            part.low = through->low;
            part.high = through->high;
            if (trim_passage(light, number, through->root, &part)) {
                window made = {rays_through(&light->roots.at[through->root], &part), through->root,
                               through->into};
                APPEND(light->windows, made, &light->failed);
            }
        }
    }
}

static int compare_windows(const void *left, const void *right) {
    const window *a = left;
    const window *b = right;
    int order = compare_numbers(a->cell, b->cell);
    order = order ? order : compare_numbers(a->root, b->root);
    order = order ? order : compare_numbers(a->spread.low, b->spread.low);
    return order ? order : compare_numbers(a->spread.high, b->spread.high);
}

static void merge_windows(lighting *light) {
    window *all = light->windows.at;
    list_sort(all, light->windows.count, sizeof *all, compare_windows);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < light->windows.count; i++) {
        bool follows_on =
            kept > 0 && all[kept - 1].cell == all[i].cell && all[kept - 1].root == all[i].root;
        if (!follows_on || !join_rays(&all[kept - 1].spread, all[i].spread)) {
            all[kept++] = all[i];
        }
    }
    light->windows.count = kept;
}

/* A cell too thin for any ray to be kept, or one inside an exit, borrows a neighbour's window. */
static void lend_windows(lighting *light) {
    const mesh *cells = light->mesh;
    bool *is_lit = memory_zeroed(cells->cells.count, sizeof *is_lit);
    light->failed |= !is_lit;
    for (uint32_t i = 0; is_lit && i < light->windows.count; i++) {
        is_lit[light->windows.at[i].cell] = true;
    }
    for (uint32_t first = 0, end = 0; !light->failed && first < light->windows.count; first = end) {
        uint32_t lender = light->windows.at[first].cell;
        while (end < light->windows.count && light->windows.at[end].cell == lender) {
            end++;
        }
        const cell_index *index = &cells->portals_of;
        for (uint32_t i = index->starts[lender]; i < index->starts[lender + 1]; i++) {
            const uint32_t *pair = cells->portals.at[index->items[i]].cells;
            uint32_t borrower = pair[pair[0] == lender];
            for (uint32_t k = first; k < end && !is_lit[borrower]; k++) {
                window lent = {light->windows.at[k].spread, light->windows.at[k].root, borrower};
                APPEND(light->windows, lent, &light->failed);
            }
            is_lit[borrower] = true;
        }
    }
    memory_release(is_lit);
}

/* The way to where the route is after a length, which takes many small bends for one. */
static xy onward_from(const lighting *light, const root *start, double length) {
    xy place = start->origin;
    const root *next = start;
    for (int bends = 0; bends < MOST_BENDS_AHEAD && length > 0 && next->post != NO_POST; bends++) {
        next = &light->roots.at[next->parent];
        xy way = root_way_to(next, place);
        place = xy_subtract(place, xy_scale(way, lesser(1, length / xy_length(way))));
        length -= xy_length(way);
    }
    return xy_unit(xy_subtract(place, start->origin));
}

static route_root root_from(const lighting *light, const root *source) {
    float room = source->post == NO_POST ? 0 : light->mesh->fences.posts.at[source->post].room;
    xy onward = onward_from(light, source, room);
    xy wall = xy_unit(
        root_ray(source, source->side < 0 ? source->spread.high : source->spread.low).direction);
    return (route_root){.origin = {(float)source->origin.x, (float)source->origin.y},
                        .axis = {(float)source->axis.x, (float)source->axis.y},
                        .length = (float)source->length,
                        .side = (float)source->side,
                        .post = source->post,
                        .is_beam = source->is_beam,
                        .wall = {(float)wall.x, (float)wall.y},
                        .onward = {(float)onward.x, (float)onward.y},
                        .room = room};
}

route_field *export_field(lighting *light, const route_chart *chart, arena *storage) {
    add_surviving_windows(light);
    merge_windows(light);
    lend_windows(light);
    route_field *field = arena_allocate(storage, 1, sizeof *field);
    uint32_t *starts = arena_allocate(storage, (size_t)chart->cell_count + 2, sizeof *starts);
    route_window *windows = arena_allocate(storage, light->windows.count, sizeof *windows);
    route_root *roots = arena_allocate(storage, light->roots.count, sizeof *roots);
    if (light->failed || !field || !starts || !windows || !roots) {
        return NULL;
    }
    for (uint32_t i = 0; i < light->windows.count; i++) {
        starts[light->windows.at[i].cell + 2]++;
    }
    for (uint32_t c = 0; c < chart->cell_count; c++) {
        starts[c + 2] += starts[c + 1];
    }
    for (uint32_t i = 0; i < light->windows.count; i++) {
        const window *open = &light->windows.at[i];
        windows[starts[open->cell + 1]++] =
            (route_window){open->root, (float)open->spread.low, (float)open->spread.high};
    }
    for (uint32_t i = 0; i < light->roots.count; i++) {
        roots[i] = root_from(light, &light->roots.at[i]);
    }
    *field = (route_field){chart, starts, windows, roots, light->roots.count};
    return field;
}

size_t chart_bytes(const route_chart *chart) {
    size_t numbers = (size_t)chart->cell_count + 1 + chart->first_near_post[chart->cell_count];
    return chart->split_count * sizeof(route_split) + chart->post_count * sizeof(route_post) +
           numbers * sizeof(uint32_t);
}

size_t field_bytes(const route_field *field) {
    size_t cells = field->chart->cell_count;
    return (cells + 1) * sizeof(uint32_t) + field->first_window[cells] * sizeof(route_window) +
           field->root_count * sizeof(route_root);
}

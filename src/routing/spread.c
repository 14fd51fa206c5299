#include "routing/spread.h"

#include "routing/queue.h"
#include "scene/scene_limits.h"
#include "support/memory.h"

#include <string.h>

/* A ray that runs along a corner's wall to within this sine still bends round the corner. */
#define GRAZING 1e-6

/* A ray reaches a corner that it misses by this share of its length. */
#define NEAR_MISS 2e-7

/* They take memory until the field is made. */
#define MOST_PASSAGES (MAX_ROUTE_BYTES / 2 / sizeof(passage))

/* A root shines as far as its first few portals lead, and as far again each time that the front
 * catches up. By then any better root has been there, so no beaten ray runs down a long street. */
#define FIRST_PORTALS 24

/* Marks an entry of the queue as a stint's number, and not a corner's. */
#define IS_STINT 0x80000000U

typedef struct arrival {
    double length;
    xy heading;
    uint32_t root;
    bool is_settled;
} arrival;

/* Rays that have stopped at a portal beyond the horizon. */
typedef struct halt {
    double low, high;
    uint32_t portal, into;
} halt;

/* Where a root is to go on from. */
typedef struct stint {
    uint32_t root;
    uint32_t first_halt, end_halt;
} stint;

/* Rays of the present root that have entered a cell and are yet to cross it. */
typedef struct waiting_rays {
    rays spread;
    uint32_t next;
} waiting_rays;

typedef struct wave {
    lighting light;
    const mesh *mesh;
    uint32_t root;
    double horizon, nearest_halt; /* as lengths of route */
    uint32_t free_portals;        /* that may yet push the horizon out */
    LIST(halt) halts;
    LIST(stint) stints;
    arrival *arrivals; /* by corner */
    route_queue queue; /* of corners and stints */
    LIST(waiting_rays) waiting;
    uint32_t *first_waiting; /* by cell, or NONE */
    bool *has_waiting;       /* by split */
} wave;

/* ---- One root -------------------------------------------------------------------------------- */

static void let_in(wave *front, uint32_t cell_number, rays spread) {
    uint32_t *first = &front->first_waiting[cell_number];
    for (uint32_t *link = first; *link != NONE;) {
        waiting_rays *other = &front->waiting.at[*link];
        if (join_rays(&spread, other->spread)) {
            *link = other->next;
        } else {
            link = &other->next;
        }
    }
    APPEND(front->waiting, ((waiting_rays){spread, *first}), &front->light.failed);
    *first = front->light.failed ? *first : front->waiting.count - 1;
    uint32_t above = front->mesh->cells.at[cell_number].parent;
    for (; above != NONE && !front->has_waiting[above];
         above = front->mesh->splits.at[above].parent) {
        front->has_waiting[above] = true;
    }
}

static void reach_corners(wave *front, uint32_t cell_number, const stretch sides[2]) {
    const mesh *cells = front->mesh;
    const root *source = &front->light.roots.at[front->root];
    const cell_index *index = &cells->corners_of;
    for (uint32_t i = index->starts[cell_number]; i < index->starts[cell_number + 1]; i++) {
        arrival *best = &front->arrivals[index->items[i]];
        xy at = cells->fences.corners.at[index->items[i]].at;
        if (best->is_settled) {
            continue;
        }
        xy way = root_way_to(source, at);
        double distance = xy_length(way);
        double miss = greater(-stretch_height(&sides[0], at), stretch_height(&sides[1], at));
        if (miss > NEAR_MISS * distance + 32 * cells->tolerance) {
            continue;
        }
        if (distance > cells->tolerance && source->length + distance < best->length) {
            *best = (arrival){source->length + distance, xy_scale(way, 1 / distance), front->root,
                              false};
            enqueue(&front->queue, (queue_entry){best->length, index->items[i]},
                    &front->light.failed);
        }
    }
}

/* Positive if the root shines through the line from its right to its left. */
static double crossing_of(const root *source, const stretch *line, double tolerance) {
    if (source->is_beam) {
        return xy_cross(line->direction, source->axis);
    }
    double height = stretch_height(line, source->origin);
    return fabs(height) > tolerance ? -height : 0;
}

static void go_through(wave *front, uint32_t number, uint32_t into, stretch part) {
    lighting *light = &front->light;
    if (!trim_passage(light, number, front->root, &part)) {
        return;
    }
    passage made = {part.low, part.high, front->root, into, light->first_passage[number]};
    if (light->passages.count >= MOST_PASSAGES) {
        allowance_give_up(light->effort);
    }
    APPEND(light->passages, made, &light->failed);
    if (!light->failed) {
        light->first_passage[number] = light->passages.count - 1;
        let_in(front, into, rays_through(&light->roots.at[front->root], &part));
    }
}

/* No route from the stretch by way of the root is shorter. */
static double least_length(const root *source, const stretch *part) {
    double ends = root_length_from(source, stretch_at(part, part->low)) +
                  root_length_from(source, stretch_at(part, part->high));
    return (ends - (part->high - part->low)) / 2;
}

static void pass_portal(wave *front, uint32_t from, uint32_t number, const stretch sides[2]) {
    lighting *light = &front->light;
    const portal *opening = &front->mesh->portals.at[number];
    const root *source = &light->roots.at[front->root];
    light->failed |= !allowance_spend(light->effort, EFFORT_OF_PORTAL);
    double crossing = crossing_of(source, &opening->line, front->mesh->tolerance);
    uint32_t into = opening->cells[crossing > 0];
    if (crossing == 0 || into == from || light->failed) {
        return;
    }
    stretch part = opening->line;
    stretch_keep(&part, stretch_height(&sides[0], part.origin),
                 xy_cross(sides[0].direction, part.direction));
    stretch_keep(&part, -stretch_height(&sides[1], part.origin),
                 -xy_cross(sides[1].direction, part.direction));
    if (part.high - part.low <= front->mesh->tolerance) {
        return;
    }
    double length = least_length(source, &part);
    if (front->free_portals > 0) {
        front->free_portals--;
        front->horizon = greater(front->horizon, length);
    }
    if (length > front->horizon) {
        front->nearest_halt = lesser(front->nearest_halt, length);
        APPEND(front->halts, ((halt){part.low, part.high, number, into}), &light->failed);
    } else {
        go_through(front, number, into, part);
    }
}

static void cross_cell(wave *front, uint32_t cell_number) {
    const cell_index *index = &front->mesh->portals_of;
    const root *source = &front->light.roots.at[front->root];
    while (front->first_waiting[cell_number] != NONE) {
        waiting_rays entry = front->waiting.at[front->first_waiting[cell_number]];
        front->first_waiting[cell_number] = entry.next;
        const stretch sides[2] = {root_ray(source, entry.spread.low),
                                  root_ray(source, entry.spread.high)};
        reach_corners(front, cell_number, sides);
        for (uint32_t i = index->starts[cell_number]; i < index->starts[cell_number + 1]; i++) {
            pass_portal(front, cell_number, index->items[i], sides);
        }
    }
}

/* From front to back, so that a cell has all of its rays before they go on. */
static void cross_branch(wave *front, uint32_t branch) {
    if (branch & ROUTE_CELL) {
        cross_cell(front, branch & ~ROUTE_CELL);
    } else if (front->has_waiting[branch]) {
        const split *cut = &front->mesh->splits.at[branch];
        bool goes_left = crossing_of(&front->light.roots.at[front->root], &cut->line, 0) > 0;
        cross_branch(front, cut->branches[!goes_left]);
        cross_branch(front, cut->branches[goes_left]);
        front->has_waiting[branch] = false;
    }
}

static void start_in(wave *front, uint32_t cell_number, rays spread) {
    APPEND(front->light.windows, ((window){spread, front->root, cell_number}),
           &front->light.failed);
    let_in(front, cell_number, spread);
}

static void start_beam(void *context, uint32_t cell_number, stretch part) {
    start_in(context, cell_number, (rays){part.low, part.high});
}

static void start_fan(void *context, uint32_t cell_number) {
    wave *front = context;
    const root *source = &front->light.roots.at[front->root];
    const cell *home = &front->mesh->cells.at[cell_number];
    const stretch sides[2] = {root_ray(source, source->spread.low),
                              root_ray(source, source->spread.high)};
    bool is_within[2] = {false, false};
    for (uint32_t i = 0; i < home->vertex_count; i++) {
        xy vertex = front->mesh->vertices.at[home->first_vertex + i];
        is_within[0] |= stretch_height(&sides[0], vertex) > front->mesh->tolerance;
        is_within[1] |= stretch_height(&sides[1], vertex) < -front->mesh->tolerance;
    }
    if (is_within[0] && is_within[1]) {
        start_in(front, cell_number, source->spread);
    }
}

static void begin_stint(wave *front, uint32_t root_number, double horizon, uint32_t free_portals) {
    front->root = root_number;
    front->horizon = horizon;
    front->free_portals = free_portals;
    front->nearest_halt = INFINITY;
    front->waiting.count = 0;
}

static void run_stint(wave *front) {
    uint32_t first_halt = front->halts.count;
    cross_branch(front, front->mesh->top);
    if (front->halts.count > first_halt) {
        enqueue(&front->queue, (queue_entry){front->nearest_halt, IS_STINT | front->stints.count},
                &front->light.failed);
        APPEND(front->stints, ((stint){front->root, first_halt, front->halts.count}),
               &front->light.failed);
    }
}

static void shine_on(wave *front, stint next, double reached) {
    begin_stint(front, next.root, 2 * reached - front->light.roots.at[next.root].length, 0);
    for (uint32_t i = next.first_halt; i < next.end_halt; i++) {
        const halt *stopped = &front->halts.at[i];
        stretch part = front->mesh->portals.at[stopped->portal].line;
        part.low = stopped->low;
        part.high = stopped->high;
        go_through(front, stopped->portal, stopped->into, part);
    }
    run_stint(front);
}

static void shine(wave *front, uint32_t root_number, const corner *round) {
    const root *source = &front->light.roots.at[root_number];
    allowance_earn(front->light.effort, EFFORT_EARNED_BY_ROOT);
    begin_stint(front, root_number, source->length, FIRST_PORTALS);
    if (source->is_beam) {
        stretch line = {source->origin, xy_left(source->axis), source->spread.low,
                        source->spread.high};
        mesh_visit_beside(front->mesh, front->mesh->top, line, -1, start_beam, front);
    } else {
        mesh_visit_at(front->mesh, source->origin, round, start_fan, front);
    }
    run_stint(front);
}

/* ---- All of them ----------------------------------------------------------------------------- */

/* `turn` is 1 for a shadow on the left of the light that arrives, and -1 on its right. */
static void fill_shadow(wave *front, const corner *round, const arrival *light, double turn) {
    if (turn * xy_cross(light->heading, round->right) < -GRAZING ||
        turn * xy_cross(light->heading, round->left) < -GRAZING) {
        return;
    }
    root fan = {.origin = round->at,
                .axis = xy_scale(xy_left(light->heading), turn),
                .length = light->length,
                .side = -turn,
                .post = round->post,
                .parent = light->root};
    fan.spread = turn > 0 ? (rays){-1, root_ray_along(&fan, round->right)}
                          : (rays){root_ray_along(&fan, round->left), 1};
    if (fan.spread.high - fan.spread.low > 1e-12) {
        APPEND(front->light.roots, fan, &front->light.failed);
        if (!front->light.failed) {
            shine(front, front->light.roots.count - 1, round);
        }
    }
}

static void spread_everywhere(wave *front) {
    const fences *all = &front->mesh->fences;
    for (uint32_t i = 0; i < all->corners.count; i++) {
        front->arrivals[i].length = INFINITY;
    }
    for (uint32_t i = 0; i < front->light.roots.count; i++) {
        shine(front, i, NULL);
    }
    while (front->queue.count > 0 && !front->light.failed) {
        queue_entry next = dequeue(&front->queue);
        if (next.number & IS_STINT) {
            shine_on(front, front->stints.at[next.number & ~IS_STINT], next.length);
        } else if (!front->arrivals[next.number].is_settled) {
            arrival *light = &front->arrivals[next.number];
            light->is_settled = true;
            fill_shadow(front, &all->corners.at[next.number], light, 1);
            fill_shadow(front, &all->corners.at[next.number], light, -1);
        }
    }
}

static uint32_t *list_of_none(uint32_t count) {
    size_t size = ((size_t)count + 1) * sizeof(uint32_t);
    uint32_t *list = memory_allocate(size);
    return list ? memset(list, 0xFF, size) : NULL;
}

lighting spread_from(const mesh *cells, root_list goals, allowance *effort) {
    wave front = {
        .light = {.mesh = cells,
                  .roots = goals,
                  .effort = effort,
                  .first_passage = list_of_none(cells->portals.count)},
        .mesh = cells,
        .arrivals = memory_zeroed((size_t)cells->fences.corners.count + 1, sizeof(arrival)),
        .first_waiting = list_of_none(cells->cells.count),
        .has_waiting = memory_zeroed((size_t)cells->splits.count + 1, sizeof(bool)),
    };
    if (front.light.first_passage && front.arrivals && front.first_waiting && front.has_waiting) {
        spread_everywhere(&front);
    } else {
        front.light.failed = true;
    }
    memory_release(front.arrivals);
    memory_release(front.queue.at);
    memory_release(front.halts.at);
    memory_release(front.stints.at);
    memory_release(front.waiting.at);
    memory_release(front.first_waiting);
    memory_release(front.has_waiting);
    return front.light;
}

void lighting_destroy(lighting *light) {
    memory_release(light->roots.at);
    memory_release(light->passages.at);
    memory_release(light->first_passage);
    memory_release(light->windows.at);
}

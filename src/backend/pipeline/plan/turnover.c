/* Lays out a scene's exits, lines, areas and sources for the last stage. */
#include "scene/doors.h"
#include "scene/scene_limits.h"
#include "scene/timetable.h"

#include "backend/pipeline/plan/piece_tree.h"
#include "backend/pipeline/plan/plan.h"
#include "shared/turnover.h"

#include <string.h>

typedef struct turnover_builder {
    const throng_scene *scene;
    turnover head;
    table itineraries, exit_bits, exits, lines, areas, edges, gatherings, sources, spots,
        try_owners;
    table pieces, boxes;
} turnover_builder;

static void add_piece(turnover_builder *all, piece_kind kind, const double a[3], const double b[3],
                      double radius, uint32_t number) {
    piece shape = {.a = landmark_from(all->scene, a),
                   .b = landmark_from(all->scene, b),
                   .radius = (float)radius,
                   .kind = kind,
                   .number = number};
    table_append(&all->pieces, &shape, sizeof shape);
}

static place_rules add_zone(turnover_builder *all, const scene_zone *zone, uint32_t number) {
    if (zone->kind == ZONE_SPHERE) {
        add_piece(all, PIECE_SPHERE, zone->centre, zone->centre, zone->radius, number);
    } else {
        add_piece(all, PIECE_BOX, zone->corners[0], zone->corners[1], 0, number);
    }
    place_rules place = {.first_edge = all->edges.count, .account = zone->account};
    for (size_t r = 0; zone->kind == ZONE_POLYGON && r < zone->outlines.count; r++) {
        const scene_points *ring = &zone->outlines.rings[r];
        for (size_t k = 0; k < ring->count; k++) {
            zone_edge edge = {landmark_from(all->scene, ring->at[k]),
                              landmark_from(all->scene, ring->at[(k + 1) % ring->count])};
            table_append(&all->edges, &edge, sizeof edge);
            place.edge_count++;
        }
    }
    return place;
}

static void add_exits(turnover_builder *all) {
    uint32_t first = all->pieces.count;
    for (uint32_t k = 0; k < all->scene->exit_count; k++) {
        place_rules place = add_zone(all, &all->scene->exits[k], k);
        table_append(&all->exits, &place, sizeof place);
    }
    all->head.exit_tree = build_piece_tree(&all->pieces, first, &all->boxes);
}

static void add_lines(turnover_builder *all) {
    uint32_t first = all->pieces.count;
    for (uint32_t k = 0; k < all->scene->line_count; k++) {
        const scene_line *line = &all->scene->lines[k];
        add_piece(all, PIECE_SEGMENT, line->ends[0], line->ends[1], 0, k);
        place_rules place = {.account = line->account};
        table_append(&all->lines, &place, sizeof place);
    }
    all->head.line_tree = build_piece_tree(&all->pieces, first, &all->boxes);
}

static ulong steps_taken_by(const throng_scene *scene, double time) {
    int64_t step = scene_step_at(scene, time);
    return step > 0 ? (ulong)step : 0;
}

static void add_areas(turnover_builder *all) {
    uint32_t first = all->pieces.count;
    for (uint32_t k = 0; k < all->scene->area_count; k++) {
        const scene_area *area = &all->scene->areas[k];
        place_rules place = add_zone(all, &area->zone, k);
        place.start = steps_taken_by(all->scene, area->start);
        place.end = steps_taken_by(all->scene, area->end);
        place.archive = area->archive;
        table_append(&all->areas, &place, sizeof place);
    }
    all->head.area_tree = build_piece_tree(&all->pieces, first, &all->boxes);
}

/* Returns the box round them all. */
static bounds add_spots(turnover_builder *all, const scene_source *from) {
    bounds whole = bounds_empty();
    for (uint32_t k = 0; k < from->spot_count; k++) {
        const scene_spot *given = &from->spots[k];
        spot made = {position_from(all->scene, given->centre), vec_from(given->half_sides)};
        table_append(&all->spots, &made, sizeof made);
        bounds extent;
        for (int axis = 0; axis < 3; axis++) {
            extent.min[axis] = given->centre[axis] - given->half_sides[axis];
            extent.max[axis] = given->centre[axis] + given->half_sides[axis];
        }
        bounds_join(&whole, &extent);
    }
    return whole;
}

static trait trait_from(const distribution *values, double unit) {
    return (trait){(float)(values->low / unit), (float)(values->high / unit),
                   (float)(values->sd / unit)};
}

static void add_source(turnover_builder *all, uint32_t number) {
    const scene_source *from = &all->scene->sources[number];
    const group_origin *origin = all->scene->groups[from->group].origin;
    source_rules made = {
        .velocity = vec_from(from->velocity),
        .when = timetable_of(all->scene, from),
        .group = from->group,
        .has_velocity = from->has_velocity,
        .speed = (float)from->speed,
        .radius = trait_from(&origin->radius, 1),
        .max_speed = trait_from(&origin->max_speed, 1),
        .delay = trait_from(&origin->start_delay, all->scene->dt),
        .first_spot = all->spots.count,
        .spot_count = from->spot_count,
        .first_try = all->try_owners.count,
        .try_count = from->tries,
        .account = from->account,
    };
    table_append(&all->sources, &made, sizeof made);
    for (uint32_t k = 0; k < from->tries; k++) {
        table_append(&all->try_owners, &number, sizeof number);
    }
    bounds region = add_spots(all, from);
    add_piece(all, PIECE_BOX, region.min, region.max, 1.001 * origin->radius.high, number);
}

static void add_sources(turnover_builder *all) {
    uint32_t first = all->pieces.count;
    for (uint32_t k = 0; k < all->scene->source_count; k++) {
        add_source(all, k);
    }
    all->head.source_tree = build_piece_tree(&all->pieces, first, &all->boxes);
    all->head.try_count = all->try_owners.count;
}

static uint add_exit_bits(turnover_builder *all, const scene_journey *journey) {
    if (journey->exit_count == 0) {
        return NOBODY;
    }
    uint words[MAX_PLACES / 32 + 1] = {0};
    for (uint32_t k = 0; k < journey->exit_count; k++) {
        words[journey->exits[k] / 32] |= 1U << (journey->exits[k] % 32);
    }
    uint first = (uint)(all->exit_bits.size / sizeof *words);
    table_append(&all->exit_bits, words, (all->scene->exit_count / 32 + 1) * sizeof *words);
    return first;
}

_Static_assert(NO_MEMORY == NOBODY && NO_GATHERING == NOBODY, "they are copied as they are");

static void add_itineraries(turnover_builder *all) {
    const throng_scene *scene = all->scene;
    for (uint32_t k = 0; k < scene->group_count; k++) {
        const scene_journey *journey = &scene->groups[k].journey;
        itinerary made = {
            .exit_bits = add_exit_bits(all, journey),
            .route_memory = journey->route_memory,
            .progress_memory = journey->progress_memory,
            .line_memory = journey->line_memory,
            .gathering = journey->gathering,
            .reach = (float)journey->reach,
        };
        table_append(&all->itineraries, &made, sizeof made);
    }
    for (uint32_t k = 0; k < scene->gathering_count; k++) {
        table_append(&all->gatherings, &scene->gatherings[k].account, sizeof(uint));
    }
}

/* Moves a table to the end of `packed`, and returns where it starts. */
static ulong pack(table *packed, table *entries) {
    table_append(packed, NULL, -packed->size % sizeof(vec));
    ulong offset = packed->size;
    table_append(packed, entries->data, entries->size);
    packed->failed |= entries->failed;
    table_destroy(entries);
    return offset;
}

static void pack_all(turnover_builder *all, table *packed) {
    turnover *head = &all->head;
    table_append(packed, NULL, sizeof *head);
    head->itineraries = pack(packed, &all->itineraries);
    head->exit_bits = pack(packed, &all->exit_bits);
    head->exits = pack(packed, &all->exits);
    head->lines = pack(packed, &all->lines);
    head->areas = pack(packed, &all->areas);
    head->edges = pack(packed, &all->edges);
    head->gatherings = pack(packed, &all->gatherings);
    head->sources = pack(packed, &all->sources);
    head->spots = pack(packed, &all->spots);
    head->try_owners = pack(packed, &all->try_owners);
    head->pieces = pack(packed, &all->pieces);
    head->boxes = pack(packed, &all->boxes);
    if (!packed->failed) {
        memcpy(packed->data, head, sizeof *head);
    }
}

/* Finding the nearest exit is slow, and need only be done several times within stall_time. */
static uint review_period(const throng_scene *scene) {
    return (uint)power_of_two_from(lesser((double)scene_stall_steps(scene) / 16, 64));
}

void plan_turnover(plan *self) {
    const throng_scene *scene = self->scene;
    turnover_builder all = {
        .scene = scene,
        .head = {.stall_steps = scene_stall_steps(scene),
                 .last_door_change = scene_last_door_step(scene),
                 .stall_time = (float)scene->stall_time,
                 .review_period = review_period(scene),
                 .account = scene->run_account,
                 .gathering_count = scene->gathering_count,
                 .most_agents = MAX_AGENTS},
    };
    add_itineraries(&all);
    add_exits(&all);
    add_lines(&all);
    add_areas(&all);
    add_sources(&all);
    self->has_turnover = scene->exit_count > 0 || scene->source_count > 0;
    for (uint32_t k = 0; k < scene->source_count; k++) {
        self->most_entrants += (uint32_t)lesser(scene->sources[k].tries, scene->sources[k].total);
    }
    self->entry_tries = all.head.try_count;
    pack_all(&all, &self->turnover);
}

/* Named places: exits, counting lines and measured areas. */
#include "scene/read/reader.h"

#include "scene/geometry/outlines.h"
#include "scene/places.h"
#include "scene/scene_limits.h"

#include <string.h>

enum {
    DISC_QUARTER = 16 /* corners in a quarter of the polygon that stands for a disc */
};

static throng_status make_ring(const scene_reader *reader, size_t count, scene_outlines *outlines) {
    arena *storage = reader->scene->storage;
    scene_points *ring = arena_allocate(storage, 1, sizeof *ring);
    double(*at)[3] = arena_allocate(storage, count, sizeof *at);
    if (!ring || !at) {
        return fail_memory(reader->error);
    }
    *ring = (scene_points){at, count};
    *outlines = (scene_outlines){ring, 1};
    return THRONG_OK;
}

static throng_status outline_box(const scene_reader *reader, scene_zone *zone) {
    TRY(make_ring(reader, 4, &zone->outlines));
    double(*at)[3] = zone->outlines.rings->at;
    for (int i = 0; i < 4; i++) {
        at[i][0] = zone->corners[i == 1 || i == 2][0];
        at[i][1] = zone->corners[i >= 2][1];
    }
    return THRONG_OK;
}

/* The corners come from the circle's rational form, which rounds alike on every machine. */
static throng_status outline_disc(const scene_reader *reader, scene_zone *zone) {
    TRY(make_ring(reader, (size_t)4 * DISC_QUARTER, &zone->outlines));
    double(*at)[3] = zone->outlines.rings->at;
    for (int i = 0; i < DISC_QUARTER; i++) {
        double t = (double)i / DISC_QUARTER;
        double x = zone->radius * (1 - t * t) / (1 + t * t);
        double y = zone->radius * 2 * t / (1 + t * t);
        for (int quarter = 0; quarter < 4; quarter++) {
            at[quarter * DISC_QUARTER + i][0] = zone->centre[0] + x;
            at[quarter * DISC_QUARTER + i][1] = zone->centre[1] + y;
            double turned = -y;
            y = x;
            x = turned;
        }
    }
    return THRONG_OK;
}

static void set_corners(scene_zone *zone, bounds box) {
    memcpy(zone->corners[0], box.min, sizeof box.min);
    memcpy(zone->corners[1], box.max, sizeof box.max);
}

/* `at` is WKT, or a map with one shape in it. */
static throng_status read_zone(const scene_reader *reader, const node *at, scene_zone *zone) {
    const node *box = node_get(at, "box");
    const node *sphere = node_get(at, "sphere");
    const node *polygon = at->kind == NODE_MAP ? node_get(at, "polygon") : at;
    bool is_flat = reader->scene->dims == 2;
    if ((box != NULL) + (sphere != NULL) + (polygon != NULL) != 1) {
        return FAIL_AT(reader->error, at, "expected exactly one of box, sphere and polygon");
    }
    if (box) {
        zone->kind = ZONE_BOX;
        TRY(read_box(reader, box, false, zone->corners[0], zone->corners[1]));
        return is_flat ? outline_box(reader, zone) : THRONG_OK;
    }
    if (sphere) {
        zone->kind = ZONE_SPHERE;
        TRY(read_sphere(reader, sphere, &positive_number, zone->centre, &zone->radius));
        set_corners(zone, bounds_of_ball(zone->centre, zone->radius, reader->scene->dims));
        return is_flat ? outline_disc(reader, zone) : THRONG_OK;
    }
    zone->kind = ZONE_POLYGON;
    TRY(read_outlines(reader, polygon, &zone->outlines));
    set_corners(zone, outlines_bounds(&zone->outlines));
    return THRONG_OK;
}

throng_status read_places(const scene_reader *reader, const node *map, size_t size, void **places,
                          name_index *names) {
    throng_error *error = reader->error;
    if (map->kind != NODE_MAP && map->kind != NODE_EMPTY) {
        return FAIL_EXPECTED(error, map, "a map from names to places");
    }
    if (node_count(map) > MAX_PLACES) {
        return FAIL_AT(error, map, "more of them than the limit of %d", MAX_PLACES);
    }
    char *place = arena_allocate(reader->scene->storage, node_count(map), size);
    if (!place) {
        return fail_memory(error);
    }
    *places = place;
    for (const node *entry = map->first; entry; entry = entry->next, place += size) {
        if (!*entry->key || strlen(entry->key) > MAX_NAME_BYTES) {
            return FAIL_AT(error, entry, "expected a name of 1 to 255 bytes");
        }
        if (name_index_get(names, entry->key)) {
            const node *first = map->first;
            while (first != entry && !same_name(first->key, entry->key)) {
                first = first->next;
            }
            return FAIL_AT(error, entry, "duplicate name, given first on line %u", first->line);
        }
        char *name = arena_copy_text(reader->scene->storage, entry->key, strlen(entry->key));
        if (!name || !name_index_set(names, reader->scratch, name, place)) {
            return fail_memory(error);
        }
        memcpy(place, (const void *)&name, sizeof name);
    }
    return THRONG_OK;
}

throng_status read_exits(scene_reader *reader, const node *map) {
    if (!map) {
        return THRONG_OK;
    }
    throng_scene *scene = reader->scene;
    void *places = NULL;
    TRY(read_places(reader, map, sizeof *scene->exits, &places, &reader->exits_by_name));
    scene->exits = places;
    for (const node *entry = map->first; entry; entry = entry->next) {
        if (entry->kind == NODE_MAP) {
            TRY(check_keys(entry, NAMES("box", "sphere", "polygon"), reader->error));
        }
        TRY(read_zone(reader, entry, &scene->exits[scene->exit_count++]));
    }
    return THRONG_OK;
}

static throng_status read_exit_name(const scene_reader *reader, const node *at, uint32_t *exit) {
    const throng_scene *scene = reader->scene;
    if (!at->text) {
        return FAIL_EXPECTED(reader->error, at, "the name of an exit");
    }
    const scene_zone *found = name_index_get(&reader->exits_by_name, at->text);
    if (found) {
        *exit = (uint32_t)(found - scene->exits);
        return THRONG_OK;
    }
    name_hint hint = {.written = at->text};
    for (uint32_t i = 0; i < scene->exit_count; i++) {
        hint_offer(&hint, scene->exits[i].name);
    }
    return FAIL_AT(reader->error, at, "unknown exit \"%.80s\"%s", at->text,
                   scene->exit_count > 0 ? hint_text(&hint) : "; the scene has no \"exits\"");
}

throng_status read_exit_names(const scene_reader *reader, const node *at, uint32_t **exits,
                              uint32_t *count) {
    bool is_list = at->kind == NODE_LIST;
    size_t written = is_list ? node_count(at) : 1;
    if (written == 0) {
        return FAIL_EXPECTED(reader->error, at, "the name of an exit, or a list of them");
    }
    *exits = arena_allocate(reader->scene->storage, written, sizeof **exits);
    if (!*exits) {
        return fail_memory(reader->error);
    }
    bool named[MAX_PLACES];
    memset(named, 0, reader->scene->exit_count);
    *count = 0;
    for (const node *item = is_list ? at->first : at; item; item = is_list ? item->next : NULL) {
        uint32_t exit = 0;
        TRY(read_exit_name(reader, item, &exit));
        if (!named[exit]) {
            (*exits)[(*count)++] = exit;
        }
        named[exit] = true;
    }
    return THRONG_OK;
}

throng_status read_window(const scene_reader *reader, const node *map, double *start, double *end) {
    *start = 0;
    *end = INFINITY;
    TRY(read_number(node_get(map, "start"), &size_number, start, reader->error));
    TRY(read_number(node_get(map, "end"), &size_or_infinity, end, reader->error));
    return *end > *start ? THRONG_OK
                         : FAIL_EXPECTED(reader->error, node_get(map, "end"), "a time after start");
}

static throng_status read_line(const scene_reader *reader, const node *map, scene_line *line) {
    if (reader->scene->dims != 2) {
        return FAIL_AT(reader->error, map, "works in 2D only, and dims is 3");
    }
    TRY(check_keys(map, NAMES("from", "to"), reader->error));
    TRY(require_keys(map, NAMES("from", "to"), reader->error));
    TRY(read_point(reader, node_get(map, "from"), line->ends[0]));
    TRY(read_point(reader, node_get(map, "to"), line->ends[1]));
    if (squared_distance(line->ends[0], line->ends[1]) < MIN_POSITIVE * MIN_POSITIVE) {
        return FAIL_AT(reader->error, node_get(map, "to"), "expected a point other than \"from\"");
    }
    return THRONG_OK;
}

throng_status read_lines(const scene_reader *reader, const node *map) {
    if (!map) {
        return THRONG_OK;
    }
    if (node_count(map) > MAX_LINES) {
        return FAIL_AT(reader->error, map, "more lines than the limit of %d", MAX_LINES);
    }
    throng_scene *scene = reader->scene;
    void *places = NULL;
    name_index names = {0};
    TRY(read_places(reader, map, sizeof *scene->lines, &places, &names));
    scene->lines = places;
    for (const node *entry = map->first; entry; entry = entry->next) {
        TRY(read_line(reader, entry, &scene->lines[scene->line_count++]));
    }
    return THRONG_OK;
}

/* Measured from the zone's corner, since map coordinates are too large to multiply. Holes run the
 * other way round, and so count against it. */
static double polygon_size(const scene_zone *zone) {
    const double *corner = zone->corners[0];
    double twice = 0;
    for (size_t r = 0; r < zone->outlines.count; r++) {
        const scene_points *ring = &zone->outlines.rings[r];
        for (size_t i = 0; i < ring->count; i++) {
            const double *a = ring->at[i];
            const double *b = ring->at[(i + 1) % ring->count];
            twice += ((a[0] - corner[0]) + (b[0] - corner[0])) * (b[1] - a[1]);
        }
    }
    return twice / 2;
}

static double zone_size(const scene_zone *zone, uint32_t dims) {
    if (zone->kind == ZONE_POLYGON) {
        return polygon_size(zone);
    }
    if (zone->kind == ZONE_SPHERE) {
        return (dims == 2 ? M_PI : 4 * M_PI / 3) * volume_ratio(zone->radius, dims);
    }
    double size = 1;
    for (uint32_t axis = 0; axis < dims; axis++) {
        size *= zone->corners[1][axis] - zone->corners[0][axis];
    }
    return size;
}

static throng_status read_area(const scene_reader *reader, const node *at, scene_area *area) {
    if (at->kind == NODE_MAP) {
        TRY(check_keys(at, NAMES("box", "sphere", "polygon", "start", "end"), reader->error));
    }
    TRY(read_zone(reader, at, &area->zone));
    area->size = zone_size(&area->zone, reader->scene->dims);
    return read_window(reader, at, &area->start, &area->end);
}

throng_status read_areas(const scene_reader *reader, const node *map) {
    if (!map) {
        return THRONG_OK;
    }
    throng_scene *scene = reader->scene;
    void *places = NULL;
    name_index names = {0};
    TRY(read_places(reader, map, sizeof *scene->areas, &places, &names));
    scene->areas = places;
    for (const node *entry = map->first; entry; entry = entry->next) {
        TRY(read_area(reader, entry, &scene->areas[scene->area_count++]));
    }
    return THRONG_OK;
}

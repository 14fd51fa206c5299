/* Counts a scene's vertices as they are written, before any polygon is worked on. Checking and
 * joining millions of them takes long, and a refusal should not wait for that. */
#include "scene/read/reader.h"

#include "routing/forecast.h"
#include "scene/scene_limits.h"
#include "support/memory_room.h"

#include <string.h>

/* At the peak of reading, GEOS's share included. */
#define BYTES_PER_VERTEX 250

typedef struct census {
    const scene_reader *reader;
    size_t vertices;
    size_t file_bytes; /* counted each time that a file is named */
} census;

/* A closed ring of WKT has a comma for each vertex. Those outside rings do not count, since a table
 * from a GIS may have hundreds of columns. */
static size_t vertices_in(const char *text) {
    size_t commas = 0;
    bool is_in_ring = false;
    for (const char *at = strchr(text, '('); at && *at && commas <= MAX_VERTICES; at++) {
        is_in_ring = *at == '(' || (is_in_ring && *at != ')');
        commas += is_in_ring && *at == ',';
    }
    return commas;
}

static throng_status count_file(census *tally, const node *at) {
    const char *path = NULL;
    const document_file *file = NULL;
    TRY(find_named_file(tally->reader, at, MAX_TEXT_BYTES, &path, &file));
    tally->file_bytes += file->length;
    if (tally->file_bytes > MAX_SHAPE_BYTES_IN_ALL) {
        return FAIL_AT(tally->reader->error, at,
                       "brings the WKT and map files above the limit of %zu MiB, counting each as "
                       "often as it is named",
                       MAX_SHAPE_BYTES_IN_ALL / MEBIBYTE);
    }
    tally->vertices += vertices_in(file->text);
    return THRONG_OK;
}

/* Whatever is wrong with `at`, which may be NULL, is left for its turn. */
static throng_status count_polygon(census *tally, const node *at) {
    if (at && at->kind == NODE_LIST) {
        tally->vertices += node_count(at);
    } else if (at && at->text && is_inline_wkt(at->text)) {
        tally->vertices += vertices_in(at->text);
    } else if (at && at->text && *at->text) {
        TRY(count_file(tally, at));
    }
    return tally->vertices > MAX_VERTICES ? fail_vertices(tally->reader, at) : THRONG_OK;
}

/* With no `key`, the items are zones, which may be polygons outright. */
static throng_status count_items(census *tally, const node *list, const char *key) {
    for (const node *item = list ? list->first : NULL; item; item = item->next) {
        bool is_outright = !key && item->key && item->kind != NODE_MAP;
        TRY(count_polygon(tally, is_outright ? item : node_get(item, key ? key : "polygon")));
    }
    return THRONG_OK;
}

static const node *find_navigate(const node *list) {
    for (const node *item = node_lists_behaviours(list) ? list->first : NULL; item;
         item = item->next) {
        if (node_name(item) && strcmp(node_name(item), "navigate") == 0) {
            return item;
        }
        if (node_get(item, "otherwise")) {
            return find_navigate(node_get(item, "otherwise"));
        }
    }
    return NULL;
}

static throng_status check_routed_walls(const census *walls, const node *groups) {
    for (const node *group = groups->first; group && walls->vertices > MAX_ROUTED_WALLS;
         group = group->next) {
        const node *navigate = find_navigate(node_get(group, "behaviours"));
        if (navigate) {
            throng_error *error = walls->reader->error;
            return node_blame(error, navigate, fail_routed_walls(walls->vertices, error));
        }
    }
    return THRONG_OK;
}

throng_status take_census(const scene_reader *reader, const node *root) {
    const node *obstacles = node_get(root, "obstacles");
    TRY(check_obstacle_count(reader, obstacles));
    if (reader->scene->dims != 2) {
        return THRONG_OK;
    }
    census tally = {.reader = reader};
    TRY(count_polygon(&tally, node_get(root, "walkable")));
    TRY(count_items(&tally, obstacles, "polygon"));
    TRY(check_routed_walls(&tally, node_get(root, "groups")));
    TRY(count_items(&tally, node_get(root, "exits"), NULL));
    TRY(count_items(&tally, node_get(root, "areas"), NULL));
    TRY(count_items(&tally, node_get(root, "sources"), "area"));
    for (const node *group = node_get(root, "groups")->first; group; group = group->next) {
        TRY(count_polygon(&tally, node_get(node_get(group, "spawn"), "area")));
    }
    shortage why;
    if (memory_is_short(written_bytes(tally.vertices * BYTES_PER_VERTEX), &why)) {
        return FAIL_AT(reader->error, root, "too large: %zu vertices need %s", tally.vertices,
                       why.text);
    }
    return THRONG_OK;
}

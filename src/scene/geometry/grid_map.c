/* MovingAI grid maps. Cell (x, y) is the square from (x, y) to (x + 1, y + 1). */
#include "scene/geometry/outlines.h"

#include "scene/input/text.h"
#include "scene/scene_limits.h"
#include "support/array.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PASSABLE ".GS"
#define BLOCKED "@OTW"

/* A cell's low bits mark which of its four sides have been traced. */
enum {
    CELL_FREE = 1 << 4
};

typedef struct grid_map {
    const char *text, *name;
    const char *at; /* how far the text has been read */
    long width, height;
    unsigned char *cells;
    growing_array corners, rings;
    size_t vertex_count;
    arena *storage;
    throng_error *error;
} grid_map;

static uint32_t present_line(const grid_map *map) {
    return text_line_at(map->text, map->at);
}

static void skip_blanks(grid_map *map) {
    map->at += strspn(map->at, " \t\n");
}

static bool take_word(grid_map *map, const char *word) {
    skip_blanks(map);
    size_t length = strcspn(map->at, " \t\n");
    if (length != strlen(word) || strncasecmp(map->at, word, length) != 0) {
        return false;
    }
    map->at += length;
    return true;
}

static throng_status read_side(grid_map *map, const char *key, long *side) {
    if (*side > 0) {
        return FAIL_INPUT(map->error, "%s:%u: duplicate %s", map->name, present_line(map), key);
    }
    char *end = NULL;
    *side = strtol(map->at, &end, 10);
    if (*side < 1 || *side > MAX_MAP_SIDE || !strchr(" \t\n", *end)) {
        return FAIL_INPUT(map->error, "%s:%u: %s: expected a size from 1 to %d", map->name,
                          present_line(map), key, MAX_MAP_SIDE);
    }
    map->at = end;
    return THRONG_OK;
}

static throng_status read_header(grid_map *map) {
    for (;;) {
        if (take_word(map, "type")) {
            map->at += strcspn(map->at, "\n");
        } else if (take_word(map, "height")) {
            TRY(read_side(map, "height", &map->height));
        } else if (take_word(map, "width")) {
            TRY(read_side(map, "width", &map->width));
        } else if (map->width > 0 && map->height > 0 && take_word(map, "map")) {
            return THRONG_OK;
        } else {
            return FAIL_INPUT(map->error,
                              "%s:%u: expected the lines \"type octile\", \"height H\", "
                              "\"width W\" and \"map\"",
                              map->name, present_line(map));
        }
    }
}

static throng_status read_row(grid_map *map, unsigned char *row) {
    long length = (long)strspn(map->at, PASSABLE BLOCKED);
    if (!strchr(" \t\n", map->at[length])) {
        return FAIL_INPUT(map->error, "%s:%u: expected one of %s in column %ld, found \"%c\"",
                          map->name, present_line(map), PASSABLE BLOCKED, length + 1,
                          map->at[length]);
    }
    if (length != map->width) {
        return FAIL_INPUT(map->error, "%s:%u: expected a row of %ld cells, found %ld", map->name,
                          present_line(map), map->width, length);
    }
    for (long x = 0; x < length; x++) {
        row[x] = strchr(PASSABLE, *map->at++) ? CELL_FREE : 0;
    }
    return THRONG_OK;
}

static throng_status read_cells(grid_map *map) {
    map->cells = memory_allocate((size_t)(map->width * map->height));
    if (!map->cells) {
        return fail_memory(map->error);
    }
    long rows = 0;
    for (skip_blanks(map); *map->at && rows < map->height; skip_blanks(map)) {
        TRY(read_row(map, map->cells + rows++ * map->width));
    }
    if (*map->at || rows < map->height) {
        return FAIL_INPUT(map->error, "%s:%u: expected %ld rows, as the header says, found %s",
                          map->name, present_line(map), map->height, *map->at ? "more" : "fewer");
    }
    return THRONG_OK;
}

static bool is_free(const grid_map *map, long x, long y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height &&
           (map->cells[y * map->width + x] & CELL_FREE);
}

/* Side s of a cell runs along headings[s], with the cell on its left, and ends at side_ends[s]. */
static const int headings[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static const int side_ends[4][2] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};

static unsigned turned_right(unsigned side) {
    return (side + 3) % 4;
}

static bool is_untraced_wall(const grid_map *map, long x, long y, unsigned side) {
    const int *outward = headings[turned_right(side)];
    return is_free(map, x, y) && !is_free(map, x + outward[0], y + outward[1]) &&
           !(map->cells[y * map->width + x] & (1U << side));
}

static throng_status add_corner(grid_map *map, long x, long y) {
    if (++map->vertex_count > MAX_VERTICES) {
        return FAIL_INPUT(map->error, "%s: its walls have more corners than the limit of %d",
                          map->name, MAX_VERTICES);
    }
    double *corner = array_push(&map->corners, sizeof(double[3]));
    if (!corner) {
        return fail_memory(map->error);
    }
    corner[0] = (double)x;
    corner[1] = (double)y;
    return THRONG_OK;
}

/* Follows a wall round. It turns left where it can, so cells that meet at a corner stay apart. */
static throng_status trace_ring(grid_map *map, long x, long y, unsigned side) {
    map->corners.count = 0;
    while (is_untraced_wall(map, x, y, side)) {
        map->cells[y * map->width + x] |= (unsigned char)(1U << side);
        const int *ahead = headings[side];
        const int *right = headings[turned_right(side)];
        bool turns_left = !is_free(map, x + ahead[0], y + ahead[1]);
        bool turns_right = is_free(map, x + ahead[0] + right[0], y + ahead[1] + right[1]);
        if (turns_left || turns_right) {
            TRY(add_corner(map, x + side_ends[side][0], y + side_ends[side][1]));
        }
        if (turns_left) {
            side = (side + 1) % 4;
            continue;
        }
        x += ahead[0] + (turns_right ? right[0] : 0);
        y += ahead[1] + (turns_right ? right[1] : 0);
        side = turns_right ? turned_right(side) : side;
    }
    scene_points *ring = array_push(&map->rings, sizeof *ring);
    if (!ring) {
        return fail_memory(map->error);
    }
    ring->count = map->corners.count;
    ring->at = arena_copy(map->storage, map->corners.items, ring->count, sizeof *ring->at);
    return ring->at ? THRONG_OK : fail_memory(map->error);
}

static throng_status read_map(grid_map *map, scene_outlines *outlines) {
    TRY(read_header(map));
    TRY(read_cells(map));
    /* Every ring has a side that runs along +x. */
    for (long y = 0; y < map->height; y++) {
        for (long x = 0; x < map->width; x++) {
            if (is_untraced_wall(map, x, y, 0)) {
                TRY(trace_ring(map, x, y, 0));
            }
        }
    }
    if (map->rings.count == 0) {
        return FAIL_INPUT(map->error, "%s: no cell of the map is passable", map->name);
    }
    outlines->count = map->rings.count;
    outlines->rings =
        arena_copy(map->storage, map->rings.items, outlines->count, sizeof(scene_points));
    if (!outlines->rings) {
        return fail_memory(map->error);
    }
    outlines_normalise(outlines);
    return THRONG_OK;
}

throng_status outlines_from_map(const char *text, const char *name, arena *storage,
                                scene_outlines *outlines, throng_error *error) {
    grid_map map = {.text = text, .name = name, .at = text, .storage = storage, .error = error};
    throng_status status = read_map(&map, outlines);
    memory_release(map.cells);
    memory_release(map.corners.items);
    memory_release(map.rings.items);
    return status;
}

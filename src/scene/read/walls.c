/* The walkable area and the obstacles. Each is a part, which an edit of something else shares. */
#include "scene/read/reader.h"

#include "scene/geometry/outlines.h"
#include "scene/scene_limits.h"

typedef struct walkable_part {
    scene_outlines outlines;
    uint64_t digest;
} walkable_part;

typedef struct obstacles_part {
    scene_obstacle *obstacles;
    size_t count;
    uint64_t *written; /* the digest of each one's text */
    size_t vertices;
    uint64_t digest;
} obstacles_part;

/* ---- Reading --------------------------------------------------------------------------------- */

throng_status read_walkable(const scene_reader *reader, const node *at) {
    if (!at) {
        return THRONG_OK;
    }
    scene_part *part = NULL;
    TRY(reader_part(reader, layout_key(reader, "walkable", at), &part));
    if (!part->value) {
        walkable_part *made = arena_allocate(&part->storage, 1, sizeof *made);
        if (!made) {
            return fail_memory(reader->error);
        }
        TRY(parse_outlines(reader, at, &part->storage, &made->outlines));
        part->value = made;
    }
    reader->scene->walkable_part = part->value;
    reader->scene->walkable = reader->scene->walkable_part->outlines;
    return count_vertices(reader, at, &reader->scene->walkable);
}

static throng_status read_obstacle(const scene_reader *reader, const node *item, arena *storage,
                                   scene_obstacle *obstacle) {
    TRY(check_keys(item, NAMES("sphere", "box", "polygon"), reader->error));
    const node *shape = item->first;
    if (!shape || shape->next) {
        return FAIL_AT(reader->error, item, "expected exactly one of sphere, box and polygon");
    }
    obstacle->handle = item->handle;
    if (same_key(shape->key, "sphere")) {
        obstacle->kind = OBSTACLE_SPHERE;
        return read_sphere(reader, shape, &positive_number, obstacle->centre, &obstacle->radius);
    }
    if (same_key(shape->key, "box")) {
        obstacle->kind = OBSTACLE_BOX;
        return read_box(reader, shape, false, obstacle->corners[0], obstacle->corners[1]);
    }
    obstacle->kind = OBSTACLE_POLYGON;
    TRY(parse_outlines(reader, shape, storage, &obstacle->outlines));
    /* An obstacle's free side is its outside. */
    for (size_t i = 0; i < obstacle->outlines.count; i++) {
        ring_reverse(&obstacle->outlines.rings[i]);
    }
    outlines_normalise(&obstacle->outlines);
    return THRONG_OK;
}

/* The obstacle of the last reading that was written just so, or NULL. Handles rise in both lists,
 * so `*next` only ever moves on. */
static const scene_obstacle *find_unchanged(const scene_reader *reader, const node *item,
                                            uint64_t written, size_t *next) {
    const obstacles_part *earlier = reader->previous ? reader->previous->obstacles_part : NULL;
    while (earlier && *next < earlier->count && earlier->obstacles[*next].handle < item->handle) {
        ++*next;
    }
    bool is_there = earlier && *next < earlier->count && earlier->written[*next] == written;
    return is_there ? &earlier->obstacles[*next] : NULL;
}

throng_status check_obstacle_count(const scene_reader *reader, const node *list) {
    if (list && node_count(list) > MAX_OBSTACLES) {
        return FAIL_AT(reader->error, list, "more obstacles than the limit of %d", MAX_OBSTACLES);
    }
    return THRONG_OK;
}

static throng_status parse_obstacles(const scene_reader *reader, const node *list, arena *storage,
                                     obstacles_part *made) {
    size_t count = node_count(list);
    TRY(check_obstacle_count(reader, list));
    made->obstacles = arena_allocate(storage, count, sizeof *made->obstacles);
    made->written = arena_allocate(storage, count, sizeof *made->written);
    if (!made->obstacles || !made->written) {
        return fail_memory(reader->error);
    }
    size_t vertices_before = *reader->vertex_count;
    uint64_t setting = layout_key(reader, "obstacle", NULL);
    size_t next = 0;
    for (const node *item = list->first; item; item = item->next) {
        uint64_t written = made->written[made->count] = digest_word(setting, node_digest(item));
        scene_obstacle *obstacle = &made->obstacles[made->count++];
        const scene_obstacle *known = find_unchanged(reader, item, written, &next);
        if (known) {
            *obstacle = *known;
        } else {
            TRY(read_obstacle(reader, item, storage, obstacle));
        }
        if (known && known->kind == OBSTACLE_POLYGON &&
            !outlines_copy(&known->outlines, storage, &obstacle->outlines)) {
            return fail_memory(reader->error);
        }
        TRY(count_vertices(reader, item->first, &obstacle->outlines));
    }
    made->vertices = *reader->vertex_count - vertices_before;
    return THRONG_OK;
}

throng_status read_obstacles(const scene_reader *reader, const node *list) {
    if (!list) {
        return THRONG_OK;
    }
    TRY(check_list(list, "a list of obstacles", reader->error));
    scene_part *part = NULL;
    TRY(reader_part(reader, layout_key(reader, "obstacles", list), &part));
    obstacles_part *all = part->value;
    if (all) {
        *reader->vertex_count += all->vertices;
    } else {
        all = arena_allocate(&part->storage, 1, sizeof *all);
        if (!all) {
            return fail_memory(reader->error);
        }
        TRY(parse_obstacles(reader, list, &part->storage, all));
        part->value = all;
    }
    reader->scene->obstacles_part = all;
    reader->scene->obstacles = all->obstacles;
    reader->scene->obstacle_count = all->count;
    return THRONG_OK;
}

/* ---- Finishing: a digest of zero marks what is still to do ----------------------------------- */

static const char too_small[] = "the polygon is too small for single precision to resolve";

static throng_status finish_walkable(const scene_reader *reader, const node *at,
                                     walkable_part *part) {
    outlines_drop_short_edges(&part->outlines, reader->scene->origin);
    if (part->outlines.count == 0) {
        return FAIL_AT(reader->error, at, "%s", too_small);
    }
    reader->scene->walkable = part->outlines;
    part->digest = outlines_digest(0, &part->outlines) | 1;
    return THRONG_OK;
}

static uint64_t digest_obstacle(const scene_obstacle *obstacle) {
    uint64_t digest = digest_number(obstacle->kind, obstacle->radius);
    digest = digest_bytes(digest, obstacle->centre, sizeof obstacle->centre);
    digest = digest_bytes(digest, obstacle->corners, sizeof obstacle->corners);
    return outlines_digest(digest, &obstacle->outlines) | 1;
}

static throng_status finish_obstacles(const scene_reader *reader, const node *list,
                                      obstacles_part *part) {
    uint64_t digest = 0;
    scene_obstacle *obstacle = part->obstacles;
    for (const node *item = list->first; item; item = item->next, obstacle++) {
        if (!obstacle->digest) {
            outlines_drop_short_edges(&obstacle->outlines, reader->scene->origin);
            obstacle->digest = digest_obstacle(obstacle);
        }
        if (obstacle->kind == OBSTACLE_POLYGON && obstacle->outlines.count == 0) {
            return FAIL_AT(reader->error, item, "%s", too_small);
        }
        digest = digest_word(digest, obstacle->digest);
    }
    part->digest = digest | 1;
    return THRONG_OK;
}

static uint64_t digest_edges(const throng_scene *scene) {
    uint64_t digest = digest_bytes(scene->dims, scene->edges, sizeof scene->edges);
    if (scene->has_bounds) {
        digest = digest_bytes(digest, scene->min, sizeof scene->min);
        digest = digest_bytes(digest, scene->max, sizeof scene->max);
    }
    return digest;
}

throng_status finish_walls(const scene_reader *reader, const node *root) {
    throng_scene *scene = reader->scene;
    walkable_part *walkable = scene->walkable_part;
    obstacles_part *obstacles = scene->obstacles_part;
    if (walkable && !walkable->digest) {
        TRY(finish_walkable(reader, node_get(root, "walkable"), walkable));
    }
    if (obstacles && !obstacles->digest) {
        TRY(finish_obstacles(reader, node_get(root, "obstacles"), obstacles));
    }
    scene->bounds_digest = digest_word(digest_edges(scene), walkable ? walkable->digest : 0);
    scene->walls_digest = digest_word(scene->bounds_digest,
                                      obstacles && obstacles->count > 0 ? obstacles->digest : 0);
    return THRONG_OK;
}

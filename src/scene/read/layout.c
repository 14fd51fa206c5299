/* The world, outlines, and the regions that agents are scattered in. */
#include "scene/read/reader.h"

#include "scene/geometry/outlines.h"
#include "scene/input/paths.h"
#include "scene/scene_limits.h"
#include "support/memory.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static double scale_of(const scene_reader *reader, const node *at) {
    return at->source->kind == SOURCE_EDIT ? 1 : reader->scale;
}

uint64_t layout_key(const scene_reader *reader, const char *kind, const node *at) {
    uint64_t key = digest_word(digest_text(0, kind), node_digest(at));
    return digest_number(digest_word(key, reader->scene->dims), reader->scale);
}

throng_status read_point(const scene_reader *reader, const node *at, double point[3]) {
    TRY(read_vector(at, reader->scene->dims, point, reader->error));
    for (const node *component = at ? at->first : NULL; component; component = component->next) {
        *point++ *= scale_of(reader, component);
    }
    return THRONG_OK;
}

/* A spawn region may be flat, or a single point. A world or an obstacle may not. */
static throng_status read_corners(const scene_reader *reader, const node *map, bool may_be_flat,
                                  double min[3], double max[3]) {
    TRY(require_keys(map, NAMES("min", "max"), reader->error));
    TRY(read_point(reader, node_get(map, "min"), min));
    TRY(read_point(reader, node_get(map, "max"), max));
    for (uint32_t axis = 0; axis < reader->scene->dims; axis++) {
        if (max[axis] - min[axis] < (may_be_flat ? 0 : MIN_POSITIVE)) {
            return FAIL_AT(reader->error, node_get(map, "max"),
                           "expected max to be above min, but its %c is %.12g and min's is %.12g",
                           "xyz"[axis], max[axis] / reader->scale, min[axis] / reader->scale);
        }
    }
    return THRONG_OK;
}

throng_status read_box(const scene_reader *reader, const node *map, bool may_be_flat, double min[3],
                       double max[3]) {
    TRY(check_keys(map, NAMES("min", "max"), reader->error));
    return read_corners(reader, map, may_be_flat, min, max);
}

throng_status read_sphere(const scene_reader *reader, const node *map, const number_range *radii,
                          double centre[3], double *radius) {
    TRY(check_keys(map, NAMES("centre", "radius"), reader->error));
    TRY(require_keys(map, NAMES("centre", "radius"), reader->error));
    TRY(read_point(reader, node_get(map, "centre"), centre));
    TRY(read_number(node_get(map, "radius"), radii, radius, reader->error));
    *radius *= scale_of(reader, node_get(map, "radius"));
    return THRONG_OK;
}

static throng_status read_edges(const scene_reader *reader, const node *at) {
    static const char *const kinds[] = {[THRONG_EDGE_OPEN] = "open",
                                        [THRONG_EDGE_WRAP] = "wrap",
                                        [THRONG_EDGE_BOUNCE] = "bounce",
                                        NULL};
    throng_scene *scene = reader->scene;
    bool per_axis = at && at->kind == NODE_LIST;
    if (per_axis && node_count(at) != scene->dims) {
        return FAIL_EXPECTED(reader->error, at, "open, wrap or bounce, or one of them per axis");
    }
    at = per_axis ? at->first : at;
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        unsigned kind = THRONG_EDGE_OPEN;
        TRY(read_choice(at, kinds, &kind, reader->error));
        scene->edges[axis] = (throng_edge)kind;
        scene->has_bounds |= kind != THRONG_EDGE_OPEN;
        at = per_axis ? at->next : at;
    }
    return THRONG_OK;
}

throng_status read_world(const scene_reader *reader, const node *world) {
    throng_scene *scene = reader->scene;
    TRY(check_keys(world, NAMES("min", "max", "edges"), reader->error));
    TRY(read_edges(reader, node_get(world, "edges")));
    scene->has_bounds |= node_get(world, "min") || node_get(world, "max");
    return scene->has_bounds ? read_corners(reader, world, false, scene->min, scene->max)
                             : THRONG_OK;
}

/* A file that is too large by itself is refused as it is opened. */
static throng_status check_room_for_file(const scene_reader *reader, const node *at,
                                         const char *path, size_t max_bytes) {
    const file_set *held = &reader->scene->document->files;
    if (held->files.count >= MAX_FILES) {
        return FAIL_AT(reader->error, at, "more files than the limit of %d", MAX_FILES);
    }
    struct stat facts;
    size_t size = stat(path, &facts) == 0 ? (size_t)facts.st_size : 0;
    size = size <= max_bytes ? size : 0;
    for (size_t i = 0; i < held->files.count; i++) {
        size += file_set_at(held, i)->length;
    }
    if (size > MAX_FILE_BYTES_IN_ALL) {
        return FAIL_AT(reader->error, at, "brings the scene's files above the limit of %zu MiB",
                       MAX_FILE_BYTES_IN_ALL / MEBIBYTE);
    }
    return THRONG_OK;
}

/* Brings a file from the disk into the document, which keeps it from then on. */
static throng_status fetch_file(const scene_reader *reader, const node *at, const char **path,
                                size_t max_bytes) {
    if (reader->is_sealed) {
        return FAIL_AT(reader->error, at, "the file \"%.200s\" is not included", at->text);
    }
    TRY(node_blame(reader->error, at,
                   path_find(reader->name, at->text, reader->scratch, path, reader->error)));
    TRY(check_room_for_file(reader, at, *path, max_bytes));
    char *text = NULL;
    TRY(node_blame(reader->error, at, text_read_file(*path, max_bytes, &text, reader->error)));
    return file_set_put_read(&reader->scene->document->files, at->text, *path, text, reader->error);
}

throng_status find_named_file(const scene_reader *reader, const node *at, size_t max_bytes,
                              const char **path, const document_file **file) {
    *path = path_beside(reader->name, at->text, reader->scratch);
    if (!*path) {
        return fail_memory(reader->error);
    }
    const file_set *files = &reader->scene->document->files;
    if (!file_set_find(files, at->text)) {
        TRY(fetch_file(reader, at, path, max_bytes));
    }
    *file = file_set_find(files, at->text);
    if ((*file)->path) {
        *path = (*file)->path;
    }
    if ((*file)->length > max_bytes) {
        return FAIL_AT(reader->error, at, "%s: larger than the limit of %zu MiB", *path,
                       max_bytes / MEBIBYTE);
    }
    return THRONG_OK;
}

throng_status read_named_file(const scene_reader *reader, const node *at, size_t max_bytes,
                              const char **path, char **text) {
    const document_file *file = NULL;
    TRY(find_named_file(reader, at, max_bytes, path, &file));
    *text = memory_copy_text(file->text);
    return *text ? THRONG_OK : fail_memory(reader->error);
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcasecmp(text + length - strlen(ending), ending) == 0;
}

/* A file's name may hold brackets too, but then it ends with an extension. */
bool is_inline_wkt(const char *text) {
    const char *dot = strrchr(text, '.');
    bool has_extension = dot && isalpha((unsigned char)dot[1]) && !strchr(dot, ')');
    return (strchr(text, '(') && !has_extension) || ends_with(text, " EMPTY");
}

static throng_status read_outline_file(const scene_reader *reader, const node *at, arena *storage,
                                       scene_outlines *outlines) {
    const char *path = NULL;
    char *text = NULL;
    TRY(read_named_file(reader, at, MAX_TEXT_BYTES, &path, &text));
    const char *start = text + strspn(text, " \t\n");
    bool is_map = ends_with(path, ".map") || strncasecmp(start, "type ", strlen("type ")) == 0;
    throng_status status = is_map ? outlines_from_map(text, path, storage, outlines, reader->error)
                                  : outlines_from_wkt(text, path, storage, outlines, reader->error);
    memory_release(text);
    return node_blame(reader->error, at, status);
}

static throng_status read_corner_list(const scene_reader *reader, const node *list, arena *storage,
                                      scene_outlines *outlines) {
    size_t count = node_count(list);
    if (count > MAX_LISTED_CORNERS) {
        return FAIL_AT(reader->error, list, "more corners than the limit of %d for a list; use WKT",
                       MAX_LISTED_CORNERS);
    }
    scene_points ring = {arena_allocate(storage, count, sizeof *ring.at), 0};
    if (!ring.at) {
        return fail_memory(reader->error);
    }
    for (const node *corner = list->first; corner; corner = corner->next) {
        TRY(read_point(reader, corner, ring.at[ring.count++]));
    }
    return node_blame(reader->error, list,
                      outlines_from_ring(ring, storage, outlines, reader->error));
}

throng_status parse_outlines(const scene_reader *reader, const node *at, arena *storage,
                             scene_outlines *outlines) {
    throng_error *error = reader->error;
    if (reader->scene->dims != 2) {
        return FAIL_AT(error, at, "works in 2D only, and dims is 3");
    }
    if (at->kind == NODE_LIST && at->first && at->first->kind == NODE_LIST) {
        return read_corner_list(reader, at, storage, outlines);
    }
    if (!at->text || !*at->text) {
        return FAIL_EXPECTED(error, at,
                             "WKT in quotes, a list of corners, or the name of a WKT or .map file");
    }
    if (is_inline_wkt(at->text)) {
        TRY(node_blame(error, at, outlines_from_wkt(at->text, NULL, storage, outlines, error)));
    } else {
        TRY(read_outline_file(reader, at, storage, outlines));
    }
    for (size_t r = 0; r < outlines->count; r++) {
        for (size_t i = 0; i < outlines->rings[r].count; i++) {
            outlines->rings[r].at[i][0] *= scale_of(reader, at);
            outlines->rings[r].at[i][1] *= scale_of(reader, at);
        }
    }
    return THRONG_OK;
}

throng_status fail_vertices(const scene_reader *reader, const node *at) {
    return FAIL_AT(reader->error, at, "brings the scene's vertices above the limit of %d",
                   MAX_VERTICES);
}

throng_status count_vertices(const scene_reader *reader, const node *at,
                             const scene_outlines *outlines) {
    *reader->vertex_count += outlines_vertex_count(outlines);
    return *reader->vertex_count > MAX_VERTICES ? fail_vertices(reader, at) : THRONG_OK;
}

throng_status read_outlines(const scene_reader *reader, const node *at, scene_outlines *outlines) {
    scene_part *part = NULL;
    TRY(reader_part(reader, layout_key(reader, "outlines", at), &part));
    if (!part->value) {
        TRY(parse_outlines(reader, at, &part->storage, outlines));
        part->value = arena_copy(&part->storage, outlines, 1, sizeof *outlines);
    }
    /* The caller may change what it gets. */
    if (!part->value || !outlines_copy(part->value, reader->scene->storage, outlines)) {
        return fail_memory(reader->error);
    }
    return count_vertices(reader, at, outlines);
}

/* Empty if the scene has neither a world nor a walkable area. */
static bounds default_region(const throng_scene *scene) {
    bounds box = outlines_bounds(&scene->walkable);
    if (scene->has_bounds && scene->walkable.count == 0) {
        bounds_add(&box, scene->min);
        bounds_add(&box, scene->max);
    }
    return box;
}

throng_status read_region(const scene_reader *reader, const node *spawn, spawn_region *region) {
    const node *box = node_get(spawn, "box");
    const node *sphere = node_get(spawn, "sphere");
    const node *area = node_get(spawn, "area");
    if ((box != NULL) + (sphere != NULL) + (area != NULL) > 1) {
        return FAIL_AT(reader->error, spawn, "expected only one of box, sphere and area");
    }
    if (box) {
        return read_box(reader, box, true, region->box.min, region->box.max);
    }
    if (sphere) {
        region->kind = REGION_SPHERE;
        TRY(read_sphere(reader, sphere, &size_number, region->centre, &region->radius));
        region->box = bounds_of_ball(region->centre, region->radius, reader->scene->dims);
    } else if (area) {
        region->kind = REGION_AREA;
        TRY(read_outlines(reader, area, &region->area));
        region->box = outlines_bounds(&region->area);
    } else {
        region->box = default_region(reader->scene);
    }
    return THRONG_OK;
}

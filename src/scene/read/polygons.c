/* A polygon in any of its forms: WKT, a list of corners, or the name of a WKT file or a map. */
#include "scene/read/reader.h"

#include "scene/geometry/outlines.h"
#include "scene/scene_limits.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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
    const document_file *file = NULL;
    TRY(find_named_file(reader, at, MAX_TEXT_BYTES, &path, &file));
    const char *text = file->text;
    const char *start = text + strspn(text, " \t\n");
    bool is_map = ends_with(path, ".map") || strncasecmp(start, "type ", strlen("type ")) == 0;
    throng_status status = is_map ? outlines_from_map(text, path, storage, outlines, reader->error)
                                  : outlines_from_wkt(text, path, storage, outlines, reader->error);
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

/* WKT through GEOS: every polygon is checked, and their union gives the outlines. */
#include "scene/geometry/outlines.h"

#include "scene/input/text.h"
#include "scene/scene_limits.h"
#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#define BLANKS " \t\n"

typedef struct wkt_reader {
    GEOSContextHandle_t geos;
    const char *text, *name;
    char problem[256];      /* GEOS's last message */
    growing_array polygons; /* copies, until a collection takes them over */
    growing_array rings;
    arena *storage;
    throng_error *error;
} wkt_reader;

/* `place` is in the text, or NULL. */
__attribute__((format(printf, 3, 4))) static void
wkt_error(const wkt_reader *reader, const char *place, const char *format, ...) {
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    if (!reader->name) {
        input_error(reader->error, "%s", problem);
    } else if (!place) {
        input_error(reader->error, "%s: %s", reader->name, problem);
    } else {
        input_error(reader->error, "%s:%u: %s", reader->name, text_line_at(reader->text, place),
                    problem);
    }
}

#define FAIL_WKT(reader, place, ...) (wkt_error(reader, place, __VA_ARGS__), THRONG_ERROR_INPUT)

static void note_problem(const char *message, void *data) {
    wkt_reader *reader = data;
    (void)snprintf(reader->problem, sizeof reader->problem, "%s", message);
}

static throng_status fail_geos(const wkt_reader *reader) {
    if (strstr(reader->problem, "bad_alloc")) {
        return fail_memory(reader->error);
    }
    const char *after_class = strstr(reader->problem, "Exception: ");
    return FAIL_WKT(reader, NULL, "not valid WKT: %s",
                    after_class ? after_class + strlen("Exception: ") : reader->problem);
}

/* GEOS recurses without limit and ignores whatever follows the geometry. */
static throng_status check_brackets(const wkt_reader *reader, const char *text) {
    int depth = 0;
    size_t commas = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        commas += *at == ',';
        if (depth > MAX_NESTING) {
            return FAIL_WKT(reader, at, "nested deeper than the limit of %d", MAX_NESTING);
        }
        if (commas > MAX_VERTICES) {
            return FAIL_WKT(reader, at, "more vertices than the limit of %d", MAX_VERTICES);
        }
        const char *next = *at == ')' && depth <= 0 ? at + 1 + strspn(at + 1, BLANKS ";") : "";
        if (*next) {
            return FAIL_WKT(reader, next,
                            "expected nothing after the geometry, found \"%.20s\"; several "
                            "polygons go in one MULTIPOLYGON or GEOMETRYCOLLECTION",
                            next);
        }
    }
    if (depth > 0) {
        return FAIL_WKT(reader, text + strlen(text), "not valid WKT: a bracket is never closed");
    }
    return THRONG_OK;
}

/* GEOS refuses an open ring but accepts a repeated point, so every ring gains its first point
 * again. Returns NULL if memory has run out. */
static char *close_rings(const char *text) {
    char *closed = memory_allocate(2 * strlen(text) + 1);
    if (!closed) {
        return NULL;
    }
    char *to = closed;
    const char *ring = NULL;
    for (const char *at = text; *at; at++) {
        if (*at == '(') {
            ring = at + 1;
        } else if (*at == ')' && ring) {
            size_t length = strcspn(ring, ",)");
            if (ring[length] == ',') {
                *to++ = ',';
                memcpy(to, ring, length);
                to += length;
            }
            ring = NULL;
        }
        *to++ = *at;
    }
    *to = '\0';
    return closed;
}

static throng_status parse_geometry(wkt_reader *reader, GEOSGeometry **geometry) {
    const char *text = reader->text + strspn(reader->text, BLANKS);
    if (strncasecmp(text, "SRID=", strlen("SRID=")) == 0 && strchr(text, ';')) {
        text = strchr(text, ';') + 1;
    }
    if (!*text) {
        return FAIL_WKT(reader, NULL, "expected a polygon in WKT, found nothing");
    }
    TRY(check_brackets(reader, text));
    char *closed = close_rings(text);
    if (!closed) {
        return fail_memory(reader->error);
    }
    GEOSWKTReader *parser = GEOSWKTReader_create_r(reader->geos);
    if (parser) {
        *geometry = GEOSWKTReader_read_r(reader->geos, parser, closed);
        GEOSWKTReader_destroy_r(reader->geos, parser);
    }
    memory_release(closed);
    return *geometry ? THRONG_OK : fail_geos(reader);
}

static throng_status check_validity(wkt_reader *reader, const GEOSGeometry *polygon) {
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    char verdict = GEOSisValidDetail_r(reader->geos, polygon, 0, &reason, &place);
    if (verdict != 0) {
        return verdict == 1 ? THRONG_OK : fail_geos(reader);
    }
    double x = NAN;
    double y = NAN;
    if (place) {
        (void)GEOSGeomGetX_r(reader->geos, place, &x);
        (void)GEOSGeomGetY_r(reader->geos, place, &y);
        GEOSGeom_destroy_r(reader->geos, place);
    }
    wkt_error(reader, NULL, "invalid polygon: %s at (%.12g, %.12g)", reason, x, y);
    GEOSFree_r(reader->geos, reason);
    return THRONG_ERROR_INPUT;
}

typedef throng_status polygon_visitor(wkt_reader *reader, const GEOSGeometry *polygon);

static throng_status visit_polygons(wkt_reader *reader, const GEOSGeometry *geometry,
                                    polygon_visitor *visit) {
    int type = GEOSGeomTypeId_r(reader->geos, geometry);
    if (GEOSisEmpty_r(reader->geos, geometry) == 1) {
        return THRONG_OK;
    }
    if (type == GEOS_POLYGON) {
        return visit(reader, geometry);
    }
    if (type != GEOS_MULTIPOLYGON && type != GEOS_GEOMETRYCOLLECTION) {
        return FAIL_WKT(reader, NULL, "expected only polygons, found points or lines");
    }
    int parts = GEOSGetNumGeometries_r(reader->geos, geometry);
    for (int i = 0; i < parts; i++) {
        TRY(visit_polygons(reader, GEOSGetGeometryN_r(reader->geos, geometry, i), visit));
    }
    return THRONG_OK;
}

/* Parts are checked one by one because they may overlap, which a valid multipolygon's may not. */
static throng_status keep_polygon(wkt_reader *reader, const GEOSGeometry *polygon) {
    TRY(check_validity(reader, polygon));
    GEOSGeometry **copy = array_push(&reader->polygons, sizeof(GEOSGeometry *));
    if (!copy) {
        return fail_memory(reader->error);
    }
    *copy = GEOSGeom_clone_r(reader->geos, polygon);
    return *copy && GEOSNormalize_r(reader->geos, *copy) == 0 ? THRONG_OK : fail_geos(reader);
}

static throng_status keep_ring(wkt_reader *reader, const GEOSGeometry *boundary, bool is_hole) {
    const GEOSCoordSequence *points = GEOSGeom_getCoordSeq_r(reader->geos, boundary);
    unsigned count = 0;
    char anticlockwise = 0;
    if (!points || !GEOSCoordSeq_getSize_r(reader->geos, points, &count)) {
        return fail_geos(reader);
    }
    if (count == 0) {
        return THRONG_OK;
    }
    if (!GEOSCoordSeq_isCCW_r(reader->geos, points, &anticlockwise)) {
        return fail_geos(reader);
    }
    scene_points *ring = array_push(&reader->rings, sizeof *ring);
    double(*at)[3] = arena_allocate(reader->storage, count, sizeof *at);
    if (!ring || !at) {
        return fail_memory(reader->error);
    }
    *ring = (scene_points){at, count};
    for (unsigned i = 0; i < count; i++) {
        if (!GEOSCoordSeq_getXY_r(reader->geos, points, i, &at[i][0], &at[i][1])) {
            return fail_geos(reader);
        }
        if (greater(fabs(at[i][0]), fabs(at[i][1])) > MAX_MAGNITUDE) {
            return FAIL_WKT(reader, NULL, "expected coordinates from -1e9 to 1e9, found (%g, %g)",
                            at[i][0], at[i][1]);
        }
    }
    if ((anticlockwise != 0) == is_hole) {
        ring_reverse(ring);
    }
    return THRONG_OK;
}

static throng_status keep_rings(wkt_reader *reader, const GEOSGeometry *polygon) {
    TRY(keep_ring(reader, GEOSGetExteriorRing_r(reader->geos, polygon), false));
    int holes = GEOSGetNumInteriorRings_r(reader->geos, polygon);
    for (int i = 0; i < holes; i++) {
        TRY(keep_ring(reader, GEOSGetInteriorRingN_r(reader->geos, polygon, i), true));
    }
    return THRONG_OK;
}

static throng_status unite_polygons(wkt_reader *reader) {
    GEOSGeometry **polygons = reader->polygons.items;
    unsigned count = (unsigned)reader->polygons.count;
    if (count == 0) {
        return FAIL_WKT(reader, NULL, "expected a polygon, found an empty geometry");
    }
    if (count == 1) {
        return keep_rings(reader, polygons[0]);
    }
    reader->polygons.count = 0;
    GEOSGeometry *parts =
        GEOSGeom_createCollection_r(reader->geos, GEOS_GEOMETRYCOLLECTION, polygons, count);
    GEOSGeometry *whole = parts ? GEOSUnaryUnion_r(reader->geos, parts) : NULL;
    throng_status status = whole ? visit_polygons(reader, whole, keep_rings) : fail_geos(reader);
    GEOSGeom_destroy_r(reader->geos, whole);
    GEOSGeom_destroy_r(reader->geos, parts);
    return status;
}

static throng_status read_outlines(wkt_reader *reader, scene_outlines *outlines) {
    GEOSGeometry *geometry = NULL;
    TRY(parse_geometry(reader, &geometry));
    throng_status status = visit_polygons(reader, geometry, keep_polygon);
    GEOSGeom_destroy_r(reader->geos, geometry);
    TRY(status);
    TRY(unite_polygons(reader));

    outlines->count = reader->rings.count;
    outlines->rings =
        arena_copy(reader->storage, reader->rings.items, outlines->count, sizeof(scene_points));
    if (!outlines->rings) {
        return fail_memory(reader->error);
    }
    outlines_normalise(outlines);
    return THRONG_OK;
}

throng_status outlines_from_wkt(const char *text, const char *name, arena *storage,
                                scene_outlines *outlines, throng_error *error) {
    wkt_reader reader = {
        .geos = GEOS_init_r(), .text = text, .name = name, .storage = storage, .error = error};
    if (!reader.geos) {
        return fail_memory(error);
    }
    (void)GEOSContext_setErrorMessageHandler_r(reader.geos, note_problem, &reader);
    throng_status status = read_outlines(&reader, outlines);

    GEOSGeometry **polygons = reader.polygons.items;
    for (size_t i = 0; i < reader.polygons.count; i++) {
        GEOSGeom_destroy_r(reader.geos, polygons[i]);
    }
    memory_release(reader.polygons.items);
    memory_release(reader.rings.items);
    GEOS_finish_r(reader.geos);
    return status;
}

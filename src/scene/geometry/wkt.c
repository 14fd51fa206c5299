/* Outlines from WKT. GEOS checks every polygon, and takes their union. */
#include "scene/geometry/outlines.h"

#include "scene/input/wkt_text.h"
#include "scene/scene_limits.h"
#include "support/array.h"
#include "support/memory.h"

#include <stdio.h>
#include <string.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct wkt_reader {
    GEOSContextHandle_t geos;
    wkt_text text;
    char problem[256];      /* GEOS's last message */
    growing_array polygons; /* until a collection takes them over */
    growing_array rings;
    arena *storage;
    throng_error *error;
} wkt_reader;

static void note_problem(const char *message, void *data) {
    wkt_reader *reader = data;
    (void)snprintf(reader->problem, sizeof reader->problem, "%s", message);
}

static throng_status fail_geos(const wkt_reader *reader) {
    if (strstr(reader->problem, "bad_alloc")) {
        return fail_memory(reader->error);
    }
    return FAIL_WKT(&reader->text, 0, "GEOS cannot work with these polygons: %s", reader->problem);
}

static void destroy_geometry(const wkt_reader *reader, GEOSGeometry *geometry) {
    if (geometry) {
        GEOSGeom_destroy_r(reader->geos, geometry);
    }
}

static throng_status make_ring(wkt_reader *reader, const wkt_ring *ring, GEOSGeometry **made) {
    const double(*points)[2] = reader->text.points.items;
    GEOSCoordSequence *sequence =
        GEOSCoordSeq_copyFromBuffer_r(reader->geos, points[ring->first], ring->count, 0, 0);
    *made = sequence ? GEOSGeom_createLinearRing_r(reader->geos, sequence) : NULL;
    return *made ? THRONG_OK : fail_geos(reader);
}

static throng_status make_polygon(wkt_reader *reader, const wkt_ring *rings, size_t count,
                                  GEOSGeometry **polygon) {
    GEOSGeometry **made = (GEOSGeometry **)memory_zeroed(count, sizeof(GEOSGeometry *));
    throng_status status = made ? THRONG_OK : fail_memory(reader->error);
    for (size_t r = 0; r < count && status == THRONG_OK; r++) {
        status = make_ring(reader, &rings[r], &made[r]);
    }
    if (status == THRONG_OK) {
        *polygon = GEOSGeom_createPolygon_r(reader->geos, made[0], made + 1, (unsigned)count - 1);
        status = *polygon ? THRONG_OK : fail_geos(reader);
    } else {
        for (size_t r = 0; made && made[r]; r++) {
            GEOSGeom_destroy_r(reader->geos, made[r]);
        }
    }
    memory_release((void *)made);
    return status;
}

/* The line of the corner that is nearest to a place. */
static uint32_t line_near(const wkt_text *text, const wkt_ring *rings, size_t count, double x,
                          double y) {
    const double(*points)[2] = text->points.items;
    uint32_t nearest = rings->first;
    double least = INFINITY;
    for (uint32_t i = nearest; i < rings[count - 1].first + rings[count - 1].count; i++) {
        double distance = hypot(points[i][0] - x, points[i][1] - y);
        nearest = distance < least ? i : nearest;
        least = lesser(distance, least);
    }
    return ((const uint32_t *)text->lines.items)[nearest];
}

static throng_status check_validity(wkt_reader *reader, const GEOSGeometry *polygon,
                                    const wkt_ring *rings, size_t count) {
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
    wkt_error(&reader->text, line_near(&reader->text, rings, count, x, y),
              "invalid polygon: %s at (%.12g, %.12g)", reason ? reason : "a fault", x, y);
    GEOSFree_r(reader->geos, reason);
    return THRONG_ERROR_INPUT;
}

/* They are checked one by one because they may overlap, which a valid multipolygon's may not. */
static throng_status make_polygons(wkt_reader *reader) {
    const wkt_ring *rings = reader->text.rings.items;
    for (size_t first = 0, end = 0; first < reader->text.rings.count; first = end) {
        do {
            end++;
        } while (end < reader->text.rings.count && rings[end].is_hole);
        GEOSGeometry **polygon =
            (GEOSGeometry **)array_push(&reader->polygons, sizeof(GEOSGeometry *));
        if (!polygon) {
            return fail_memory(reader->error);
        }
        TRY(make_polygon(reader, rings + first, end - first, polygon));
        TRY(check_validity(reader, *polygon, rings + first, end - first));
        if (GEOSNormalize_r(reader->geos, *polygon) != 0) {
            return fail_geos(reader);
        }
    }
    return THRONG_OK;
}

static throng_status keep_ring(wkt_reader *reader, const GEOSGeometry *boundary, bool is_hole) {
    const GEOSCoordSequence *points =
        boundary ? GEOSGeom_getCoordSeq_r(reader->geos, boundary) : NULL;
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
    }
    if ((anticlockwise != 0) == is_hole) {
        ring_reverse(ring);
    }
    return THRONG_OK;
}

static throng_status keep_rings(wkt_reader *reader, const GEOSGeometry *polygon) {
    int holes = polygon ? GEOSGetNumInteriorRings_r(reader->geos, polygon) : -1;
    if (holes < 0) {
        return fail_geos(reader);
    }
    TRY(keep_ring(reader, GEOSGetExteriorRing_r(reader->geos, polygon), false));
    for (int i = 0; i < holes; i++) {
        TRY(keep_ring(reader, GEOSGetInteriorRingN_r(reader->geos, polygon, i), true));
    }
    return THRONG_OK;
}

/* A union of polygons is a multipolygon, or a polygon, which counts as its own one part. */
static throng_status keep_parts(wkt_reader *reader, const GEOSGeometry *whole) {
    int parts = whole ? GEOSGetNumGeometries_r(reader->geos, whole) : -1;
    for (int i = 0; i < parts; i++) {
        TRY(keep_rings(reader, GEOSGetGeometryN_r(reader->geos, whole, i)));
    }
    return parts < 0 ? fail_geos(reader) : THRONG_OK;
}

static bool copy_rings(const wkt_text *text, arena *storage, scene_outlines *copy) {
    const wkt_ring *rings = text->rings.items;
    const double(*points)[2] = text->points.items;
    double(*at)[3] = arena_allocate(storage, text->points.count, sizeof *at);
    *copy = (scene_outlines){arena_allocate(storage, text->rings.count, sizeof *copy->rings),
                             text->rings.count};
    if (!at || !copy->rings) {
        return false;
    }
    for (size_t i = 0; i < text->points.count; i++) {
        memcpy(at[i], points[i], sizeof points[i]);
    }
    for (size_t r = 0; r < copy->count; r++) {
        copy->rings[r] = (scene_points){at + rings[r].first, rings[r].count - 1};
    }
    return true;
}

/* A few thousand strips can cross millions of times, and GEOS cannot be stopped once it starts. */
static throng_status check_crossings(const wkt_reader *reader) {
    size_t edges = reader->text.points.count;
    if (edges * edges / 2 <= MAX_CROSSINGS) {
        return THRONG_OK;
    }
    arena scratch = {0};
    scene_outlines parts;
    size_t crossings = 0;
    bool has_room = copy_rings(&reader->text, &scratch, &parts) &&
                    outlines_count_crossings(&parts, MAX_CROSSINGS, &crossings);
    arena_destroy(&scratch);
    if (crossings > MAX_CROSSINGS) {
        return FAIL_WKT(&reader->text, 0,
                        "the polygons' edges cross more often than the limit of %d; join them into "
                        "one first",
                        MAX_CROSSINGS);
    }
    return has_room ? THRONG_OK : fail_memory(reader->error);
}

static throng_status unite_polygons(wkt_reader *reader) {
    GEOSGeometry **polygons = reader->polygons.items;
    unsigned count = (unsigned)reader->polygons.count;
    if (count == 0) {
        return FAIL_WKT(&reader->text, 1, "expected a polygon, found an empty geometry");
    }
    if (count == 1) {
        return keep_rings(reader, polygons[0]);
    }
    TRY(check_crossings(reader));
    reader->polygons.count = 0;
    GEOSGeometry *parts =
        GEOSGeom_createCollection_r(reader->geos, GEOS_GEOMETRYCOLLECTION, polygons, count);
    GEOSGeometry *whole = parts ? GEOSUnaryUnion_r(reader->geos, parts) : NULL;
    throng_status status = keep_parts(reader, whole);
    destroy_geometry(reader, whole);
    destroy_geometry(reader, parts);
    return status;
}

static throng_status read_outlines(wkt_reader *reader, const char *text, scene_outlines *outlines) {
    TRY(wkt_text_parse(&reader->text, text));
    TRY(make_polygons(reader));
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
    wkt_reader reader = {.geos = GEOS_init_r(),
                         .text = {.name = name, .error = error},
                         .storage = storage,
                         .error = error};
    if (!reader.geos) {
        return fail_memory(error);
    }
    (void)GEOSContext_setErrorMessageHandler_r(reader.geos, note_problem, &reader);
    throng_status status = read_outlines(&reader, text, outlines);

    GEOSGeometry **polygons = reader.polygons.items;
    for (size_t i = 0; i < reader.polygons.count; i++) {
        destroy_geometry(&reader, polygons[i]);
    }
    memory_release(reader.polygons.items);
    memory_release(reader.rings.items);
    wkt_text_destroy(&reader.text);
    GEOS_finish_r(reader.geos);
    return status;
}

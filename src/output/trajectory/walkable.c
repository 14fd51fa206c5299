#include "output/trajectory/walkable.h"

#include <stdlib.h>
#include <string.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

/* Half the width of the strip that joins two parts. */
#define HAIRLINE 5e-5

/* Enough for every double to come back as it was. */
#define DIGITS 17

/* Each function here takes over the geometries that it is given, and passes NULL on. */
typedef GEOSContextHandle_t context;
typedef GEOSGeometry *operation(context geos, const GEOSGeometry *a, const GEOSGeometry *b);

typedef struct parts {
    GEOSGeometry **items;
    unsigned count;
    bool failed;
} parts;

static parts parts_with_room(size_t room) {
    GEOSGeometry **items = calloc(room + 1, sizeof(GEOSGeometry *));
    return (parts){.items = items, .failed = !items};
}

static void add_part(context geos, parts *list, GEOSGeometry *part) {
    if (part && list->items) {
        list->items[list->count++] = part;
    } else {
        GEOSGeom_destroy_r(geos, part);
        list->failed = true;
    }
}

static GEOSGeometry *unite(context geos, parts list) {
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, list.items, list.count);
    GEOSGeometry *whole = all && !list.failed ? GEOSUnaryUnion_r(geos, all) : NULL;
    GEOSGeom_destroy_r(geos, all);
    free(list.items);
    return whole;
}

/* Leaves out the lines and points where outlines only touched. */
static GEOSGeometry *only_areas(context geos, GEOSGeometry *mixed) {
    int type = mixed ? GEOSGeomTypeId_r(geos, mixed) : GEOS_POLYGON;
    if (type == GEOS_POLYGON || type == GEOS_MULTIPOLYGON) {
        return mixed;
    }
    GEOSGeometry *areas = GEOSBuffer_r(geos, mixed, 0, 1);
    GEOSGeom_destroy_r(geos, mixed);
    return areas;
}

static GEOSGeometry *combine(context geos, operation *apply, GEOSGeometry *a, GEOSGeometry *b) {
    GEOSGeometry *result = a && b ? apply(geos, a, b) : NULL;
    GEOSGeom_destroy_r(geos, a);
    GEOSGeom_destroy_r(geos, b);
    return only_areas(geos, result);
}

/* A map's ring may touch itself, which a valid polygon's may not. */
static GEOSGeometry *inside_of(context geos, const throng_shape *shape) {
    unsigned count = (unsigned)outline_corner_count(shape) + 1;
    GEOSCoordSequence *points = GEOSCoordSeq_create_r(geos, count, 2);
    for (unsigned i = 0; points && i < count; i++) {
        corner point = outline_corner(shape, i);
        (void)GEOSCoordSeq_setXY_r(geos, points, i, point.x, point.y);
    }
    GEOSGeometry *ring = points ? GEOSGeom_createLinearRing_r(geos, points) : NULL;
    GEOSGeometry *polygon = ring ? GEOSGeom_createPolygon_r(geos, ring, NULL, 0) : NULL;
    GEOSGeometry *valid = polygon ? GEOSMakeValid_r(geos, polygon) : NULL;
    GEOSGeom_destroy_r(geos, polygon);
    return only_areas(geos, valid);
}

/* What is inside an odd number of the shapes from `first` up to `end`. */
static GEOSGeometry *enclosed_by(context geos, const throng_scene *scene, size_t first,
                                 size_t end) {
    if (end - first == 1) {
        throng_shape shape = THRONG_INIT(throng_shape);
        return throng_scene_get_shape(scene, first, &shape) ? inside_of(geos, &shape) : NULL;
    }
    size_t middle = first + (end - first) / 2;
    return combine(geos, GEOSSymDifference_r, enclosed_by(geos, scene, first, middle),
                   enclosed_by(geos, scene, middle, end));
}

/* The index after the last ring of the thing whose first is `shape`, at `first`. */
static size_t end_of_rings(const throng_scene *scene, const throng_shape *shape, size_t first) {
    throng_shape next = THRONG_INIT(throng_shape);
    size_t end = first + 1;
    while (throng_scene_get_shape(scene, end, &next) && next.role == shape->role &&
           next.place == shape->place) {
        end++;
    }
    return end;
}

static GEOSGeometry *free_floor(context geos, const throng_scene *scene, extent floor) {
    const double corners[6] = {floor.low.x, floor.low.y, 0, floor.high.x, floor.high.y, 0};
    throng_shape shape = {sizeof shape, .form = THRONG_FORM_BOX, .points = corners};
    GEOSGeometry *area = inside_of(geos, &shape);

    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    parts obstacles = parts_with_room(info.shapes);
    for (size_t first = 0; throng_scene_get_shape(scene, first, &shape);) {
        size_t end = end_of_rings(scene, &shape, first);
        if (shape.role == THRONG_ROLE_WALKABLE) {
            area = combine(geos, GEOSIntersection_r, area, enclosed_by(geos, scene, first, end));
        } else if (shape.role == THRONG_ROLE_OBSTACLE) {
            add_part(geos, &obstacles, enclosed_by(geos, scene, first, end));
        }
        first = end;
    }
    return combine(geos, GEOSDifference_r, area, only_areas(geos, unite(geos, obstacles)));
}

static const GEOSGeometry *largest_part(context geos, const GEOSGeometry *whole) {
    const GEOSGeometry *largest = NULL;
    double most = -1;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, whole); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos, whole, i);
        double area = 0;
        if (GEOSArea_r(geos, part, &area) && area > most) {
            largest = part;
            most = area;
        }
    }
    return largest;
}

static GEOSGeometry *hairline_between(context geos, const GEOSPreparedGeometry *mainland,
                                      const GEOSGeometry *island) {
    GEOSCoordSequence *ends = GEOSPreparedNearestPoints_r(geos, mainland, island);
    GEOSGeometry *line = ends ? GEOSGeom_createLineString_r(geos, ends) : NULL;
    GEOSGeometry *strip = line ? GEOSBuffer_r(geos, line, HAIRLINE, 2) : NULL;
    GEOSGeom_destroy_r(geos, line);
    return strip;
}

static GEOSGeometry *in_one_piece(context geos, GEOSGeometry *area) {
    int count = area ? GEOSGetNumGeometries_r(geos, area) : 0;
    if (count <= 1) {
        return area;
    }
    const GEOSGeometry *largest = largest_part(geos, area);
    const GEOSPreparedGeometry *mainland = largest ? GEOSPrepare_r(geos, largest) : NULL;
    parts hairlines = parts_with_room((size_t)count);
    for (int i = 0; mainland && i < count; i++) {
        const GEOSGeometry *island = GEOSGetGeometryN_r(geos, area, i);
        if (island != largest) {
            add_part(geos, &hairlines, hairline_between(geos, mainland, island));
        }
    }
    GEOSPreparedGeom_destroy_r(geos, mainland);
    return combine(geos, GEOSUnion_r, area, unite(geos, hairlines));
}

static char *write_wkt(context geos, GEOSGeometry *area) {
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(geos);
    char *copy = NULL;
    if (writer && area && !GEOSisEmpty_r(geos, area)) {
        GEOSWKTWriter_setTrim_r(geos, writer, 1);
        GEOSWKTWriter_setRoundingPrecision_r(geos, writer, DIGITS);
        char *text = GEOSWKTWriter_write_r(geos, writer, area);
        copy = text ? strdup(text) : NULL;
        GEOSFree_r(geos, text);
    }
    GEOSWKTWriter_destroy_r(geos, writer);
    GEOSGeom_destroy_r(geos, area);
    return copy;
}

char *walkable_wkt(const throng_scene *scene, extent floor) {
    context geos = GEOS_init_r();
    if (!geos) {
        return NULL;
    }
    char *text = write_wkt(geos, in_one_piece(geos, free_floor(geos, scene, floor)));
    GEOS_finish_r(geos);
    return text;
}

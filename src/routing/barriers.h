/* A scene's walls as routes see them, with some of its doors closed. */
#ifndef THRONG_ROUTING_BARRIERS_H
#define THRONG_ROUTING_BARRIERS_H

#include "routing/effort.h"
#include "routing/plane.h"
#include "scene/geometry/free_space.h"
#include "support/list.h"

/* In place of an index. */
#define NONE UINT32_MAX

/* A line segment, or a disc if `radius` is positive. A disc has a == b. */
typedef struct barrier {
    xy a, b;
    double radius;
} barrier;

typedef LIST(barrier) barrier_list;

typedef struct barriers {
    const throng_scene *scene;
    barrier_list all;
    box_tree tree;     /* over `all` */
    allowance *effort; /* for the search in hand. Once it is spent, that fails as for memory */
    rectangle box;
    double tolerance; /* points nearer than this are one */
    free_space space;
    free_space space_but_for_discs;
    arena storage;
} barriers;

/* `closed` has an entry for each door, or is NULL if all are open. Destroy it even on failure. */
throng_status barriers_create(const throng_scene *scene, const bool *closed, allowance *effort,
                              barriers *out, throng_error *error);
void barriers_destroy(barriers *walls);

/* Whether a body may stand at a point, doors aside. */
bool barriers_admit(const barriers *walls, xy point, double radius);

/* Whether a point is on the free side of every straight wall. */
bool barriers_face(const barriers *walls, xy point);

/* A wrapping world is laid out three times along each axis that wraps, so that routes cross its
 * edges. Gives what to add to a shape round `middle` for each of its copies. */
#define MOST_IMAGES 9
uint32_t image_shifts(const throng_scene *scene, xy middle, xy shifts[MOST_IMAGES]);

static inline bounds bounds_of_rectangle(rectangle box) {
    return (bounds){{box.low.x, box.low.y, 0}, {box.high.x, box.high.y, 0}};
}

/* Calls `visit` for each pair of a point and a barrier that are within `reach` of each other, going
 * through the barriers in order. False if memory or effort has run out. */
typedef void pair_visitor(void *context, uint32_t point, const barrier *wall, xy nearest);
bool visit_near_pairs(const barrier_list *points, const barrier_list *walls, double reach,
                      allowance *effort, pair_visitor *visit, void *context);

/* The ends of all segments and the discs, in order. */
barrier_list list_vertices(const barrier_list *walls, bool *failed);

#endif

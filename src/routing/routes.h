/* The routes of a scene, as every back end is given them. docs/mathematics/routes.md says what they
 * mean. All of it belongs to the scene and never changes. */
#ifndef THRONG_ROUTING_ROUTES_H
#define THRONG_ROUTING_ROUTES_H

#include "scene/scene.h"
#include "shared/route_layout.h"

/* The plane in convex cells, for one size of body and one layout of the doors. */
typedef struct route_chart {
    uint32_t top; /* the branch that is the whole plane */
    uint32_t split_count, cell_count, post_count;
    const route_split *splits;
    const route_post *posts;
    /* Posts count within `reach` of their rim. Those that can, for cell c, are among
     * near_posts[first_near_post[c]] up to near_posts[first_near_post[c + 1]]. */
    float reach;
    const uint32_t *first_near_post, *near_posts;
} route_chart;

/* The shortest way from everywhere to one destination. The windows of cell c are
 * windows[first_window[c]] up to windows[first_window[c + 1]]. None means no route. */
typedef struct route_field {
    const route_chart *chart;
    const uint32_t *first_window;
    const route_window *windows;
    const route_root *roots;
    uint32_t root_count;
} route_field;

typedef struct route_destination {
    float point[2]; /* from the scene's origin; zero for an exit */
} route_destination;

/* The routes of one `navigate`. Its destinations are its exits in the order of `to`, or its target,
 * or its agents' distinct own targets ordered by x and then y. With no walls and no doors, a
 * behaviour that has no exits needs no routes, and has no destinations. */
typedef struct route_set {
    const float *sizes; /* the largest radius in each class of body, rising */
    const route_destination *destinations;
    const uint32_t *exits; /* one for each destination, or NULL if they are points */
    uint32_t size_count, destination_count;
    const route_field **fields; /* by layout of the doors, then size, then destination */
} route_set;

static inline const route_field *route_field_of(const route_set *routes, uint32_t layout,
                                                uint32_t size, uint32_t destination) {
    size_t row = (size_t)layout * routes->size_count + size;
    return routes->fields[row * routes->destination_count + destination];
}

/* The place of an own target among the destinations, or their count if it is not one. */
uint32_t routes_find_target(const throng_scene *scene, const route_set *routes,
                            const double target[3]);

/* Whether a body at a point has a route to a destination, with every door open. */
bool routes_lead_to(const throng_scene *scene, const route_set *routes, uint32_t destination,
                    const double point[3], double radius);

/* The routes that decide where a group may be scattered: those of its first `navigate` that names
 * its destinations, or NULL. */
const route_set *group_routes(const scene_group *group);

/* Whether it has a route to any of them, or is in one of their exits. True if `routes` is NULL. */
bool routes_serve(const throng_scene *scene, const route_set *routes, const double point[3],
                  double radius);

/* Whether two sets, which may be NULL, serve the same places. */
bool routes_agree(const route_set *a, const route_set *b);

#endif

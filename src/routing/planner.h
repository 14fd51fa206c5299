/* Works out the routes that a scene asks for, each of them once. Charts and fields are parts of the
 * scene, so an edit that leaves their inputs alone shares them. */
#ifndef THRONG_ROUTING_PLANNER_H
#define THRONG_ROUTING_PLANNER_H

#include "routing/routes.h"
#include "scene/parts.h"

typedef struct route_planner {
    throng_scene *scene;
    const part_list *earlier; /* or NULL */
    throng_error *error;
    struct planned_layout *layouts; /* NULL until they are first needed */
    size_t bytes;                   /* of all routes so far */
} route_planner;

/* Where routes lead: to these exits, or else to these points. */
typedef struct route_request {
    const uint32_t *exits;
    const route_destination *destinations;
    uint32_t destination_count;
    double smallest_radius, largest_radius;
} route_request;

/* Fails with THRONG_ERROR_INPUT, and a message that names no place, past MAX_ROUTE_BYTES. */
throng_status plan_route_set(route_planner *planner, const route_request *request,
                             const route_set **out);

/* With every door open, whether a body can stand at a point, or on an exit's outline. */
throng_status planner_admits(route_planner *planner, const double point[3], bool *is_free);
throng_status planner_reaches(route_planner *planner, uint32_t exit, double radius, bool *is_open);

void planner_destroy(route_planner *planner);

#endif

/* Works out the routes that a scene asks for, each of them once. Charts and fields are parts of the
 * scene, so an edit that leaves their inputs alone shares them. */
#ifndef THRONG_ROUTING_PLANNER_H
#define THRONG_ROUTING_PLANNER_H

#include "routing/effort.h"
#include "routing/forecast.h"
#include "routing/routes.h"
#include "scene/parts.h"

typedef struct route_planner {
    throng_scene *scene;
    const part_list *earlier; /* or NULL */
    throng_error *error;
    struct planned_layout *layouts; /* NULL until they are first needed */
    struct barriers *walls;         /* of layout 0, and of the other that was needed last */
    uint32_t walls_layout;          /* that other */
    uint64_t layouts_key, *exit_keys;
    key_map known;     /* fields, sets of sizes, and whether exits have room */
    size_t kept_cells; /* in the meshes that are held */
    allowance effort;
    route_forecast forecast;
} route_planner;

/* Where routes lead: to these exits, or else to these points. */
typedef struct route_request {
    const uint32_t *exits;
    const route_destination *destinations;
    uint32_t destination_count;
    double smallest_radius, largest_radius;
} route_request;

/* Past a limit, all of these fail with THRONG_ERROR_INPUT and a message that names no place. */

/* Hears of a request. All come before any is planned, so that too many are refused early. */
throng_status planner_expect(route_planner *planner, const route_request *request);
throng_status plan_route_set(route_planner *planner, const route_request *request,
                             const route_set **out);

/* With every door open, whether a body can stand at a point, or on an exit's outline. */
throng_status planner_admits(route_planner *planner, const double point[3], bool *is_free);
throng_status planner_reaches(route_planner *planner, uint32_t exit, double radius, bool *is_open);

void planner_destroy(route_planner *planner);

#endif

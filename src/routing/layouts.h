/* The planner's view of the walls, with each layout of the doors. */
#ifndef THRONG_ROUTING_LAYOUTS_H
#define THRONG_ROUTING_LAYOUTS_H

#include "routing/barriers.h"
#include "routing/planner.h"

typedef struct planned_layout {
    uint64_t key;
    struct planned_chart *charts;
} planned_layout;

/* Fills in the layouts and the exits' keys, unless that has been done. */
throng_status planner_list_layouts(route_planner *planner);

/* Those of layout 0 last. Any others last until a further layout's are needed. */
throng_status planner_need_walls(route_planner *planner, uint32_t layout, const barriers **walls);

/* Puts a value among those known. NULL means that memory has run out. */
throng_status planner_remember(route_planner *planner, uint64_t key, const void *value);

#endif

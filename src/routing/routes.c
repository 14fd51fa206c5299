/* What the host asks of routes. */
#include "routing/routes.h"

#include "routing/plane.h"
#include "scene/geometry/outlines.h"

#include <string.h>

uint32_t routes_find_target(const throng_scene *scene, const route_set *routes,
                            const double target[3]) {
    xy exact = xy_from_scene(scene, target);
    const float point[2] = {(float)exact.x, (float)exact.y};
    uint32_t low = 0;
    uint32_t high = routes->destination_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const float *known = routes->destinations[middle].point;
        if (known[0] == point[0] && known[1] == point[1]) {
            return middle;
        }
        bool is_before = known[0] < point[0] || (known[0] == point[0] && known[1] < point[1]);
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return routes->destination_count;
}

static uint32_t cell_at(const route_chart *chart, xy point) {
    uint32_t branch = chart->top;
    while (!(branch & ROUTE_CELL)) {
        const route_split *cut = &chart->splits[branch];
        xy offset = xy_subtract(point, (xy){cut->point[0], cut->point[1]});
        branch = cut->branches[xy_dot(offset, (xy){cut->normal[0], cut->normal[1]}) > 0];
    }
    return branch & ~ROUTE_CELL;
}

bool routes_lead_to(const throng_scene *scene, const route_set *routes, uint32_t destination,
                    const double point[3], double radius) {
    uint32_t size = 0;
    while (size + 1 < routes->size_count && (float)radius > routes->sizes[size]) {
        size++;
    }
    const route_field *field = route_field_of(routes, 0, size, destination);
    uint32_t cell = cell_at(field->chart, xy_from_scene(scene, point));
    return field->first_window[cell] < field->first_window[cell + 1];
}

const route_set *group_routes(const scene_group *group) {
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        const scene_behaviour *behaviour = &group->behaviours[i];
        if (behaviour->routes && behaviour->routes->destination_count > 0 &&
            behaviour->targets[0].kind != TARGET_OWN) {
            return behaviour->routes;
        }
    }
    return NULL;
}

static bool is_in_exit(const scene_zone *exit, const double point[3]) {
    for (int axis = 0; axis < 2; axis++) {
        if (point[axis] < exit->corners[0][axis] || point[axis] > exit->corners[1][axis]) {
            return false;
        }
    }
    return outlines_enclose(&exit->outlines, point);
}

bool routes_serve(const throng_scene *scene, const route_set *routes, const double point[3],
                  double radius) {
    for (uint32_t i = 0; routes && i < routes->destination_count; i++) {
        if (routes_lead_to(scene, routes, i, point, radius) ||
            (routes->exits && is_in_exit(&scene->exits[routes->exits[i]], point))) {
            return true;
        }
    }
    return !routes;
}

/* Whether, with the doors open, both have routes from the same cells. */
static bool serve_same_cells(const route_set *first, const route_set *second, uint32_t size) {
    const route_chart *chart = route_field_of(first, 0, size, 0)->chart;
    if (chart != route_field_of(second, 0, size, 0)->chart) {
        return false;
    }
    for (uint32_t cell = 0; cell < chart->cell_count; cell++) {
        bool is_lit[2] = {false, false};
        for (int which = 0; which < 2; which++) {
            const route_set *routes = which ? second : first;
            for (uint32_t i = 0; i < routes->destination_count && !is_lit[which]; i++) {
                const uint32_t *starts = route_field_of(routes, 0, size, i)->first_window;
                is_lit[which] = starts[cell] < starts[cell + 1];
            }
        }
        if (is_lit[0] != is_lit[1]) {
            return false;
        }
    }
    return true;
}

bool routes_agree(const route_set *a, const route_set *b) {
    if (!a || !b || a == b) {
        return a == b;
    }
    bool agree = a->size_count == b->size_count;
    size_t bytes = (size_t)a->size_count * a->destination_count * sizeof(const route_field *);
    if (agree && a->destination_count == b->destination_count &&
        memcmp((const void *)a->fields, (const void *)b->fields, bytes) == 0) {
        return true;
    }
    for (uint32_t size = 0; agree && size < a->size_count; size++) {
        agree = serve_same_cells(a, b, size);
    }
    return agree;
}

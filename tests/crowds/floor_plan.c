#include "crowds/floor_plan.h"

#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_wall(floor_plan *plan, wall added) {
    plan->walls = realloc(plan->walls, (plan->count + 1) * sizeof(wall));
    assert_non_null(plan->walls);
    plan->walls[plan->count++] = added;
}

/* Reads "x y, x y, ...", and returns where it ends. */
static const char *read_ring(floor_plan *plan, const char *text, unsigned polygon) {
    wall edge = {.polygon = polygon};
    for (bool first = true;; first = false) {
        char *end = NULL;
        edge.to[0] = strtod(text, &end);
        edge.to[1] = strtod(end, &end);
        if (!first) {
            add_wall(plan, edge);
        }
        memcpy(edge.from, edge.to, sizeof edge.from);
        text = end + strcspn(end, ",)");
        if (*text != ',') {
            return text;
        }
        text++;
    }
}

floor_plan floor_from_wkt(const char *wkt) {
    floor_plan plan = {0};
    unsigned polygon = 0;
    for (const char *at = strchr(wkt, '('); at; at = strchr(at, '(')) {
        at += 1 + strspn(at + 1, " \n");
        if (strchr("-0123456789", *at)) {
            at = read_ring(&plan, at, polygon);
        } else {
            polygon++;
        }
    }
    assert_true(plan.count >= 3);
    return plan;
}

typedef struct cells {
    const char *first;
    int width, height;
    size_t stride;
} cells;

static bool is_free(const cells *map, int x, int y) {
    return x >= 0 && x < map->width && y >= 0 && y < map->height &&
           map->first[(size_t)y * map->stride + (size_t)x] == '.';
}

static int number_after(const char *text, const char *word) {
    const char *found = strstr(text, word);
    assert_non_null(found);
    return (int)strtol(found + strlen(word), NULL, 10);
}

floor_plan floor_from_map(const char *map) {
    const char *header_end = strstr(map, "\nmap");
    assert_non_null(header_end);
    cells grid = {strchr(header_end + 1, '\n') + 1, number_after(map, "width"),
                  number_after(map, "height"), 0};
    grid.stride = strcspn(grid.first, "\n") + 1;

    floor_plan plan = {0};
    for (int y = 0; y <= grid.height; y++) {
        for (int x = 0; x <= grid.width; x++) {
            if (is_free(&grid, x, y) != is_free(&grid, x - 1, y)) {
                add_wall(&plan, (wall){{x, y}, {x, y + 1}, 0});
            }
            if (is_free(&grid, x, y) != is_free(&grid, x, y - 1)) {
                add_wall(&plan, (wall){{x, y}, {x + 1, y}, 0});
            }
        }
    }
    return plan;
}

void floor_destroy(floor_plan *plan) {
    free(plan->walls);
    *plan = (floor_plan){0};
}

/* Positive if the point is on the left of the line from a to b. */
static double side_of(const double a[2], const double b[2], const double point[2]) {
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);
}

/* A ray from inside a polygon meets an odd number of its edges. */
bool floor_contains(const floor_plan *plan, const double point[2]) {
    bool inside = false;
    for (size_t k = 0; k < plan->count; k++) {
        const wall *edge = &plan->walls[k];
        if (inside && edge->polygon != edge[-1].polygon) {
            break;
        }
        bool rises = edge->to[1] > point[1];
        if (rises != (edge->from[1] > point[1]) &&
            rises == (side_of(edge->from, edge->to, point) > 0)) {
            inside = !inside;
        }
    }
    return inside;
}

double floor_clearance(const floor_plan *plan, const double point[2]) {
    double least = INFINITY;
    for (size_t k = 0; k < plan->count; k++) {
        const wall *edge = &plan->walls[k];
        double along[2] = {edge->to[0] - edge->from[0], edge->to[1] - edge->from[1]};
        double offset[2] = {point[0] - edge->from[0], point[1] - edge->from[1]};
        double length2 = along[0] * along[0] + along[1] * along[1];
        double ahead = offset[0] * along[0] + offset[1] * along[1];
        if (ahead > 0) {
            double share = ahead < length2 ? ahead / length2 : 1;
            offset[0] -= share * along[0];
            offset[1] -= share * along[1];
        }
        double distance2 = offset[0] * offset[0] + offset[1] * offset[1];
        least = distance2 < least ? distance2 : least;
    }
    return sqrt(least);
}

bool floor_is_crossed(const floor_plan *plan, const double from[2], const double to[2]) {
    for (size_t k = 0; k < plan->count; k++) {
        const wall *edge = &plan->walls[k];
        if (side_of(edge->from, edge->to, from) * side_of(edge->from, edge->to, to) < 0 &&
            side_of(from, to, edge->from) * side_of(from, to, edge->to) <= 0) {
            return true;
        }
    }
    return false;
}

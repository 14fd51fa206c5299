#include "routing/goals.h"

#include "routing/gaps.h"
#include "shared/route_layout.h"
#include "support/memory.h"

enum {
    ROUND_EXIT_STRIDE = 4 /* every side costs walkers time, and a disc's outline has many */
};

static root half_turn_fan(xy origin, xy axis) {
    return (root){.origin = origin, .axis = axis, .spread = {-1, 1}, .post = NO_POST};
}

bool point_roots(const barriers *walls, xy point, root_list *roots) {
    bool failed = false;
    xy shifts[MOST_IMAGES];
    uint32_t count = image_shifts(walls->scene, point, shifts);
    for (uint32_t i = 0; i < 2 * count; i++) {
        xy axis = {i % 2 ? -1 : 1, 0};
        APPEND(*roots, half_turn_fan(xy_add(point, shifts[i / 2]), axis), &failed);
    }
    return !failed;
}

typedef struct outline_walk {
    const barriers *walls;
    double clearance;
    const stretch *edge; /* in hand */
    LIST(rays) blocked;  /* stretches of it */
    root_list *roots;
    bool failed;
} outline_walk;

static void widen_by_disc(rays *near, const stretch *edge, xy centre, double radius) {
    double height = stretch_height(edge, centre);
    if (fabs(height) < radius) {
        double half = sqrt(radius * radius - height * height);
        near->low = lesser(near->low, stretch_place(edge, centre) - half);
        near->high = greater(near->high, stretch_place(edge, centre) + half);
    }
}

/* The part of the edge's line that is too near to a wall. */
static rays too_near(const stretch *edge, const barrier *wall, double clearance) {
    rays near = {INFINITY, -INFINITY};
    widen_by_disc(&near, edge, wall->a, wall->radius + clearance);
    widen_by_disc(&near, edge, wall->b, wall->radius + clearance);
    stretch face = stretch_between(wall->a, wall->b);
    stretch beside = {edge->origin, edge->direction, -INFINITY, INFINITY};
    double place = stretch_place(&face, edge->origin);
    double height = stretch_height(&face, edge->origin);
    double advance = xy_dot(face.direction, edge->direction);
    double climb = xy_cross(face.direction, edge->direction);
    stretch_keep(&beside, place, advance);
    stretch_keep(&beside, face.high - place, -advance);
    stretch_keep(&beside, clearance + height, climb);
    stretch_keep(&beside, clearance - height, -climb);
    if (face.high > 0 && beside.low < beside.high) {
        near = (rays){lesser(near.low, beside.low), greater(near.high, beside.high)};
    }
    return near;
}

static int compare_rays(const void *left, const void *right) {
    const rays *a = left;
    const rays *b = right;
    return a->low != b->low ? compare_numbers(a->low, b->low) : compare_numbers(a->high, b->high);
}

static bool note_blocked(void *context, size_t wall) {
    outline_walk *walk = context;
    rays near = too_near(walk->edge, &walk->walls->all.at[wall], walk->clearance);
    if (near.low < near.high && near.high > 0 && near.low < walk->edge->high) {
        APPEND(walk->blocked, near, &walk->failed);
    }
    return false;
}

static void find_blocked(outline_walk *walk, const stretch *edge) {
    rectangle box = rectangle_with(rectangle_round(edge->origin), stretch_at(edge, edge->high));
    bounds near = bounds_of_rectangle(rectangle_grown(box, walk->clearance));
    walk->edge = edge;
    walk->blocked.count = 0;
    (void)box_tree_search(&walk->walls->tree, &near, note_blocked, walk);
    walk->edge = NULL;
    list_sort(walk->blocked.at, walk->blocked.count, sizeof *walk->blocked.at, compare_rays);
}

/* A beam shines outwards from the open part, and fans fill in beside it. */
static void add_open_part(outline_walk *walk, const stretch *edge, rays open, xy next_direction) {
    xy outward = xy_scale(xy_left(edge->direction), -1);
    root beam = {
        .origin = edge->origin, .axis = outward, .spread = open, .post = NO_POST, .is_beam = true};
    APPEND(*walk->roots, beam, &walk->failed);
    if (open.low > 0) {
        root before = half_turn_fan(stretch_at(edge, open.low), xy_scale(edge->direction, -1));
        APPEND(*walk->roots, before, &walk->failed);
    }
    root after = half_turn_fan(stretch_at(edge, open.high), edge->direction);
    bool turns_corner = open.high == edge->high;
    if (turns_corner) {
        after.spread.high = root_ray_along(&after, xy_scale(xy_left(next_direction), -1));
    }
    if (!turns_corner || xy_cross(edge->direction, next_direction) > 0) {
        APPEND(*walk->roots, after, &walk->failed);
    }
}

static void add_edge(outline_walk *walk, xy from, xy to, xy next) {
    stretch edge = stretch_between(from, to);
    find_blocked(walk, &edge);
    rays open = {0, 0};
    for (uint32_t i = 0; i <= walk->blocked.count; i++) {
        bool is_last = i == walk->blocked.count;
        open.high = is_last ? edge.high : lesser(edge.high, walk->blocked.at[i].low);
        if (open.high > open.low &&
            barriers_admit(walk->walls, stretch_at(&edge, (open.low + open.high) / 2), 0)) {
            add_open_part(walk, &edge, open, xy_unit(xy_subtract(next, to)));
        }
        open.low = is_last ? open.low : greater(open.low, walk->blocked.at[i].high);
    }
}

static void add_ring(outline_walk *walk, const scene_points *ring, size_t stride, xy shift) {
    for (size_t i = 0; i < ring->count; i += stride) {
        xy points[3];
        for (size_t k = 0; k < 3; k++) {
            const double *point = ring->at[(i + k * stride) % ring->count];
            points[k] = xy_add(xy_from_scene(walk->walls->scene, point), shift);
        }
        add_edge(walk, points[0], points[1], points[2]);
    }
}

bool exit_roots(const barriers *walls, const scene_zone *exit, double radius, root_list *roots) {
    outline_walk walk = {.walls = walls, .clearance = radius * GAP_IN_RADII / 2, .roots = roots};
    xy middle = xy_between(xy_from_scene(walls->scene, exit->corners[0]),
                           xy_from_scene(walls->scene, exit->corners[1]), 0.5);
    xy shifts[MOST_IMAGES];
    uint32_t count = image_shifts(walls->scene, middle, shifts);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t r = 0; r < exit->outlines.count; r++) {
            add_ring(&walk, &exit->outlines.rings[r],
                     exit->kind == ZONE_SPHERE ? ROUND_EXIT_STRIDE : 1, shifts[i]);
        }
    }
    memory_release(walk.blocked.at);
    return !walk.failed;
}

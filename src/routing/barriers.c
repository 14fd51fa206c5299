#include "routing/barriers.h"

#include "routing/forecast.h"
#include "scene/doors.h"
#include "scene/scene_limits.h"
#include "support/error.h"
#include "support/memory.h"

uint32_t image_shifts(const throng_scene *scene, xy middle, xy shifts[MOST_IMAGES]) {
    const double place[2] = {middle.x + scene->origin[0], middle.y + scene->origin[1]};
    double width[2];
    double home[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        width[axis] = wrap_width(scene, axis);
        home[axis] = width[axis] > 0 ? floor((place[axis] - scene->min[axis]) / width[axis]) : 0;
    }
    uint32_t count = 0;
    for (int y = -(width[1] > 0); y <= (width[1] > 0); y++) {
        for (int x = -(width[0] > 0); x <= (width[0] > 0); x++) {
            shifts[count++] = (xy){(x - home[0]) * width[0], (y - home[1]) * width[1]};
        }
    }
    return count;
}

/* ---- Collecting ------------------------------------------------------------------------------ */

static void add_barrier(barriers *walls, const double from[3], const double to[3], double radius,
                        bool *failed) {
    xy a = xy_from_scene(walls->scene, from);
    xy b = xy_from_scene(walls->scene, to);
    xy shifts[MOST_IMAGES];
    uint32_t count = image_shifts(walls->scene, xy_between(a, b, 0.5), shifts);
    for (uint32_t i = 0; i < count; i++) {
        barrier image = {xy_add(a, shifts[i]), xy_add(b, shifts[i]), radius};
        APPEND(walls->all, image, failed);
    }
}

static void add_outlines(barriers *walls, const scene_outlines *outlines, bool *failed) {
    for (size_t r = 0; r < outlines->count; r++) {
        const scene_points *ring = &outlines->rings[r];
        for (size_t i = 0; i < ring->count; i++) {
            add_barrier(walls, ring->at[i], ring->at[(i + 1) % ring->count], 0, failed);
        }
    }
}

/* The sides that lie across `axis`. */
static void add_box_sides(barriers *walls, const double min[3], const double max[3], int axis,
                          bool *failed) {
    const double corners[2][3] = {{min[0], max[1], 0}, {max[0], min[1], 0}};
    add_barrier(walls, min, corners[axis], 0, failed);
    add_barrier(walls, corners[1 - axis], max, 0, failed);
}

static void add_obstacle(barriers *walls, const scene_obstacle *obstacle, bool *failed) {
    if (obstacle->kind == OBSTACLE_SPHERE) {
        add_barrier(walls, obstacle->centre, obstacle->centre, obstacle->radius, failed);
    } else if (obstacle->kind == OBSTACLE_BOX) {
        add_box_sides(walls, obstacle->corners[0], obstacle->corners[1], 0, failed);
        add_box_sides(walls, obstacle->corners[0], obstacle->corners[1], 1, failed);
    } else {
        add_outlines(walls, &obstacle->outlines, failed);
    }
}

static rectangle barrier_box(const barrier *wall) {
    return rectangle_grown(rectangle_with(rectangle_round(wall->a), wall->b), wall->radius);
}

static bounds bounds_in_list(const void *list, size_t item) {
    return bounds_of_rectangle(barrier_box(&((const barrier_list *)list)->at[item]));
}

static rectangle box_round(const barrier_list *walls, rectangle box) {
    for (uint32_t i = 0; i < walls->count; i++) {
        rectangle own = barrier_box(&walls->at[i]);
        box = rectangle_with(rectangle_with(box, own.low), own.high);
    }
    return box;
}

/* An edge that bounces has no end. It is drawn well past everything that a route could go round. */
static void add_edges(barriers *walls, bool *failed) {
    const throng_scene *scene = walls->scene;
    rectangle world = {xy_from_scene(scene, scene->min), xy_from_scene(scene, scene->max)};
    rectangle all = box_round(&walls->all, world);
    all = rectangle_grown(all, rectangle_size(all));
    const barrier edges[4] = {
        {{world.low.x, all.low.y}, {world.low.x, all.high.y}, 0},
        {{world.high.x, all.low.y}, {world.high.x, all.high.y}, 0},
        {{all.low.x, world.low.y}, {all.high.x, world.low.y}, 0},
        {{all.low.x, world.high.y}, {all.high.x, world.high.y}, 0},
    };
    for (int side = 0; side < 4; side++) {
        if (scene->edges[side / 2] == THRONG_EDGE_BOUNCE) {
            APPEND(walls->all, edges[side], failed);
        }
    }
}

static throng_status index_walls(barriers *walls, throng_error *error) {
    const throng_scene *scene = walls->scene;
    TRY(free_space_create(scene, &walls->storage, &walls->space, error));
    scene_obstacle *straight =
        arena_allocate(&walls->storage, scene->obstacle_count, sizeof *straight);
    if (!straight || !box_tree_create(walls->all.count, bounds_in_list, &walls->all,
                                      &walls->storage, &walls->tree)) {
        return fail_memory(error);
    }
    size_t count = 0;
    for (size_t i = 0; i < scene->obstacle_count; i++) {
        if (scene->obstacles[i].kind != OBSTACLE_SPHERE) {
            straight[count++] = scene->obstacles[i];
        }
    }
    walls->space_but_for_discs = walls->space;
    return index_obstacles(straight, count, 2, &walls->storage,
                           &walls->space_but_for_discs.obstacles, error);
}

throng_status barriers_create(const throng_scene *scene, const bool *closed, allowance *effort,
                              barriers *out, throng_error *error) {
    *out = (barriers){.scene = scene, .effort = effort};
    bool failed = false;
    add_outlines(out, &scene->walkable, &failed);
    for (size_t i = 0; i < scene->obstacle_count; i++) {
        add_obstacle(out, &scene->obstacles[i], &failed);
    }
    for (uint32_t i = 0; closed && i < scene->door_count; i++) {
        if (closed[i]) {
            add_barrier(out, scene->doors[i].ends[0], scene->doors[i].ends[1], 0, &failed);
        }
    }
    add_edges(out, &failed);
    if (failed) {
        return fail_memory(error);
    }
    if (out->all.count > MAX_ROUTED_WALLS) {
        return fail_routed_walls(out->all.count, error);
    }
    if (out->all.count > 0) {
        out->box = box_round(&out->all, rectangle_round(out->all.at[0].a));
    }
    out->tolerance = 0x1p-33 * rectangle_size(rectangle_with(out->box, (xy){0, 0}));
    return index_walls(out, error);
}

void barriers_destroy(barriers *walls) {
    memory_release(walls->all.at);
    arena_destroy(&walls->storage);
}

/* ---- Asking ---------------------------------------------------------------------------------- */

static bool is_free(const free_space *space, xy point, double radius) {
    const throng_scene *scene = space->scene;
    double place[3] = {point.x + scene->origin[0], point.y + scene->origin[1], 0};
    wrap_point(scene, place);
    return free_space_hindrance(space, place, radius) == HINDRANCE_NONE;
}

bool barriers_admit(const barriers *walls, xy point, double radius) {
    return is_free(&walls->space, point, radius);
}

bool barriers_face(const barriers *walls, xy point) {
    return is_free(&walls->space_but_for_discs, point, 0);
}

static int compare_vertices(const void *left, const void *right) {
    const barrier *a = left;
    const barrier *b = right;
    int order = compare_numbers(a->a.x, b->a.x);
    order = order ? order : compare_numbers(a->a.y, b->a.y);
    return order ? order : compare_numbers(a->radius, b->radius);
}

barrier_list list_vertices(const barrier_list *walls, bool *failed) {
    barrier_list points = {0};
    for (uint32_t i = 0; i < 2 * walls->count; i++) {
        const barrier *wall = &walls->at[i / 2];
        /* Adding zero makes one zero of two, which sort as equals. */
        xy end = xy_add(i % 2 ? wall->b : wall->a, (xy){0, 0});
        APPEND(points, ((barrier){end, end, wall->radius}), failed);
    }
    list_sort(points.at, points.count, sizeof *points.at, compare_vertices);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < points.count; i++) {
        if (distinct == 0 || compare_vertices(&points.at[i], &points.at[distinct - 1]) != 0) {
            points.at[distinct++] = points.at[i];
        }
    }
    points.count = distinct;
    return points;
}

typedef struct pair_search {
    const barrier_list *points;
    const barrier *wall;
    double reach;
    allowance *effort;
    pair_visitor *visit;
    void *context;
} pair_search;

static bool try_pair(void *context, size_t item) {
    const pair_search *search = context;
    const barrier *point = &search->points->at[item];
    const barrier *wall = search->wall;
    xy nearest = xy_nearest_on_segment(wall->a, wall->b, point->a);
    if (xy_distance(nearest, point->a) <= search->reach + wall->radius + point->radius) {
        search->visit(search->context, (uint32_t)item, wall, nearest);
    }
    return !allowance_spend(search->effort, EFFORT_OF_PAIR);
}

bool visit_near_pairs(const barrier_list *points, const barrier_list *walls, double reach,
                      allowance *effort, pair_visitor *visit, void *context) {
    arena scratch = {0};
    box_tree tree;
    /* What an easy search has saved must not put off the refusal of a hard one. */
    effort->left = effort->left < SPARE_EFFORT ? effort->left : SPARE_EFFORT;
    pair_search search = {points, NULL, reach, effort, visit, context};
    bool done = box_tree_create(points->count, bounds_in_list, points, &scratch, &tree);
    for (uint32_t w = 0; done && w < walls->count; w++) {
        search.wall = &walls->at[w];
        allowance_earn(effort, EFFORT_EARNED_BY_WALL);
        bounds near = bounds_of_rectangle(rectangle_grown(barrier_box(search.wall), reach));
        done = !box_tree_search(&tree, &near, try_pair, &search);
    }
    arena_destroy(&scratch);
    return done;
}

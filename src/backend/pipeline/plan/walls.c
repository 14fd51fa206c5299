/* Cuts a scene's walls into convex pieces, and puts trees of boxes over them. */
#include "backend/pipeline/plan/plan.h"

#include "backend/pipeline/plan/piece_tree.h"
#include "scene/doors.h"
#include "support/digest.h"

#include <math.h>

/* How many periods away a piece's images are looked for. */
#define FARTHEST_IMAGE 2

typedef struct wall_builder {
    plan *plan;
    double margin; /* how far outside a wrapping world an agent can feel */
    uint32_t number;
    size_t *tally; /* if not NULL, pieces are only counted */
} wall_builder;

static bool wraps(const throng_scene *scene, int axis) {
    return axis < (int)scene->dims && scene->edges[axis] == THRONG_EDGE_WRAP;
}

static void add_piece(wall_builder *walls, piece_kind kind, const double a[3], const double b[3],
                      double radius, const double shift[3]) {
    if (walls->tally) {
        ++*walls->tally;
        return;
    }
    const double from[3] = {a[0] + shift[0], a[1] + shift[1], a[2] + shift[2]};
    const double to[3] = {b[0] + shift[0], b[1] + shift[1], b[2] + shift[2]};
    const throng_scene *scene = walls->plan->scene;
    piece part = {landmark_from(scene, from), landmark_from(scene, to), (float)radius, kind,
                  walls->number};
    table_append(&walls->plan->pieces, &part, sizeof part);
}

/* The shift that brings a coordinate into a wrapping world. */
static double shift_home(const throng_scene *scene, int axis, double coordinate) {
    double period = scene->max[axis] - scene->min[axis];
    return wraps(scene, axis) ? -period * floor((coordinate - scene->min[axis]) / period) : 0;
}

/* Adds every image of a piece that an agent could come near, so kernels need not wrap walls. */
static void add_images(wall_builder *walls, piece_kind kind, const double a[3], const double b[3],
                       double radius) {
    const throng_scene *scene = walls->plan->scene;
    double shifts[3][2 * FARTHEST_IMAGE + 1] = {{0}};
    int counts[3] = {1, 1, 1};
    for (int axis = 0; axis < 3; axis++) {
        shifts[axis][0] = shift_home(scene, axis, (a[axis] + b[axis]) / 2);
        for (int laps = -FARTHEST_IMAGE; wraps(scene, axis) && laps <= FARTHEST_IMAGE; laps++) {
            double shift = shifts[axis][0] + laps * (scene->max[axis] - scene->min[axis]);
            double below = scene->min[axis] - (fmax(a[axis], b[axis]) + shift);
            double above = fmin(a[axis], b[axis]) + shift - scene->max[axis];
            if (laps != 0 && fmax(below, above) <= radius + walls->margin) {
                shifts[axis][counts[axis]++] = shift;
            }
        }
    }
    for (int image = 0; image < counts[0] * counts[1] * counts[2]; image++) {
        const double shift[3] = {shifts[0][image % counts[0]],
                                 shifts[1][image / counts[0] % counts[1]],
                                 shifts[2][image / counts[0] / counts[1]]};
        add_piece(walls, kind, a, b, radius, shift);
    }
    walls->number++;
}

static void add_outlines(wall_builder *walls, const scene_outlines *outlines) {
    for (size_t index = 0; index < outlines->count; index++) {
        const scene_points *ring = &outlines->rings[index];
        for (size_t k = 0; k < ring->count; k++) {
            add_images(walls, PIECE_SEGMENT, ring->at[k], ring->at[(k + 1) % ring->count], 0);
        }
    }
}

static void add_obstacle(wall_builder *walls, const scene_obstacle *obstacle) {
    switch (obstacle->kind) {
    case OBSTACLE_SPHERE:
        add_images(walls, PIECE_SPHERE, obstacle->centre, obstacle->centre, obstacle->radius);
        break;
    case OBSTACLE_BOX:
        add_images(walls, PIECE_BOX, obstacle->corners[0], obstacle->corners[1], 0);
        break;
    case OBSTACLE_POLYGON:
        add_outlines(walls, &obstacle->outlines);
        break;
    }
}

static void add_fixed_walls(wall_builder *walls) {
    const throng_scene *scene = walls->plan->scene;
    for (size_t k = 0; k < scene->obstacle_count; k++) {
        add_obstacle(walls, &scene->obstacles[k]);
    }
    add_outlines(walls, &scene->walkable);
}

static void add_edges(wall_builder *walls) {
    const throng_scene *scene = walls->plan->scene;
    for (uint32_t side = 0; side < 2 * scene->dims; side++) {
        if (scene->edges[side / 2] != THRONG_EDGE_BOUNCE) {
            continue;
        }
        piece edge = {.a = landmark_from(scene, side % 2 ? scene->max : scene->min),
                      .kind = PIECE_EDGE,
                      .number = walls->number++};
        edge.b.high[side / 2] = side % 2 ? -1 : 1;
        table_append(&walls->plan->pieces, &edge, sizeof edge);
    }
}

static void add_hiding_places(wall_builder *walls) {
    const throng_scene *scene = walls->plan->scene;
    for (size_t k = 0; k < scene->obstacle_count; k++) {
        const double *centre = scene->obstacles[k].centre;
        if (scene->obstacles[k].kind == OBSTACLE_SPHERE) {
            const double shift[3] = {shift_home(scene, 0, centre[0]),
                                     shift_home(scene, 1, centre[1]),
                                     shift_home(scene, 2, centre[2])};
            add_piece(walls, PIECE_SPHERE, centre, centre, scene->obstacles[k].radius, shift);
            walls->number++;
        }
    }
}

static double longest_sweep(const throng_scene *scene) {
    double longest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (wraps(scene, axis) && scene_has_walls(scene)) {
            longest = fmin(longest, (scene->max[axis] - scene->min[axis]) / 2);
        }
    }
    return longest;
}

static double farthest_felt(const plan *self) {
    const throng_scene *scene = self->scene;
    double reach = self->extremes.speed * scene->dt;
    double radius = self->extremes.radius;
    const behaviour *behaviours = self->behaviours.data;
    for (uint32_t k = 0; k < self->behaviours.count; k++) {
        const parameters *given = &behaviours[k].parameters;
        reach = fmax(reach, (double)fmaxf(given->main_whisker, given->side_whisker));
        radius = fmax(radius, (double)given->whisker_radius);
    }
    reach = fmin(reach, longest_sweep(scene));
    for (uint32_t k = 0; k < scene->group_count; k++) {
        const scene_orca *orca = &scene->groups[k].orca;
        reach = fmax(reach, scene->groups[k].pedestrian.range);
        if (orca->enabled) {
            reach = fmax(reach, self->extremes.speed * fmax(orca->wall_time_horizon, scene->dt));
            reach = fmax(reach, (double)RADII_TO_WATCH_WALLS * self->extremes.radius);
        }
    }
    return 1.01 * (reach + radius);
}

/* All that the tables follow from, but the margin. */
static uint64_t key_of_walls(const plan *self) {
    const throng_scene *scene = self->scene;
    uint64_t key = digest_bytes(scene->walls_digest, scene->origin, sizeof scene->origin);
    for (uint32_t k = 0; k < scene->door_count; k++) {
        key = digest_bytes(key, scene->doors[k].ends, sizeof scene->doors[k].ends);
    }
    return digest_word(key, self->features.kinds & KIND_BIT(BEHAVIOUR_HIDE));
}

/* Where nothing wraps, the margin only tunes the wall map. */
static bool can_borrow(const plan *self, const plan *earlier) {
    double tolerance = self->rules.space.wraps && scene_has_walls(self->scene) ? 1 : 2;
    return earlier && earlier->scene && earlier->walls_key == self->walls_key &&
           self->wall_margin <= tolerance * earlier->wall_margin &&
           earlier->wall_margin <= tolerance * self->wall_margin;
}

static void borrow_walls(plan *self, const plan *earlier) {
    self->borrows_walls = true;
    self->wall_margin = earlier->wall_margin;
    self->pieces = earlier->pieces;
    self->boxes = earlier->boxes;
    self->wall_lists = earlier->wall_lists;
    self->sightings = earlier->sightings;
    self->door_pieces = earlier->door_pieces;
    self->rules.edge_count = earlier->rules.edge_count;
    self->rules.walls = earlier->rules.walls;
    self->rules.wall_map = earlier->rules.wall_map;
    self->rules.hiding_places = earlier->rules.hiding_places;
}

void plan_walls(plan *self, const plan *earlier) {
    const throng_scene *scene = self->scene;
    self->rules.longest_sweep = (float)longest_sweep(scene);
    self->walls_key = key_of_walls(self);
    self->wall_margin = farthest_felt(self);
    if (can_borrow(self, earlier)) {
        borrow_walls(self, earlier);
        return;
    }

    wall_builder walls = {.plan = self, .margin = self->wall_margin};
    add_edges(&walls);
    self->rules.edge_count = self->pieces.count;
    add_fixed_walls(&walls);
    uint32_t first_door = walls.number;
    for (uint32_t k = 0; k < scene->door_count; k++) {
        add_images(&walls, PIECE_SEGMENT, scene->doors[k].ends[0], scene->doors[k].ends[1], 0);
    }
    self->rules.walls = build_piece_tree(&self->pieces, self->rules.edge_count, &self->boxes);
    plan_wall_map(self, walls.margin);
    plan_doors(self, first_door);

    if (self->features.kinds & KIND_BIT(BEHAVIOUR_HIDE)) {
        uint32_t first = self->pieces.count;
        add_hiding_places(&walls);
        self->rules.hiding_places = build_piece_tree(&self->pieces, first, &self->boxes);
    }
}

size_t plan_estimate_walls(plan *sketch) {
    size_t pieces = 0;
    wall_builder walls = {.plan = sketch, .margin = farthest_felt(sketch), .tally = &pieces};
    add_fixed_walls(&walls);
    if (sketch->features.kinds & KIND_BIT(BEHAVIOUR_HIDE)) {
        add_hiding_places(&walls);
    }
    size_t boxes = 2 * power_of_two_from((double)pieces / LEAF_SIZE);
    return pieces * sizeof(piece) + boxes * sizeof(box) + estimate_wall_map(pieces);
}

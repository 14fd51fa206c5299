#include "steering/course.h"

#include "steering/film.h"

#include <math.h>
#include <string.h>

#define FENCE_POSTS 12

static obstacle *add_obstacle(course *self, obstacle_form form, uint32_t point_count) {
    assert_true(self->count < MOST_OBSTACLES);
    obstacle *shape = &self->obstacles[self->count++];
    *shape = (obstacle){.form = form, .point_count = point_count};
    return shape;
}

static double random_thickness(uint64_t *seed) {
    return pow(10, random_between(seed, -5, -0.5));
}

static void set_polar(double point[3], const double middle[3], double radius, double angle) {
    point[0] = middle[0] + radius * cos(angle);
    point[1] = middle[1] + radius * sin(angle);
}

static void add_plate(course *self, uint64_t *seed, const double middle[3]) {
    obstacle *plate = add_obstacle(self, FORM_BOX, 2);
    uint32_t thin_axis = random_below(seed, self->dims);
    for (uint32_t axis = 0; axis < self->dims; axis++) {
        double half = axis == thin_axis ? random_thickness(seed) : random_between(seed, 0.5, 4);
        plate->points[0][axis] = middle[axis] - half;
        plate->points[1][axis] = middle[axis] + half;
    }
}

/* Its spikes are acute, and so are many of the clefts between them. */
static void add_star(course *self, uint64_t *seed, const double middle[3]) {
    obstacle *star = add_obstacle(self, FORM_POLYGON, MOST_CORNERS);
    for (uint32_t k = 0; k < MOST_CORNERS; k++) {
        double radius = k % 2 ? random_between(seed, 0.02, 0.5) : random_between(seed, 2, 4);
        double turns = (k + random_between(seed, 0, 0.99)) / MOST_CORNERS;
        set_polar(star->points[k], middle, radius, 2 * M_PI * turns);
    }
}

void course_scatter(course *self, uint64_t *seed, double reach) {
    for (uint32_t k = 0; k < (self->dims == 2 ? 12 : 24); k++) {
        double middle[3] = {0};
        for (uint32_t axis = 0; axis < self->dims; axis++) {
            middle[axis] = random_between(seed, -reach, reach);
        }
        if (k % 3 == 0) {
            obstacle *ball = add_obstacle(self, FORM_SPHERE, 1);
            memcpy(ball->points[0], middle, sizeof middle);
            ball->radius = random_between(seed, 0.01, 3);
        } else if (k % 3 == 1 || self->dims == 3) {
            add_plate(self, seed, middle);
        } else {
            add_star(self, seed, middle);
        }
    }
}

/* The plates only just meet, along their inner edges. */
static void add_plate_fence(course *self, uint64_t *seed) {
    double half = random_between(seed, 4, 8);
    for (uint32_t side = 0; side < 2 * self->dims; side++) {
        obstacle *plate = add_obstacle(self, FORM_BOX, 2);
        for (uint32_t axis = 0; axis < self->dims; axis++) {
            plate->points[0][axis] = -half;
            plate->points[1][axis] = half;
        }
        double thickness = random_thickness(seed);
        plate->points[0][side / 2] = side % 2 ? half : -half - thickness;
        plate->points[1][side / 2] = side % 2 ? half + thickness : -half;
    }
}

/* Slivers from post to post round a star, each sharing its ends with the next. */
static void add_sliver_fence(course *self, uint64_t *seed) {
    const double middle[3] = {0};
    double radii[FENCE_POSTS];
    for (int post = 0; post < FENCE_POSTS; post++) {
        radii[post] = post % 2 ? random_between(seed, 3.2, 4) : random_between(seed, 4, 8.5);
    }
    double thickness = 0.005 + random_thickness(seed); /* a scene refuses what floats would lose */
    for (int post = 0; post < FENCE_POSTS; post++) {
        obstacle *sliver = add_obstacle(self, FORM_POLYGON, 4);
        for (int corner = 0; corner < 4; corner++) {
            int end = (post + corner / 2) % FENCE_POSTS;
            double radius = radii[end] + (corner == 1 || corner == 2 ? thickness : 0);
            set_polar(sliver->points[corner], middle, radius, end * 2 * M_PI / FENCE_POSTS);
        }
    }
}

/* Discs that barely overlap, so that the clefts between them are very narrow. */
static void add_bead_fence(course *self, uint64_t *seed) {
    const double middle[3] = {0};
    double radius = 6 * sin(M_PI / FENCE_POSTS) + random_thickness(seed);
    for (int post = 0; post < FENCE_POSTS; post++) {
        obstacle *bead = add_obstacle(self, FORM_SPHERE, 1);
        set_polar(bead->points[0], middle, 6, post * 2 * M_PI / FENCE_POSTS);
        bead->radius = radius;
    }
}

void course_fence(course *self, uint64_t *seed, obstacle_form form) {
    if (form == FORM_BOX) {
        add_plate_fence(self, seed);
    } else if (form == FORM_POLYGON) {
        add_sliver_fence(self, seed);
    } else {
        add_bead_fence(self, seed);
    }
}

/* Whether a ray from the point towards +x crosses the edge. */
static bool ray_crosses(const double point[3], const double from[3], const double to[3]) {
    if ((from[1] > point[1]) == (to[1] > point[1])) {
        return false;
    }
    return point[0] < from[0] + (to[0] - from[0]) * (point[1] - from[1]) / (to[1] - from[1]);
}

bool fence_encloses(const course *self, const double point[3]) {
    const obstacle *parts = self->obstacles;
    if (parts->form == FORM_BOX) {
        return fmax(fabs(point[0]), fmax(fabs(point[1]), fabs(point[2]))) < parts->points[1][1];
    }
    bool inside = false;
    for (uint32_t k = 0; k < self->count; k++) {
        inside ^= ray_crosses(point, parts[k].points[0], parts[(k + 1) % self->count].points[0]);
    }
    return inside;
}

void course_write_point(const course *self, const double point[3], text_builder *yaml) {
    for (uint32_t axis = 0; axis < self->dims; axis++) {
        append(yaml, "%s%.17g", axis == 0 ? "[" : ", ", self->centre[axis] + point[axis]);
    }
    append(yaml, "]");
}

static void write_polygon(const course *self, const obstacle *shape, text_builder *yaml) {
    append(yaml, "  - polygon: \"POLYGON ((");
    for (uint32_t k = 0; k <= shape->point_count; k++) {
        const double *point = shape->points[k % shape->point_count];
        append(yaml, "%s%.17g %.17g", k == 0 ? "" : ", ", self->centre[0] + point[0],
               self->centre[1] + point[1]);
    }
    append(yaml, "))\"\n");
}

void course_write(const course *self, text_builder *yaml) {
    append(yaml, "obstacles:\n");
    for (uint32_t k = 0; k < self->count; k++) {
        const obstacle *shape = &self->obstacles[k];
        if (shape->form == FORM_POLYGON) {
            write_polygon(self, shape, yaml);
        } else if (shape->form == FORM_SPHERE) {
            append(yaml, "  - sphere: {centre: ");
            course_write_point(self, shape->points[0], yaml);
            append(yaml, ", radius: %.17g}\n", shape->radius);
        } else {
            append(yaml, "  - box: {min: ");
            course_write_point(self, shape->points[0], yaml);
            append(yaml, ", max: ");
            course_write_point(self, shape->points[1], yaml);
            append(yaml, "}\n");
        }
    }
}

static double box_clearance(const obstacle *box, uint32_t dims, const double point[3]) {
    double beyond[3] = {0};
    double farthest = -INFINITY;
    for (uint32_t axis = 0; axis < dims; axis++) {
        double gap = fmax(box->points[0][axis] - point[axis], point[axis] - box->points[1][axis]);
        beyond[axis] = fmax(gap, 0);
        farthest = fmax(farthest, gap);
    }
    return farthest < 0 ? farthest : length_of(beyond);
}

static double polygon_clearance(const obstacle *polygon, const double point[3]) {
    double nearest = INFINITY;
    bool inside = false;
    for (uint32_t k = 0; k < polygon->point_count; k++) {
        const double *from = polygon->points[k];
        const double *to = polygon->points[(k + 1) % polygon->point_count];
        nearest = fmin(nearest, distance_to_segment(point, from, to));
        inside ^= ray_crosses(point, from, to);
    }
    return inside ? -nearest : nearest;
}

double clearance_of(const obstacle *shape, uint32_t dims, const double point[3]) {
    switch (shape->form) {
    case FORM_SPHERE:
        return distance_between(point, shape->points[0]) - shape->radius;
    case FORM_BOX:
        return box_clearance(shape, dims, point);
    default:
        return polygon_clearance(shape, point);
    }
}

/* Obstacle courses: shapes that a test writes into a scene, and measures for itself. */
#ifndef THRONG_TESTS_COURSE_H
#define THRONG_TESTS_COURSE_H

#include "support/testing.h"

enum {
    MOST_OBSTACLES = 32,
    MOST_CORNERS = 12
};

typedef enum obstacle_form {
    FORM_SPHERE,
    FORM_BOX,
    FORM_POLYGON
} obstacle_form;

typedef struct obstacle {
    obstacle_form form;
    double points[MOST_CORNERS][3]; /* a centre, the lowest and highest corners, or an outline */
    uint32_t point_count;
    double radius;
} obstacle;

/* Obstacles lie round the point (0, 0, 0), which is at `centre` in the scene. */
typedef struct course {
    uint32_t dims;
    double centre[3];
    obstacle obstacles[MOST_OBSTACLES];
    uint32_t count;
} course;

/* Spheres, thin boxes and spiky polygons, which overlap freely, with middles up to `reach` out. */
void course_scatter(course *self, uint64_t *seed, double reach);

/* A closed fence of one form, clear of the cube within 2 of the centre and inside that within 9. */
void course_fence(course *self, uint64_t *seed, obstacle_form form);

/* Whether a point lies within the middle line of the fence, which must be all there is. */
bool fence_encloses(const course *self, const double point[3]);

/* Writes the `obstacles` key. */
void course_write(const course *self, text_builder *yaml);
void course_write_point(const course *self, const double point[3], text_builder *yaml);

/* The distance from the obstacle's surface; negative inside it. */
double clearance_of(const obstacle *shape, uint32_t dims, const double point[3]);

#endif

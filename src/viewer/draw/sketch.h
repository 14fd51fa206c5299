/* Triangles, lines and discs in the scene: all that is drawn there but the agents. */
#ifndef THRONG_VIEWER_SKETCH_H
#define THRONG_VIEWER_SKETCH_H

#include "viewer/draw/theme.h"
#include "viewer/gl/batch.h"
#include "viewer/gl/program.h"
#include "viewer/vec3.h"

typedef struct sketch {
    batch faces, lines, discs;
} sketch;

typedef struct pen {
    colour ink;
    double width; /* pixels */
} pen;

sketch sketch_create(void);
void sketch_destroy(sketch *drawing);
void sketch_clear(sketch *drawing);

/* In 3D, the side from which the corners run anticlockwise is the lit one. */
void sketch_triangle(sketch *drawing, vec3 a, vec3 b, vec3 c, colour fill);
void sketch_line(sketch *drawing, vec3 start, vec3 end, pen line);

/* A disc in 2D and a sphere in 3D. */
void sketch_disc(sketch *drawing, vec3 centre, double radius, colour fill, pen rim);

/* A disc whose radius is in pixels. */
void sketch_dot(sketch *drawing, vec3 centre, double pixels, colour fill, pen rim);

void sketch_draw(sketch *drawing, const programs *shaders);

#endif

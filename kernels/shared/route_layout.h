/* Routes as the host hands them over, laid out alike in C and in OpenCL C. Points are measured
 * from the scene's origin. docs/mathematics/routes.md says what is done with them. */
#ifndef THRONG_ROUTE_LAYOUT_H
#define THRONG_ROUTE_LAYOUT_H

/* Marks a branch of a chart's tree as a cell, whose number is in the other bits. */
#define ROUTE_CELL 0x80000000U

#define NO_POST 0xFFFFFFFFU

/* How many stretches the way to an exit is cut into, to measure its jams. */
#define JAM_BINS 256

/* A line that cuts a convex part of the plane in two. The normal points into branches[1]. */
typedef struct route_split {
    float point[2], normal[2];
    unsigned int branches[2];
} route_split;

/* A corner that juts out, or a round obstacle: something to keep clear of. */
typedef struct route_post {
    float centre[2];
    float inward[2]; /* a unit vector into the corner's wall; zero for a round obstacle */
    float radius;
    float room; /* the width of the passage beside it */
} route_post;

/* Where a straight stretch of route ends. A fan ends at `origin`. A beam ends on the line through
 * `origin` across `axis`. */
typedef struct route_root {
    float origin[2], axis[2];
    float length;      /* of the route from here on */
    float side;        /* 1 if the post is passed on the walker's left, -1 on its right */
    unsigned int post; /* or NO_POST at a destination */
    unsigned int is_beam;
    float wall[2];   /* a unit vector along the wall that walkers come by */
    float onward[2]; /* a unit vector to where the route is a little further on */
    float room;      /* the post's, or 0 */
} route_root;

/* The part of a root's fan or beam that shines into one cell. */
typedef struct route_window {
    unsigned int root;
    float low, high;
} route_window;

#endif

/* A limit of docs/mathematics/crowds.md: the half-space u·m ≤ b. */
#ifndef THRONG_REFERENCE_HALF_SPACE_H
#define THRONG_REFERENCE_HALF_SPACE_H

#include "backend/reference/vector.h"

/* Boundaries count as parallel when the sine of their angle is no more than this. */
#define PARALLEL_SINE 1e-5

typedef struct half_space {
    vec m;
    double b;
    double blur;   /* how far single precision may have moved the boundary */
    double m_blur; /* and turned it, in radians */
} half_space;

static inline double excess(const half_space *bound, vec u) {
    return dot(u, bound->m) - bound->b;
}

/* x⊥, which is x turned to the left. */
static inline vec perpendicular(vec x) {
    return vec_of(-x.y, x.x, 0);
}

/* x × y in 2D. */
static inline double cross_2d(vec x, vec y) {
    return x.x * y.y - x.y * y.x;
}

#endif

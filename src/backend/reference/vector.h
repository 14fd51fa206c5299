/* Vectors in double precision, named as in docs/mathematics/steering.md. */
#ifndef THRONG_REFERENCE_VECTOR_H
#define THRONG_REFERENCE_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef union vec {
    struct {
        double x, y, z;
    };
    double at[3];
} vec;

/* A vector no longer than this has no direction. */
#define TINY_LENGTH 1e-5

static inline vec vec_of(double x, double y, double z) {
    return (vec){.at = {x, y, z}};
}

static inline vec vec_zero(void) {
    return vec_of(0, 0, 0);
}

static inline vec vec_load(const double from[3]) {
    return vec_of(from[0], from[1], from[2]);
}

static inline void vec_store(double to[3], vec a) {
    to[0] = a.x;
    to[1] = a.y;
    to[2] = a.z;
}

static inline vec add(vec a, vec b) {
    return vec_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec subtract(vec a, vec b) {
    return vec_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec times(double s, vec a) {
    return vec_of(s * a.x, s * a.y, s * a.z);
}

/* a + s·b */
static inline vec add_times(vec a, double s, vec b) {
    return add(a, times(s, b));
}

static inline double dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec cross(vec a, vec b) {
    return vec_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double length(vec a) {
    return sqrt(dot(a, a));
}

static inline bool is_zero(vec a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

static inline double largest_coordinate(vec a) {
    return fmax(fabs(a.x), fmax(fabs(a.y), fabs(a.z)));
}

/* Unlike `unit`, this gives a direction to every vector but zero. */
static inline vec normalise(vec a) {
    double size = length(a);
    return size > 0 ? vec_of(a.x / size, a.y / size, a.z / size) : vec_zero();
}

static inline vec limit(vec a, double most) {
    return length(a) > most ? times(most, normalise(a)) : a;
}

static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* The least that is at least 1 and at least `value`. */
static inline uint64_t power_of_two_from(double value) {
    uint64_t power = 1;
    while ((double)power < value) {
        power *= 2;
    }
    return power;
}

static inline double radians(double degrees) {
    return degrees * (M_PI / 180);
}

/* In radians, and 0 if either vector is zero. */
static inline double angle_between(vec a, vec b) {
    return is_zero(a) || is_zero(b) ? 0 : atan2(length(cross(a, b)), dot(a, b));
}

/* How far along the segment from `start` by `run` the point nearest to `p` lies, from 0 to 1. */
static inline double nearest_fraction(vec p, vec start, vec run) {
    return is_zero(run) ? 0 : clamp(dot(subtract(p, start), run) / dot(run, run), 0, 1);
}

static inline double distance_to_segment(vec p, vec start, vec run) {
    return length(add_times(subtract(p, start), -nearest_fraction(p, start, run), run));
}

#endif

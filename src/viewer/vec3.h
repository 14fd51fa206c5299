/* Vectors for the camera and for what the host draws. Points are from the scene's origin. */
#ifndef THRONG_VIEWER_VEC3_H
#define THRONG_VIEWER_VEC3_H

#include <math.h>

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_of(const double v[3]) {
    return (vec3){v[0], v[1], v[2]};
}

static inline vec3 vec3_of_floats(const float v[3]) {
    return (vec3){v[0], v[1], v[2]};
}

static inline void vec3_store(vec3 v, float floats[3]) {
    floats[0] = (float)v.x;
    floats[1] = (float)v.y;
    floats[2] = (float)v.z;
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 v, double factor) {
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec3 vec3_along(vec3 start, vec3 direction, double amount) {
    return vec3_add(start, vec3_scale(direction, amount));
}

static inline vec3 vec3_mix(vec3 a, vec3 b, double fraction) {
    return vec3_along(a, vec3_sub(b, a), fraction);
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 v) {
    return sqrt(vec3_dot(v, v));
}

static inline double vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static inline vec3 vec3_unit(vec3 v) {
    double length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : v;
}

static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

#endif

/* Vector algebra. The built-in dot, length and the like round differently from one driver to the
 * next, so these are spelt out in operations that IEEE 754 defines exactly. */

/* A vector no longer than this has no direction. */
#define NEGLIGIBLE 1e-5F

static inline float smaller(float a, float b) {
    return a < b ? a : b;
}

static inline float larger(float a, float b) {
    return a > b ? a : b;
}

static inline float clamped(float x, float low, float high) {
    return smaller(larger(x, low), high);
}

static inline vec make_vec(float x, float y, float z) {
    return make_float4(x, y, z, 0.0F);
}

static inline vec all_axes(float x) {
    return make_vec(x, x, x);
}

static inline vec zero(void) {
    return all_axes(0.0F);
}

static inline float4 with_w(vec v, float w) {
    W(v) = w;
    return v;
}

static inline vec absolute(vec v) {
    return upper(v, -v);
}

/* Values that decay towards zero would otherwise end as denormals, which are slow. */
#define DUST 1e-12F

static inline vec without_dust(vec v) {
    return where(absolute(v) >= all_axes(DUST), v, zero());
}

static inline float largest(vec v) {
    return larger(larger(X(v), Y(v)), Z(v));
}

static inline float dot3(vec a, vec b) {
    vec products = a * b;
    return DIMS == 2 ? X(products) + Y(products) : X(products) + Y(products) + Z(products);
}

static inline vec cross3(vec a, vec b) {
    return make_vec(Y(a) * Z(b) - Z(a) * Y(b), Z(a) * X(b) - X(a) * Z(b),
                    X(a) * Y(b) - Y(a) * X(b));
}

static inline float norm2(vec v) {
    return dot3(v, v);
}

static inline float norm(vec v) {
    return sqrt(norm2(v));
}

static inline bool is_zero(vec v) {
    return !any_axis(v != zero());
}

static inline vec unit(vec v) {
    float size = norm(v);
    return size > NEGLIGIBLE ? v / size : zero();
}

static inline vec limit(vec v, float most) {
    if (norm2(v) <= most * most) {
        return v;
    }
    float size = norm(v);
    return size > NEGLIGIBLE ? v * (most / size) : zero();
}

/* Left of a facing in 2D; level and across it in 3D. */
static inline vec side_of(vec facing) {
    if (DIMS == 2) {
        return make_vec(-Y(facing), X(facing), 0.0F);
    }
    vec side = unit(make_vec(-Z(facing), 0.0F, X(facing)));
    return is_zero(side) ? make_vec(0.0F, 0.0F, 1.0F) : side;
}

/* The part of v in the plane that agents yaw in. */
static inline vec level_part(vec v) {
    return DIMS == 2 ? v : make_vec(X(v), 0.0F, Z(v));
}

/* dir(yaw(v)) */
static inline vec level_heading(vec v) {
    vec heading = unit(level_part(v));
    return is_zero(heading) ? make_vec(1.0F, 0.0F, 0.0F) : heading;
}

/* Each component is uniform on [-1, 1). */
static inline vec in_unit_cube(random_draw draw) {
    vec uniforms = make_vec(uniform_from(draw.word[0]), uniform_from(draw.word[1]),
                            DIMS == 2 ? 0.5F : uniform_from(draw.word[2]));
    return 2.0F * uniforms - all_axes(1.0F);
}

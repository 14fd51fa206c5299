/* Mathematics for users' kernels that comes out the same on every device, which OpenCL's own does
 * not. It uses only operations that IEEE 754 defines exactly. */

#define THRONG_PI 3.14159265F

/* ---- Vectors ---- */

static inline float throng_dot(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float3 throng_cross(float3 a, float3 b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

static inline float throng__largest(float3 v) {
    return fmax(fmax(fabs(v.x), fabs(v.y)), fabs(v.z));
}

/* A power of two that keeps the squares of a vector's components within a float's range. */
static inline float throng__tamer(float3 v) {
    float most = throng__largest(v);
    return most > 0x1p40F ? 0x1p-80F : (most < 0x1p-40F ? 0x1p90F : 1.0F);
}

static inline float throng_length(float3 v) {
    float scale = throng__tamer(v);
    return sqrt(throng_dot(v * scale, v * scale)) / scale;
}

static inline float3 throng_unit(float3 v) {
    float3 tame = v * throng__tamer(v);
    float size = sqrt(throng_dot(tame, tame));
    return size == 0.0F ? (float3)(0.0F) : tame / size;
}

static inline float3 throng_limit(float3 v, float most) {
    return throng_length(v) <= most ? v : throng_unit(v) * most;
}

/* ---- Functions of numbers: each narrows its argument, then sums a Taylor series ---- */

/* x + square x / 3 + square^2 x / 5 + ..., which is atanh x, or atan x if square is -x^2. */
static inline float throng__odd_series(float x, float square) {
    float sum = 0.0F;
    for (int n = 17; n > 0; n -= 2) {
        sum = 1.0F / (float)n + square * sum;
    }
    return x * sum;
}

static inline float throng_atan2(float y, float x) {
    bool is_steep = fabs(y) > fabs(x);
    float slope = is_steep ? fabs(x / y) : (x == 0.0F && y == 0.0F ? 0.0F : fabs(y / x));
    bool past_sixteenth = slope > 0.41421356F;
    float t = past_sixteenth ? (slope - 1.0F) / (slope + 1.0F) : slope;
    float angle = throng__odd_series(t, -t * t) + (past_sixteenth ? 0.25F * THRONG_PI : 0.0F);
    angle = is_steep ? 0.5F * THRONG_PI - angle : angle;
    angle = x < 0.0F ? THRONG_PI - angle : angle;
    return y < 0.0F ? -angle : angle;
}

/* ln 2 in two parts, of which the first times any exponent is exact. */
#define THRONG__LN2_HIGH 0x1.62ep-1F
#define THRONG__LN2_LOW 3.1946185e-5F

static inline float throng_exp(float x) {
    if (!(fabs(x) < 110.0F)) {
        return x < 0.0F ? 0.0F : x * INFINITY;
    }
    float doublings = floor(x * 1.44269504F + 0.5F);
    float rest = (x - doublings * THRONG__LN2_HIGH) - doublings * THRONG__LN2_LOW;
    float sum = 1.0F;
    for (int n = 8; n > 0; n--) {
        sum = 1.0F + sum * rest * (1.0F / (float)n);
    }
    return ldexp(sum, (int)doublings);
}

static inline float throng_log(float x) {
    if (!(x > 0.0F && x < INFINITY)) {
        return x == 0.0F ? -INFINITY : (x < 0.0F ? NAN : x);
    }
    int exponent = ilogb(x);
    float mantissa = ldexp(x, -exponent);
    if (mantissa > 1.41421356F) {
        mantissa *= 0.5F;
        exponent++;
    }
    float s = (mantissa - 1.0F) / (mantissa + 1.0F);
    float small = 2.0F * throng__odd_series(s, s * s) + (float)exponent * THRONG__LN2_LOW;
    return small + (float)exponent * THRONG__LN2_HIGH;
}

static inline float throng_pow(float x, float y) {
    return y == 0.0F ? 1.0F : throng_exp(y * throng_log(x));
}

/* ---- Random numbers: each of these takes the draws k and k + 1 ---- */

/* Box and Muller's transform. */
static inline float throng_random_normal(const throng_agent *self, uint k) {
    float size = sqrt(-2.0F * throng_log(1.0F - throng_random(self, k)));
    return size * throng_cos(2.0F * THRONG_PI * throng_random(self, k + 1));
}

static inline float3 throng_random_direction(const throng_agent *self, uint k) {
    float angle = 2.0F * THRONG_PI * throng_random(self, k);
    float z = THRONG_DIMS == 2 ? 0.0F : 2.0F * throng_random(self, k + 1) - 1.0F;
    float across = sqrt(1.0F - z * z);
    return (float3)(across * throng_cos(angle), across * throng_sin(angle), z);
}

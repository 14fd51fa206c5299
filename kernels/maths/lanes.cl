/* Vectors for LANES agents at once. On a GPU there is one lane and these are plain scalars. */

typedef struct vecn {
    floatn x, y, z;
} vecn;

/* A way in and out of single lanes. */
typedef union float_lanes {
    floatn all;
    float lane[LANES];
} float_lanes;

typedef union int_lanes {
    intn all;
    int lane[LANES];
} int_lanes;

ALWAYS_INLINE floatn keep(intn mask, floatn x) {
    return choose(mask, x, spread(0.0F));
}

ALWAYS_INLINE intn count_of(intn mask) {
    return LANES == 1 ? mask : -mask;
}

ALWAYS_INLINE vecn spread_vec(vec v) {
    vecn result = {spread(X(v)), spread(Y(v)), spread(DIMS == 2 ? 0.0F : Z(v))};
    return result;
}

/* The xyz of a column's entry. A CPU spreads a float from memory faster than one in a register. */
ALWAYS_INLINE vecn spread_entry(global const float4 *entry) {
    if (LANES == 1) {
        return spread_vec(*entry);
    }
    global const float *parts = (global const float *)entry;
    vecn result = {spread(parts[0]), spread(parts[1]), spread(DIMS == 2 ? 0.0F : parts[2])};
    return result;
}

ALWAYS_INLINE vecn vecn_add(vecn a, vecn b) {
    vecn result = {a.x + b.x, a.y + b.y, DIMS == 2 ? spread(0.0F) : a.z + b.z};
    return result;
}

ALWAYS_INLINE vecn vecn_subtract(vecn a, vecn b) {
    vecn result = {a.x - b.x, a.y - b.y, DIMS == 2 ? spread(0.0F) : a.z - b.z};
    return result;
}

ALWAYS_INLINE vecn vecn_scale(vecn v, floatn factor) {
    vecn result = {v.x * factor, v.y * factor, DIMS == 2 ? spread(0.0F) : v.z * factor};
    return result;
}

ALWAYS_INLINE vecn vecn_choose(intn mask, vecn yes, vecn no) {
    vecn result = {choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
    return result;
}

ALWAYS_INLINE floatn vecn_dot(vecn a, vecn b) {
    return DIMS == 2 ? a.x * b.x + a.y * b.y : a.x * b.x + a.y * b.y + a.z * b.z;
}

/* A float4 for each lane. */
typedef struct float4n {
    vecn xyz;
    floatn w;
} float4n;

/* Lanes past `count` repeat the last entry, so that they never need masking. */
ALWAYS_INLINE float4n load_lanes(global const float4 *column, uint count) {
    float_lanes x;
    float_lanes y;
    float_lanes z;
    float_lanes w;
    for (uint lane = 0; lane < LANES; lane++) {
        float4 entry = column[lane < count ? lane : count - 1];
        x.lane[lane] = X(entry);
        y.lane[lane] = Y(entry);
        z.lane[lane] = Z(entry);
        w.lane[lane] = W(entry);
    }
    float4n result = {{x.all, y.all, z.all}, w.all};
    return result;
}

ALWAYS_INLINE float lane_of(floatn all, uint lane) {
    float_lanes lanes = {all};
    return lanes.lane[LANES == 1 ? 0 : lane];
}

ALWAYS_INLINE int int_lane_of(intn all, uint lane) {
    int_lanes lanes = {all};
    return lanes.lane[LANES == 1 ? 0 : lane];
}

ALWAYS_INLINE float4 float4_lane_of(const float4n *all, uint lane) {
    return make_float4(lane_of(all->xyz.x, lane), lane_of(all->xyz.y, lane),
                       lane_of(all->xyz.z, lane), lane_of(all->w, lane));
}

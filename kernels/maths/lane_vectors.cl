/* Vector algebra for LANES agents at once. */

typedef struct vecn {
    floatn x, y, z;
} vecn;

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

ALWAYS_INLINE intn has_length(vecn v) {
    return vecn_dot(v, v) > spread(0.0F);
}

ALWAYS_INLINE vecn vecn_cross(vecn a, vecn b) {
    vecn result = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return result;
}

/* Rounds less often than vecn_dot, and is quicker wherever the processor can fuse. */
ALWAYS_INLINE floatn vecn_fused_dot(vecn a, vecn b) {
    floatn sum = fused_multiply_add(a.y, b.y, a.x * b.x);
    return DIMS == 2 ? sum : fused_multiply_add(a.z, b.z, sum);
}

ALWAYS_INLINE vecn vecn_keep(intn mask, vecn v) {
    vecn result = {keep(mask, v.x), keep(mask, v.y), keep(mask, v.z)};
    return result;
}

ALWAYS_INLINE vecn vecn_unit(vecn v) {
    floatn size = lanes_sqrt(vecn_dot(v, v));
    vecn result = {v.x / size, v.y / size, DIMS == 2 ? spread(0.0F) : v.z / size};
    return vecn_keep(size > spread(NEGLIGIBLE), result);
}

ALWAYS_INLINE vecn vecn_limit(vecn v, floatn most) {
    floatn size = lanes_sqrt(vecn_dot(v, v));
    floatn shrink = keep(size > spread(NEGLIGIBLE), most / size);
    return vecn_scale(v, choose(size > most, shrink, spread(1.0F)));
}

ALWAYS_INLINE vecn vecn_without_dust(vecn v) {
    vecn result = {keep(lanes_abs(v.x) >= spread(DUST), v.x),
                   keep(lanes_abs(v.y) >= spread(DUST), v.y),
                   keep(lanes_abs(v.z) >= spread(DUST), v.z)};
    return result;
}

ALWAYS_INLINE vec first_lane_of(vecn v) {
    return make_vec(lane_of(v.x, 0), lane_of(v.y, 0), lane_of(v.z, 0));
}

ALWAYS_INLINE vec vec_in_lane(vecn v, uint lane) {
    return make_vec(lane_of(v.x, lane), lane_of(v.y, lane), DIMS == 2 ? 0.0F : lane_of(v.z, lane));
}

ALWAYS_INLINE vecn with_lane(vecn v, uint lane, vec value) {
    return vecn_choose(only_lane(lane), spread_vec(value), v);
}

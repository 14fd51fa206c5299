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

ALWAYS_INLINE bool any_lane(intn mask) {
    return lane_bits(mask) != 0;
}

/* With one lane, no set of bits has more than one. */
ALWAYS_INLINE uint lowest_bit(uint bits) {
    return LANES == 1 ? 0 : 31 - clz(bits & (~bits + 1));
}

ALWAYS_INLINE intn unless(intn mask) {
    return mask == spread_int(0);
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

/* A float4 for each lane. */
typedef struct float4n {
    vecn xyz;
    floatn w;
} float4n;

ALWAYS_INLINE float4n to_lanes(const float4 *entries) {
    floatn parts[4];
    transpose(entries, parts);
    float4n result = {{parts[0], parts[1], parts[2]}, parts[3]};
    return result;
}

ALWAYS_INLINE float4n load_consecutive(global const float4 *column) {
#ifdef TRANSPOSES_COLUMNS
    floatn parts[4];
    transpose_column(column, parts);
    float4n result = {{parts[0], parts[1], parts[2]}, parts[3]};
    return result;
#else
    float4 entries[LANES];
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        entries[lane] = column[lane];
    }
    return to_lanes(entries);
#endif
}

/* Each lane's entry of a column whose entries are `spacing` float4s apart. */
ALWAYS_INLINE float4n gather_listed(global const float4 *column, uint spacing,
                                    const int_lanes *slots) {
    float4 entries[LANES];
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        entries[lane] = column[(size_t)(uint)slots->lane[lane] * spacing];
    }
    return to_lanes(entries);
}

ALWAYS_INLINE float4n gather(global const float4 *column, uint spacing, intn slots) {
    int_lanes each = {slots};
    return gather_listed(column, spacing, &each);
}

ALWAYS_INLINE float lane_of(floatn all, uint lane) {
    float_lanes lanes = {all};
    return lanes.lane[LANES == 1 ? 0 : lane];
}

ALWAYS_INLINE int int_lane_of(intn all, uint lane) {
    int_lanes lanes = {all};
    return lanes.lane[LANES == 1 ? 0 : lane];
}

ALWAYS_INLINE float greatest_lane(floatn all) {
    float most = lane_of(all, 0);
    UNROLLED for (uint lane = 1; lane < LANES; lane++) {
        most = larger(most, lane_of(all, lane));
    }
    return most;
}

ALWAYS_INLINE void from_lanes(float4n all, float4 *entries) {
    floatn parts[4] = {all.xyz.x, all.xyz.y, all.xyz.z, all.w};
    transpose_back(parts, entries);
}

ALWAYS_INLINE void store_entries(const float4 *entries, uint count, global float4 *column) {
    if (LANES == 1 || count == LANES) {
        UNROLLED for (uint lane = 0; lane < LANES; lane++) {
            column[lane] = entries[lane];
        }
        return;
    }
    UNROLLED for (uint lane = 0; lane + 1 < LANES; lane++) {
        if (lane < count) {
            column[lane] = entries[lane];
        }
    }
}

ALWAYS_INLINE void store_lanes(float4n all, uint count, global float4 *column) {
#ifdef TRANSPOSES_COLUMNS
    if (count == LANES) {
        floatn parts[4] = {all.xyz.x, all.xyz.y, all.xyz.z, all.w};
        transpose_to_column(parts, column);
        return;
    }
#endif
    float4 entries[LANES];
    from_lanes(all, entries);
    store_entries(entries, count, column);
}

ALWAYS_INLINE void store_where(float4n all, intn lanes, global float4 *column) {
    float4 entries[LANES];
    from_lanes(all, entries);
    for (uint bits = lane_bits(lanes); bits != 0; bits &= bits - 1) {
        column[lowest_bit(bits)] = entries[lowest_bit(bits)];
    }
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

ALWAYS_INLINE intn lane_numbers(void) {
    int_lanes lanes;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        lanes.lane[lane] = lane;
    }
    return lanes.all;
}

ALWAYS_INLINE vec vec_in_lane(vecn v, uint lane) {
    return make_vec(lane_of(v.x, lane), lane_of(v.y, lane), DIMS == 2 ? 0.0F : lane_of(v.z, lane));
}

ALWAYS_INLINE intn only_lane(uint lane) {
    return lane_numbers() == spread_int((int)lane);
}

ALWAYS_INLINE vecn with_lane(vecn v, uint lane, vec value) {
    return vecn_choose(only_lane(lane), spread_vec(value), v);
}

/* The `count` slots from `first` on. Spare lanes repeat the last, so that they need no masking. */
ALWAYS_INLINE intn consecutive_slots(uint first, uint count) {
    intn last = spread_int((int)count - 1);
    return choose_int(lane_numbers() < last, lane_numbers(), last) + (int)first;
}

/* A column's entries in those slots. */
ALWAYS_INLINE float4n load_lanes(global const float4 *column, uint first, uint count) {
    if (LANES == 1 || count == LANES) {
        return load_consecutive(column + first);
    }
    return gather(column, 1, consecutive_slots(first, count));
}

/* For a column that is read LANES entries at a time, among too many others for a CPU to notice. */
ALWAYS_INLINE void prefetch_lanes(global const float4 *present) {
    UNROLLED for (size_t k = 0; LANES > 1 && k < LANES; k += 4) {
        prefetch_beyond(present, (2 * LANES + k) * sizeof(float4));
    }
}

/* Moving the entries of a column into lanes, and out again. */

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

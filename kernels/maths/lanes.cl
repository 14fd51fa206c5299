/* Numbers and masks for LANES agents at once. On a GPU there is one lane and they are scalars. */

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

ALWAYS_INLINE intn lane_numbers(void) {
    int_lanes lanes;
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        lanes.lane[lane] = lane;
    }
    return lanes.all;
}

ALWAYS_INLINE intn only_lane(uint lane) {
    return lane_numbers() == spread_int((int)lane);
}

static inline bool is_in(intn lanes, uint lane) {
    return int_lane_of(lanes, lane) != 0;
}

ALWAYS_INLINE int first_in(intn lanes, intn values) {
    return int_lane_of(values, lowest_bit(lane_bits(lanes)));
}

ALWAYS_INLINE floatn at_least_zero(floatn x) {
    return lanes_max(x, spread(0.0F));
}

ALWAYS_INLINE floatn lanes_clamp(floatn x, floatn low, floatn high) {
    return lanes_min(lanes_max(x, low), high);
}

ALWAYS_INLINE floatn square(floatn x) {
    return x * x;
}

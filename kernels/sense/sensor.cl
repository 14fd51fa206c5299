/* What the neighbour behaviours share. Each has two halves: one runs in the neighbour pass, for a
 * packet at a time, and leaves a float4 for each agent; the other turns that into steering. */

/* A behaviour's sensor in each lane, since the agents of a packet may be of different groups. */
typedef struct sensors {
    floatn range, view, scale, margin;
    floatn range2; /* 0 in a lane that does not heed the group at hand */
    intn among;
    intn first_groups; /* the word at `among` */
    intn sensed;       /* or -1 in a lane that has no such behaviour */
} sensors;

/* The agents that are sensing. */
typedef struct observers {
    vecn velocity, facing;
    floatn radius;
} observers;

/* Neighbours are looked at a batch at a time, and then each behaviour goes through the batch. On a
 * CPU, several short loops run much faster than one long one. */
#define BATCH_SIZE (LANES == 1 ? 1 : 28)

typedef struct neighbour {
    vecn offset;
    floatn distance2; /* at least NEGLIGIBLE squared */
    floatn bearing;   /* facing . offset, times its own size */
} neighbour;

/* All of one group, if any behaviour cares. They are the shortlist's entries from `first` on. */
typedef struct batch {
    neighbour list[BATCH_SIZE];
    const shortlist *from;
    uint first, count;
    global const float4 *bodies;
    global const float4 *motions;
    global const identity *identities;
} batch;

ALWAYS_INLINE uint slot_in(const batch *seen, uint k) {
    return listed(seen->from, seen->first + k);
}

/* A mean over the neighbours that qualify. */
typedef struct mean {
    exact_vec sum;
    intn count;
} mean;

ALWAYS_INLINE sensors blind_sensors(void) {
    floatn nothing = spread(0.0F);
    sensors blind = {nothing, nothing,       spread(1.0F),  nothing,
                     nothing, spread_int(0), spread_int(0), spread_int(-1)};
    return blind;
}

ALWAYS_INLINE void tune_lanes(sensors *all, intn lanes, global const rules *scene,
                              global const sensor *given) {
    all->range = choose(lanes, spread(given->range), all->range);
    all->range2 = all->range * all->range;
    all->view = choose(lanes, spread(given->view), all->view);
    all->scale = choose(lanes, spread(given->scale), all->scale);
    all->margin = choose(lanes, spread(given->margin), all->margin);
    all->among = choose_int(lanes, spread_int((int)given->among), all->among);
    all->sensed = choose_int(lanes, spread_int((int)given->sensed), all->sensed);
    all->first_groups =
        choose_int(lanes, spread_int(group_bits_of(scene)[given->among]), all->first_groups);
}

/* Readies the sensors for members of one group. */
ALWAYS_INLINE void turn_to_group(sensors *all, global const rules *scene, uint which) {
    int_lanes words = {all->first_groups};
    if (which >= 32) {
        for (uint lane = 0; lane < LANES; lane++) {
            words.lane[lane] =
                group_bits_of(scene)[(uint)int_lane_of(all->among, lane) + which / 32];
        }
    }
    intn heeds = (words.all & (int)(1U << (which % 32))) != spread_int(0);
    all->range2 = keep(heeds, all->range * all->range);
}

ALWAYS_INLINE intn in_range(const sensors *all, const neighbour *other) {
    return other->distance2 < all->range2;
}

/* A bit for each of the batch that is in range of some lane, for behaviours of short range. */
ALWAYS_INLINE uint any_in_range(const sensors *all, const batch *seen) {
    int_lanes bits = {spread_int(0)};
    HOT_LOOP for (uint k = seen->count; k > 0; k--) {
        bits.all += bits.all + count_of(in_range(all, &seen->list[k - 1]));
    }
    int merged = 0;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        merged |= bits.lane[lane];
    }
    return (uint)merged;
}

/* facing . unit(offset) >= cos(half angle), with each side times its own size to spare the root. A
 * neighbour on the very spot has a bearing of 0. */
ALWAYS_INLINE intn in_view(const sensors *all, const neighbour *other) {
    return other->bearing >= all->view * other->distance2;
}

ALWAYS_INLINE mean empty_mean(void) {
    mean empty = {exact_zero(), spread_int(0)};
    return empty;
}

ALWAYS_INLINE void add_to_mean(mean *so_far, const sensors *all, intn lanes, vecn term, bool fine) {
    exact_add(&so_far->sum, term, keep(lanes, all->scale), fine);
    so_far->count += count_of(lanes);
}

/* The mean, and in w how many went into it. */
ALWAYS_INLINE float4n finish_mean(const mean *so_far, const sensors *all) {
    floatn count = convert_floatn(so_far->count);
    floatn share_of_each = 1.0F / (lanes_max(count, spread(1.0F)) * all->scale);
    float4n result = {vecn_scale(exact_total(so_far->sum), share_of_each), count};
    return result;
}

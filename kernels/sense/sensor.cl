/* What the neighbour behaviours share. Each has two halves: one runs in the neighbour pass, for a
 * packet at a time, and leaves a float4 for each agent; the other turns that into steering. */

/* A behaviour's sensor in each lane, since the agents of a packet may be of different groups. */
typedef struct sensors {
    floatn range, range2; /* 0 in a lane that has no such behaviour */
    floatn view, scale, margin;
    floatn empty_tally;
    intn among;
    intn first_groups; /* the word at `among` */
    intn sensed;       /* or -1 */
} sensors;

ALWAYS_INLINE sensors blind_sensors(void) {
    floatn nothing = spread(0.0F);
    sensors blind = {nothing,         nothing,       nothing,       spread(1.0F),  nothing,
                     spread(ROUNDER), spread_int(0), spread_int(0), spread_int(-1)};
    return blind;
}

ALWAYS_INLINE void tune_lanes(sensors *all, intn lanes, global const rules *scene,
                              global const sensor *given) {
    all->range = choose(lanes, spread(given->range), all->range);
    all->range2 = all->range * all->range;
    all->view = choose(lanes, spread(given->view), all->view);
    all->scale = choose(lanes, spread(given->scale), all->scale);
    all->margin = choose(lanes, spread(given->margin), all->margin);
    all->empty_tally = choose(lanes, spread(empty_tally(given->scale)), all->empty_tally);
    all->among = choose_int(lanes, spread_int((int)given->among), all->among);
    all->sensed = choose_int(lanes, spread_int((int)given->sensed), all->sensed);
    all->first_groups =
        choose_int(lanes, spread_int(group_bits_of(scene)[given->among]), all->first_groups);
}

/* The lanes that heed members of a group. */
ALWAYS_INLINE intn heeds(const sensors *all, global const rules *scene, uint which) {
    intn words = all->first_groups;
    if (RARELY(which >= 32)) {
        int_lanes later;
        for (uint lane = 0; lane < LANES; lane++) {
            later.lane[lane] =
                group_bits_of(scene)[(uint)int_lane_of(all->among, lane) + which / 32];
        }
        words = later.all;
    }
    return (words & (int)(1U << (which % 32))) != spread_int(0);
}

typedef struct neighbour {
    vecn offset;
    floatn distance2; /* at least NEGLIGIBLE squared */
    floatn bearing;   /* facing . offset, times its own size */
} neighbour;

/* facing . unit(offset) >= cos(half angle), with each side times its own size to spare the root. A
 * neighbour on the very spot has a bearing of 0. */
ALWAYS_INLINE selection in_view(const sensors *all, selection lanes, const neighbour *other) {
    return and_at_least(lanes, other->bearing, all->view * other->distance2);
}

/* A mean over the neighbours that qualify. Terms wait in the tally until it is banked. */
typedef struct mean {
    vecn tally;
    floatn count; /* a tally too */
    exact_vec *sum;
} mean;

ALWAYS_INLINE void begin_tally(mean *so_far, const sensors *all) {
    vecn empty = {all->empty_tally, all->empty_tally, all->empty_tally};
    so_far->tally = empty;
}

ALWAYS_INLINE void add_to_mean(mean *so_far, const sensors *all, selection lanes, vecn term,
                               bool fine) {
    if (fine) {
        exact_add(so_far->sum, term, keep(mask_of(lanes), all->scale), true);
    } else {
        add_to_tally(&so_far->tally, lanes, term);
    }
    so_far->count = add_shrunk_one(lanes, so_far->count);
}

/* The mean, and in w how many went into it. */
ALWAYS_INLINE float4n finish_mean(vecn total, intn terms, const sensors *all) {
    floatn count = convert_floatn(terms);
    floatn share_of_each = 1.0F / (lanes_max(count, spread(1.0F)) * all->scale);
    float4n result = {vecn_scale(total, share_of_each), count};
    return result;
}

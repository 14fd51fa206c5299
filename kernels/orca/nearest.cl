/* Each agent's nearest few neighbours, nearest first. The lowest id wins a tie. */

typedef struct ranking {
    intn found;       /* the last few of these may be just out of range */
    floatn farthest2; /* the last place is no further, squared, if it is taken */
    int_lanes *slots; /* a place that nobody has taken holds some agent's slot */
    uint size;
} ranking;

ALWAYS_INLINE intn ids_in(global const identity *identities, intn slots) {
    int_lanes ids;
    for (uint lane = 0; lane < LANES; lane++) {
        ids.lane[lane] = (int)identities[int_lane_of(slots, lane)].id;
    }
    return ids.all;
}

/* With few places and one lane, loops over them are unrolled, so that a GPU keeps them in
 * registers.
 */
#if LANES == 1 && MOST_NEIGHBOURS == FEW_NEIGHBOURS
#define IN_REGISTERS UNROLLED
#else
#define IN_REGISTERS
#endif

typedef struct leaders {
    floatn distance2[MOST_NEIGHBOURS];
    intn slot[MOST_NEIGHBOURS];
} leaders;

ALWAYS_INLINE bool is_place(uint place, uint size) {
    return place < MOST_NEIGHBOURS && place < size;
}

/* The place that a candidate must beat. */
typedef struct last_place {
    floatn distance2;
    intn slot;
} last_place;

/* The lanes in which a candidate comes before a place's holder. */
ALWAYS_INLINE intn comes_before(global const identity *identities, uint slot, floatn distance2,
                                intn holder, floatn held) {
    intn before = distance2 < held;
    if (any_lane(distance2 == held)) {
        intn older = spread_int((int)identities[slot].id) < ids_in(identities, holder);
        before |= (distance2 == held) & older;
    }
    return before;
}

/* Inserts a candidate in every lane at once, with no branch but for ties. */
ALWAYS_INLINE last_place insert_candidate(leaders *best, uint size,
                                          global const identity *identities, uint slot,
                                          floatn distance2) {
    floatn previous = spread(0.0F);
    last_place last = {previous, spread_int(0)};
    intn arriving = spread_int((int)slot); /* the candidate, and then whoever it pushes along */
    IN_REGISTERS for (uint place = 0; is_place(place, size); place++) {
        floatn held = best->distance2[place];
        intn holder = best->slot[place];
        intn gives_way = comes_before(identities, slot, distance2, holder, held);
        last.distance2 = lanes_max(previous, lanes_min(distance2, held));
        last.slot = choose_int(gives_way, arriving, holder);
        best->distance2[place] = last.distance2;
        best->slot[place] = last.slot;
        arriving = choose_int(gives_way, holder, arriving);
        previous = held;
    }
    return last;
}

/* The sure way, which one lane always takes. */
ALWAYS_INLINE void rank_by_insertion(ranking *ranked, search *around, const packet *agents,
                                     global const identity *identities, floatn range2) {
    uint size = ranked->size;
    leaders best;
    IN_REGISTERS for (uint place = 0; is_place(place, size); place++) {
        best.distance2[place] = range2;
        best.slot[place] = agents->slot;
    }
    last_place last = {range2, agents->slot};
    shortlist list;
    while (next_shortlist(around, agents, &list)) {
        for (uint k = 0; k < list.count; k++) {
            pair other = meet(around, agents, listed(&list, k));
            intn contends =
                (other.distance2 < range2) &
                comes_before(identities, other.slot, other.distance2, last.slot, last.distance2);
            if (any_lane(contends)) {
                last = insert_candidate(&best, size, identities, other.slot,
                                        choose(contends, other.distance2, spread(INFINITY)));
            }
        }
    }
    intn found = spread_int(0);
    IN_REGISTERS for (uint place = 0; is_place(place, size); place++) {
        found += count_of(best.distance2[place] < range2);
        ranked->slots[place].all = best.slot[place];
    }
    ranked->found = found;
    ranked->farthest2 = last.distance2;
}

/* A key is the bits of a squared distance, with a candidate's number in place of the lowest. Keys
 * are sorted by minima and maxima alone. */
#define KEYED_CANDIDATES 512
#define NUMBER_BITS (KEYED_CANDIDATES - 1)
#define NO_KEY 0x7FFFFFFF

/* Among more places than this, most packets have a tie. */
#define MOST_KEYED_PLACES 47

/* As many as fit in registers. */
#define PLACES_AT_ONCE 6

typedef struct key_list {
    intn keys[KEYED_CANDIDATES];
    uint slots[KEYED_CANDIDATES];
    uint count;
} key_list;

ALWAYS_INLINE void add_keys(key_list *all, const search *around, const packet *agents,
                            const shortlist *list, bool direct) {
    uint first = all->count;
    intn number = spread_int((int)first);
    for (uint k = 0; k < list->count; k++) {
        pair other = meet_as(around, agents, listed(list, k), direct);
        all->keys[first + k] = (as_intn(other.distance2) & (NO_KEY - NUMBER_BITS)) | number;
        all->slots[first + k] = other.slot;
        number += 1;
    }
    all->count = first + list->count;
}

/* Takes the least keys out of the list, in order. */
ALWAYS_INLINE void take_least_keys(key_list *all, intn *taken) {
    intn least[PLACES_AT_ONCE];
    UNROLLED for (uint place = 0; place < PLACES_AT_ONCE; place++) {
        least[place] = spread_int(NO_KEY);
    }
    for (uint k = 0, count = all->count; k < count; k++) {
        intn key = all->keys[k];
        UNROLLED for (uint place = 0; place < PLACES_AT_ONCE; place++) {
            intn held = least[place];
            least[place] = ints_min(held, key);
            key = ints_max(held, key);
        }
        all->keys[k] = key;
    }
    UNROLLED for (uint place = 0; place < PLACES_AT_ONCE; place++) {
        taken[place] = least[place];
    }
}

/* The quick way. It fails if there are too many candidates, or two are too close to call. */
ALWAYS_INLINE bool rank_by_keys(ranking *best, search *around, const packet *agents,
                                floatn range2) {
    key_list all;
    all.count = 0;
    all.slots[NUMBER_BITS] = agents->first;
    shortlist list;
    while (next_shortlist(around, agents, &list)) {
        if (all.count + list.count > NUMBER_BITS) {
            return false;
        }
        if (is_direct(around)) {
            add_keys(&all, around, agents, &list, true);
        } else {
            add_keys(&all, around, agents, &list, false);
        }
    }
    /* One more than is wanted, which must not tie with the last. */
    intn ranked[MOST_KEYED_PLACES + PLACES_AT_ONCE];
    for (uint place = 0; place <= best->size; place += PLACES_AT_ONCE) {
        take_least_keys(&all, ranked + place);
    }

    intn beyond = (as_intn(range2) | NUMBER_BITS) + 1;
    intn found = spread_int(0);
    intn tied = spread_int(0);
    for (uint place = 0; place < best->size; place++) {
        intn taken = ranked[place] < beyond;
        found += count_of(taken);
        tied |= taken & ((ranked[place] ^ ranked[place + 1]) < spread_int(KEYED_CANDIDATES));
        int_lanes numbers = {ranked[place] & NUMBER_BITS};
        UNROLLED for (uint lane = 0; lane < LANES; lane++) {
            best->slots[place].lane[lane] = (int)all.slots[numbers.lane[lane]];
        }
    }
    best->found = found;
    best->farthest2 = lanes_min(as_floatn(ranked[best->size - 1] | NUMBER_BITS), range2);
    return !any_lane(tied);
}

/* A packet looks this much further than the last one had to. */
#define SPARE_REACH 1.25F

/* In a dense crowd the nearest are far closer than the range. So the search first goes only as far
 * as `guess`, and again if that proves too short. Returns a guess for the next packet. */
ALWAYS_INLINE float find_nearest(ranking *best, global const rules *scene,
                                 global const uint *bounds, global const float4 *bodies,
                                 global const identity *identities, global const intent *declared,
                                 const packet *agents, floatn range, float guess) {
    float whole_range = greatest_lane(range);
    float reach = smaller(guess, whole_range);
    bool by_keys = LANES > 1 && best->size <= MOST_KEYED_PLACES;
    for (;;) {
        search around = search_round(scene, bounds, bodies, agents, reach);
        if (!by_keys) {
            rank_by_insertion(best, &around, agents, identities, range * range);
        } else if (!rank_by_keys(best, &around, agents, range * range)) {
            by_keys = false;
            continue;
        }
        float needed = sqrt(greatest_lane(best->farthest2));
        if (needed <= reach || reach == whole_range) {
            fetch_ahead(&around, declared, sizeof(intent));
            return SPARE_REACH * needed;
        }
        reach = smaller(needed, whole_range);
    }
}

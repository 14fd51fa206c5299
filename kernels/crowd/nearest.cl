/* Each agent's nearest few neighbours, nearest first. The lowest id wins a tie. */

/* A place that nobody has taken holds the range, and the agent's own slot. */
typedef struct ranking {
    floatn distance2[MOST_NEIGHBOURS];
    intn slot[MOST_NEIGHBOURS];
    uint size;
} ranking;

ALWAYS_INLINE intn have_higher_ids(global const identity *identities, intn slots, uint than) {
    int_lanes ids;
    for (uint lane = 0; lane < LANES; lane++) {
        ids.lane[lane] = (int)identities[int_lane_of(slots, lane)].id;
    }
    return ids.all > spread_int((int)identities[than].id);
}

/* Inserts a candidate in every lane at once, with no branch but for ties. */
ALWAYS_INLINE void rank_candidate(ranking *best, global const identity *identities, uint slot,
                                  floatn distance2) {
    floatn previous = spread(0.0F);
    intn arriving = spread_int((int)slot); /* the candidate, and then whoever it pushes along */
    for (uint place = 0; place < best->size; place++) {
        floatn held = best->distance2[place];
        intn holder = best->slot[place];
        intn gives_way = distance2 < held;
        if (any_lane(distance2 == held)) {
            gives_way |= (distance2 == held) & have_higher_ids(identities, holder, slot);
        }
        best->distance2[place] = lanes_max(previous, lanes_min(distance2, held));
        best->slot[place] = choose_int(gives_way, arriving, holder);
        arriving = choose_int(gives_way, holder, arriving);
        previous = held;
    }
}

ALWAYS_INLINE void find_nearest(ranking *best, search *around, const packet *agents,
                                global const identity *identities, floatn range2) {
    for (uint place = 0; place < best->size; place++) {
        best->distance2[place] = range2;
        best->slot[place] = agents->slot;
    }
    shortlist list;
    while (next_shortlist(around, agents, &list)) {
        for (uint k = 0; k < list.count; k++) {
            pair other = meet(around, agents, listed(&list, k));
            intn contends =
                (other.distance2 < range2) & (other.distance2 <= best->distance2[best->size - 1]);
            if (any_lane(contends)) {
                rank_candidate(best, identities, other.slot,
                               choose(contends, other.distance2, spread(INFINITY)));
            }
        }
    }
}

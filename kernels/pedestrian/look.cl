/* Going through the people in a pedestrian's view. Much of what a search finds is behind every
 * lane, so those that some lane sees are listed first, and only they are taken in. */

#define MOST_IN_SIGHT (LANES == 1 ? 1 : 64)

typedef struct street {
    global const rules *scene;
    global const uint *bounds;
    global const float4 *bodies, *motions, *courses;
} street;

typedef struct sights {
    vec2n offsets[MOST_IN_SIGHT];
    floatn distances2[MOST_IN_SIGHT];
    uint slots[MOST_IN_SIGHT];
    uint count;
} sights;

ALWAYS_INLINE vec2n spread_pair(global const float4 *entry) {
    vecn all = spread_entry(entry);
    return make2(all.x, all.y);
}

OUT_OF_LINE void take_in_sights(const street *all, const walkers *self, sights *seen,
                                impressions *total) {
    impressions felt = *total; /* a copy can stay in registers */
    bool any_stuck = any_lane(self->is_stuck);
    float fastest_creep = greatest_lane(self->gait.creep_speed);
    for (uint k = 0; k < seen->count; k++) {
        uint slot = seen->slots[k];
        float desired_speed = W(all->courses[slot]);
        passer other = {seen->offsets[k],
                        spread_pair(all->courses + slot),
                        spread_pair(all->motions + slot),
                        seen->distances2[k],
                        self->radius + W(all->bodies[slot]),
                        spread(desired_speed),
                        spread(Z(all->courses[slot]))};
        take_in_passer(self, &other, desired_speed < fastest_creep, &felt);
        if (any_stuck) {
            felt.gives_way |= self->is_stuck & has_right_of_way(self, &other);
        }
    }
    felt.unsettled += seen->count;
    if (felt.unsettled + MOST_IN_SIGHT > TERMS_BEFORE_SETTLING) {
        settle_sum(&felt.crowding);
        settle_sum(&felt.push);
        settle_sum(&felt.example);
        felt.unsettled = 0;
    }
    seen->count = 0;
    *total = felt;
}

ALWAYS_INLINE impressions look_around(const street *all, const packet *agents, const walkers *self,
                                      const surroundings *walls, float reach) {
    exact_sum nothing = exact_zero().x;
    impressions felt = {nothing, nothing, nothing, spread(INFINITY), spread_int(0), 0};
    sights seen;
    seen.count = 0;
    search around = search_round(all->scene, all->bounds, all->bodies, agents, reach);
    shortlist list;
    while (next_shortlist(&around, agents, &list)) {
        for (uint k = 0; k < list.count; k++) {
            pair met = meet(&around, agents, listed(&list, k));
            vec2n offset = make2(met.offset.x, met.offset.y);
            intn visible = is_in_view(self, offset, met.distance2);
            if (walls->screen_count > 0 && any_lane(visible)) {
                visible &= unless(is_hidden(all->scene, agents, self->gait.range, walls, offset));
            }
            seen.offsets[seen.count] = make2(keep(visible, offset.x), keep(visible, offset.y));
            seen.distances2[seen.count] = choose(visible, met.distance2, square(self->gait.range));
            seen.slots[seen.count] = met.slot;
            seen.count += any_lane(visible) ? 1 : 0;
            if (seen.count == MOST_IN_SIGHT) {
                take_in_sights(all, self, &seen, &felt);
            }
        }
    }
    take_in_sights(all, self, &seen, &felt);
    return felt;
}

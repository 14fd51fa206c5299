/* Swerve from the neighbour that, if all keep their velocities, will be hit first. */

#define DEAD_AHEAD 1e-4F

typedef struct threat {
    vecn escape;
    floatn time;
    intn id;
} threat;

ALWAYS_INLINE threat no_threat(void) {
    threat none = {spread_vec(zero()), spread(INFINITY), spread_int(0)};
    return none;
}

ALWAYS_INLINE void weigh_threat(threat *first, const sensors *all, const observers *self,
                                const batch *seen, uint k) {
    const neighbour *other = &seen->list[k];
    uint slot = slot_in(seen, k);
    vecn apart = vecn_scale(other->offset, spread(-1.0F));
    vecn closing = vecn_subtract(self->velocity, spread_entry(seen->motions + slot));
    floatn speed2 = vecn_dot(closing, closing);
    floatn time = -vecn_dot(apart, closing) / speed2;
    vecn miss = vecn_add(apart, vecn_scale(closing, time));
    floatn miss2 = vecn_dot(miss, miss);
    floatn berth = self->radius + W(seen->bodies[slot]) + all->margin;
    floatn berth2 = berth * berth;

    intn id = spread_int((int)seen->identities[slot].id);
    intn hits =
        in_range(all, other) & (speed2 > spread(0.0F)) & (time > spread(0.0F)) & (miss2 <= berth2);
    intn sooner = hits & ((time < first->time) | ((time == first->time) & (id < first->id)));
    intn head_on = (other->distance2 < berth2) | (miss2 <= spread(DEAD_AHEAD * DEAD_AHEAD));
    first->escape = vecn_choose(sooner, vecn_choose(head_on, apart, miss), first->escape);
    first->time = choose(sooner, time, first->time);
    first->id = choose_int(sooner, id, first->id);
}

ALWAYS_INLINE void sense_threats(threat *first, const sensors *all, const observers *self,
                                 const batch *seen) {
    for (uint left = any_in_range(all, seen); left != 0; left &= left - 1) {
        weigh_threat(first, all, self, seen, lowest_bit(left));
    }
}

ALWAYS_INLINE float4n finish_threat(const threat *first) {
    float4n result = {first->escape, spread(0.0F)};
    return result;
}

ALWAYS_INLINE steering_n collision_avoidance(float4n escape, global const parameters *given) {
    return accelerate_n(vecn_scale(vecn_unit(escape.xyz), spread(given->max_accel)));
}

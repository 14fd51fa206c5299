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

/* `closing` is one's own velocity less the other's. */
ALWAYS_INLINE void weigh_threat(threat *first, const sensors *all, intn lanes,
                                const neighbour *other, vecn closing, floatn radii, uint other_id) {
    vecn apart = vecn_scale(other->offset, spread(-1.0F));
    floatn speed2 = vecn_dot(closing, closing);
    floatn time = -vecn_dot(apart, closing) / speed2;
    vecn miss = vecn_add(apart, vecn_scale(closing, time));
    floatn miss2 = vecn_dot(miss, miss);
    floatn berth = radii + all->margin;
    floatn berth2 = berth * berth;

    intn id = spread_int((int)other_id);
    intn hits = lanes & (speed2 > spread(0.0F)) & (time > spread(0.0F)) & (miss2 <= berth2);
    intn sooner = hits & ((time < first->time) | ((time == first->time) & (id < first->id)));
    intn head_on = (other->distance2 < berth2) | (miss2 <= spread(DEAD_AHEAD * DEAD_AHEAD));
    first->escape = vecn_choose(sooner, vecn_choose(head_on, apart, miss), first->escape);
    first->time = choose(sooner, time, first->time);
    first->id = choose_int(sooner, id, first->id);
}

ALWAYS_INLINE float4n finish_threat(const threat *first) {
    float4n result = {first->escape, spread(0.0F)};
    return result;
}

ALWAYS_INLINE steering_n collision_avoidance(float4n escape, global const parameters *given) {
    return accelerate_n(vecn_scale(vecn_unit(escape.xyz), spread(given->max_accel)));
}

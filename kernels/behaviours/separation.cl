/* Be pushed by each neighbour: not at all at the range, and by max_accel when the bodies touch. */

ALWAYS_INLINE void sense_separation(exact_vec *push, const sensors *all, const observers *self,
                                    const batch *seen) {
    for (uint left = any_in_range(all, seen); left != 0; left &= left - 1) {
        uint k = lowest_bit(left);
        const neighbour *other = &seen->list[k];
        floatn gap = lanes_sqrt(other->distance2);
        floatn room = all->range - self->radius - W(seen->bodies[slot_in(seen, k)]);
        floatn strength = (all->range - gap) / (lanes_max(room, spread(LEAST_ROOM)) * gap);
        intn pushes = in_range(all, other) & (other->distance2 > spread(NEGLIGIBLE * NEGLIGIBLE));
        exact_add(push, vecn_scale(other->offset, keep(pushes, -strength)), all->scale, true);
        exact_close(push, 1);
    }
}

ALWAYS_INLINE float4n finish_separation(const exact_vec *push, const sensors *all) {
    float4n result = {vecn_scale(exact_total(*push), 1.0F / all->scale), spread(0.0F)};
    return result;
}

ALWAYS_INLINE steering_n separation(float4n push, global const parameters *given) {
    return accelerate_n(vecn_scale(push.xyz, spread(given->max_accel)));
}

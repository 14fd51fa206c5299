/* Be pushed by each neighbour: not at all at the range, and by max_accel when the bodies touch. */

ALWAYS_INLINE void sense_separation(exact_vec *push, const sensors *all, intn lanes,
                                    const neighbour *other, floatn radii, bool fine) {
    floatn gap = lanes_sqrt(other->distance2);
    floatn room = lanes_max(all->range - radii, spread(LEAST_ROOM));
    floatn strength = (gap - all->range) / (room * gap);
    intn pushes = lanes & (other->distance2 > spread(NEGLIGIBLE * NEGLIGIBLE));
    exact_add(push, other->offset, keep(pushes, strength * all->scale), fine);
}

ALWAYS_INLINE float4n finish_separation(vecn total, const sensors *all) {
    float4n result = {vecn_scale(total, 1.0F / all->scale), spread(0.0F)};
    return result;
}

ALWAYS_INLINE steering_n separation(float4n push, global const parameters *given) {
    return accelerate_n(vecn_scale(push.xyz, spread(given->max_accel)));
}

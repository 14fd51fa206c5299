/* Be pushed by each neighbour: not at all at the range, and by max_accel when the bodies touch. */

ALWAYS_INLINE void sense_separation(exact_vec *push, const sensors *all, const observers *self,
                                    const neighbour *other, intn in_range) {
    if (!any_lane(in_range)) {
        return;
    }
    floatn gap = lanes_sqrt(other->distance2);
    floatn room = lanes_max(all->range - self->radius - W(*other->body), spread(LEAST_ROOM));
    floatn strength = (all->range - gap) / (room * gap);
    intn pushes = in_range & (gap > spread(NEGLIGIBLE));
    exact_add(push, vecn_scale(other->offset, keep(pushes, -strength * all->scale)), true);
}

ALWAYS_INLINE float4n finish_separation(const exact_vec *push, const sensors *all) {
    float4n result = {vecn_scale(exact_total(*push), 1.0F / all->scale), spread(0.0F)};
    return result;
}

static inline steering separation(float4 push, global const parameters *given) {
    return accelerate(given->max_accel * xyz(push));
}

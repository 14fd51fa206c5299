/* Arrive at the mean position of the neighbours in view. */

ALWAYS_INLINE void sense_cohesion(mean *centre, const sensors *all, const batch *seen, bool fine) {
    HOT_LOOP for (uint k = 0; k < seen->count; k++) {
        const neighbour *other = &seen->list[k];
        intn counts = in_range(all, other) & in_view(all, other);
        add_to_mean(centre, all, counts, other->offset, fine);
    }
    exact_close(&centre->sum, seen->count);
}

ALWAYS_INLINE steering_n cohesion(const agents_n *self, float4n centre,
                                  global const parameters *given) {
    intn sees_any = centre.w > spread(0.0F);
    steering_n pull = arrive_n(self, centre.xyz, given);
    steering_n result = {vecn_keep(sees_any, pull.acceleration), sees_any & pull.stops};
    return result;
}

/* Take on the mean velocity of the neighbours in view. */

ALWAYS_INLINE void sense_velocity_match(mean *heading, const sensors *all, const batch *seen,
                                        bool fine) {
    HOT_LOOP for (uint k = 0; k < seen->count; k++) {
        const neighbour *other = &seen->list[k];
        intn counts = in_range(all, other) & in_view(all, other);
        vecn velocity = spread_entry(seen->motions + slot_in(seen, k));
        add_to_mean(heading, all, counts, velocity, fine);
    }
    exact_close(&heading->sum, seen->count);
}

ALWAYS_INLINE steering_n velocity_match(const agents_n *self, float4n heading,
                                        global const parameters *given) {
    vecn pull = approach_velocity(self->velocity, heading.xyz, given);
    return accelerate_n(vecn_keep(heading.w > spread(0.0F), pull));
}

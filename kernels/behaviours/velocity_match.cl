/* Take on the mean velocity of the neighbours in view. */

ALWAYS_INLINE void sense_velocity_match(mean *heading, const sensors *all, selection in_range,
                                        const neighbour *other, global const float4 *motion,
                                        bool fine) {
    add_to_mean(heading, all, in_view(all, in_range, other), spread_entry(motion), fine);
}

ALWAYS_INLINE steering_n velocity_match(const agents_n *self, float4n heading,
                                        global const parameters *given) {
    vecn pull = approach_velocity(self->velocity, heading.xyz, given);
    return accelerate_n(vecn_keep(heading.w > spread(0.0F), pull));
}

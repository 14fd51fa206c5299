/* Take on the mean velocity of the neighbours in view. */

ALWAYS_INLINE void sense_velocity_match(mean *heading, const sensors *all, const neighbour *other,
                                        intn in_range, bool fine) {
    add_to_mean(heading, all, in_range & in_view(all, other), spread_entry(other->motion), fine);
}

static inline steering velocity_match(const agent *self, float4 heading,
                                      global const parameters *given) {
    return W(heading) > 0.0F ? accelerate(approach_velocity(self, xyz(heading), given)) : coast();
}

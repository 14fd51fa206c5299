/* Arrive at the mean position of the neighbours in view. */

ALWAYS_INLINE void sense_cohesion(mean *centre, const sensors *all, const neighbour *other,
                                  intn in_range, bool fine) {
    add_to_mean(centre, all, in_range & in_view(all, other), other->offset, fine);
}

static inline steering cohesion(const agent *self, float4 centre, global const parameters *given) {
    return W(centre) > 0.0F ? arrive(self, xyz(centre), given) : coast();
}

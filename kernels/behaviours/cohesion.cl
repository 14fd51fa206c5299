/* Arrive at the mean position of the neighbours in view. */

ALWAYS_INLINE void sense_cohesion(mean *centre, const sensors *all, const batch *seen, bool fine) {
    HOT_LOOP for (uint k = 0; k < seen->count; k++) {
        const neighbour *other = &seen->list[k];
        intn counts = in_range(all, other) & in_view(all, other);
        add_to_mean(centre, all, counts, other->offset, fine);
    }
}

static inline steering cohesion(const agent *self, float4 centre, global const parameters *given) {
    return W(centre) > 0.0F ? arrive(self, xyz(centre), given) : coast();
}

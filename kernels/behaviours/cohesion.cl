/* Arrive at the mean position of the neighbours in view. */

ALWAYS_INLINE void sense_cohesion(mean *centre, const sensors *all, selection in_range,
                                  const neighbour *other, bool fine) {
    add_to_mean(centre, all, in_view(all, in_range, other), other->offset, fine);
}

ALWAYS_INLINE steering_n cohesion(const agents_n *self, float4n centre,
                                  global const parameters *given) {
    intn sees_any = centre.w > spread(0.0F);
    steering_n pull = arrive_n(self, centre.xyz, given);
    steering_n result = {vecn_keep(sees_any, pull.acceleration), sees_any & pull.stops};
    return result;
}

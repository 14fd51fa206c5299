/* Head for a point, slow down near it and stop on it. */
ALWAYS_INLINE steering_n arrive_n(const agents_n *self, vecn offset,
                                  global const parameters *given) {
    floatn gap = lanes_sqrt(vecn_dot(offset, offset));
    floatn speed = given->max_speed == FROM_AGENT ? self->max_speed : spread(given->max_speed);
    /* The top speed, times min(1, gap / slow_radius), along the offset. */
    floatn rate =
        keep(gap > spread(NEGLIGIBLE), speed / lanes_max(gap, spread(given->slow_radius)));
    vecn pull = approach_velocity(self->velocity, vecn_scale(offset, rate), given);
    intn there = gap < spread(given->target_radius);
    steering_n result = {vecn_keep(unless(there), pull), there};
    return result;
}

static inline steering arrive(const agent *self, vec offset, global const parameters *given) {
    agents_n alone = {spread_vec(self->velocity), spread(self->max_speed)};
    steering_n result = arrive_n(&alone, spread_vec(offset), given);
    return aiming_at(
        offset, any_lane(result.stops) ? stop() : accelerate(first_lane_of(result.acceleration)));
}

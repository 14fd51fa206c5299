/* Head for a point, slow down near it and stop on it. */
static inline steering arrive(const agent *self, vec offset, global const parameters *given) {
    float gap = norm(offset);
    if (gap < given->target_radius) {
        return aiming_at(offset, stop());
    }
    /* The top speed, times min(1, gap / slow_radius), along the offset. */
    float rate = gap > NEGLIGIBLE ? top_speed(self, given) / larger(gap, given->slow_radius) : 0.0F;
    return aiming_at(offset, accelerate(approach_velocity(self, rate * offset, given)));
}

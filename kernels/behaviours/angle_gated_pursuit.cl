/* Run at the point that angle_gated_evade runs from. */
static inline steering angle_gated_pursuit(global const space *world, const agent *self,
                                           quarry prey, global const parameters *given) {
    vec aim = gated_point(world, self, prey);
    return aiming_at(aim, accelerate(given->speed * unit(aim) - self->velocity));
}

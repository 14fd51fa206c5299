/* Take on a velocity within one step. */
ALWAYS_INLINE steering_n move(const agents_n *self, vecn velocity, float dt) {
    vecn change = vecn_subtract(velocity, self->velocity);
    vecn acceleration = {change.x / dt, change.y / dt, DIMS == 2 ? spread(0.0F) : change.z / dt};
    return accelerate_n(acceleration);
}

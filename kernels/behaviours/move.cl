/* Take on a velocity within one step. */
static inline steering move(const agent *self, vec velocity, float dt) {
    return accelerate((velocity - self->velocity) / dt);
}

/* Full acceleration away from a point that is near, and otherwise come to rest. */

#define RESTING_SPEED 0.001F

static inline steering flee(const agent *self, vec offset, global const parameters *given) {
    if (norm2(offset) <= given->panic_distance * given->panic_distance) {
        return aiming_at(offset, accelerate(given->max_accel * unit(-offset)));
    }
    if (given->decelerate_on_stop != 0.0F && norm(self->velocity) > RESTING_SPEED) {
        return aiming_at(offset, accelerate(limit(self->velocity * (-1.0F / given->time_to_target),
                                                  given->max_accel)));
    }
    return aiming_at(offset, stop());
}

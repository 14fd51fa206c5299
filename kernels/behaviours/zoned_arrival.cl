/* Approach at full speed, slow down through an outer zone, and let go inside the inner one. */

#define SLOWEST_APPROACH 1.0F

static inline steering zoned_arrival(const agent *self, vec offset,
                                     global const parameters *given) {
    float to_go = norm(offset) - given->arrival_distance;
    if (to_go <= 0.0F) {
        return aiming_at(offset, coast());
    }
    float ramp = given->speed * to_go / (given->slowdown_distance - given->arrival_distance);
    float speed = smaller(given->speed, larger(SLOWEST_APPROACH, ramp));
    return aiming_at(offset, accelerate(speed * unit(offset) - self->velocity));
}

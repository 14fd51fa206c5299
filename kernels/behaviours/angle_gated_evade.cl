/* Run from where a hunter will be met, or from where it is if it comes straight on. */

#define COS_20_DEGREES 0.939692621F

/* Where the other will be met if the agent is off to its side, between 20 and 160 degrees from its
 * facing. Nearly in front or behind, it is where the other is now. */
static inline vec gated_point(global const space *world, const agent *self, quarry other) {
    float gap = norm(other.offset);
    float speed = norm(other.velocity);
    float both_speeds = speed + norm(self->velocity);
    bool to_the_side = fabs(dot3(other.facing, other.offset)) < COS_20_DEGREES * gap;
    if (!to_the_side || both_speeds == 0.0F) {
        return other.offset;
    }
    return short_way(world, other.offset + other.facing * (speed * gap / both_speeds));
}

static inline steering angle_gated_evade(global const space *world, const agent *self,
                                         quarry hunter, global const parameters *given) {
    vec danger = gated_point(world, self, hunter);
    return aiming_at(danger, accelerate(given->speed * unit(-danger) - self->velocity));
}

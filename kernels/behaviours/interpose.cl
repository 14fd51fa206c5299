/* Arrive midway between two others, as they will stand when the agent can get there. */
static inline steering interpose(global const space *world, const agent *self, quarry first,
                                 quarry second, global const parameters *given) {
    vec across = short_way(world, second.offset - first.offset);
    vec middle = short_way(world, first.offset + 0.5F * across);
    float time = norm(middle) / top_speed(self, given);
    vec drift = 0.5F * (first.velocity + second.velocity);
    return arrive(self, short_way(world, middle + time * drift), given);
}

/* Seek where the prey will be by the time the agent could get to where it is. */
static inline steering pursue(global const space *world, const agent *self, quarry prey,
                              global const parameters *given) {
    float time = horizon(norm(prey.offset), norm(self->velocity), given);
    return seek(short_way(world, prey.offset + time * prey.velocity), given);
}

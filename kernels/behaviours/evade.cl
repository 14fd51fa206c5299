/* Keeps the predicted point short of the agent when the threat comes straight on. */
#define EVADE_SHORTFALL 0.9F

/* Flee from where the threat will be. */
static inline steering evade(global const space *world, const agent *self, quarry hunter,
                             global const parameters *given) {
    float gap = norm(hunter.offset);
    float speed = norm(hunter.velocity);
    float time = speed * given->max_prediction <= gap ? given->max_prediction
                                                      : EVADE_SHORTFALL * gap / speed;
    return flee(self, short_way(world, hunter.offset + time * hunter.velocity), given);
}

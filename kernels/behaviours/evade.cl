/* Flee from where the threat will be. */

/* Keeps the predicted point short of the agent when the threat comes straight on. */
#define EVADE_SHORTFALL 0.9F

static inline steering evade(global const space *world, const agent *self, quarry hunter,
                             global const parameters *given) {
    float gap2 = norm2(hunter.offset);
    float speed2 = norm2(hunter.velocity);
    float time = given->max_prediction;
    if (speed2 * (time * time) > gap2) {
        time = EVADE_SHORTFALL * sqrt(gap2 / speed2);
    }
    return flee(self, short_way(world, hunter.offset + time * hunter.velocity), given);
}

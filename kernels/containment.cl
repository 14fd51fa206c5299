/* Stopping an agent whose motion has overflowed or would leave the range, before any other agent
 * reads it: "Containment" in docs/mathematics/steering.md. Every test here fails for NaN. */

/* The square of a longer one would soon overflow. */
#define LONGEST_WISH 1e18F

#define FASTEST_COMPONENT 1e9F

ALWAYS_INLINE intn is_sound_wish(vecn wish) {
    return vecn_dot(wish, wish) <= spread(LONGEST_WISH * LONGEST_WISH);
}

ALWAYS_INLINE intn lies_between(floatn x, float low, float high) {
    return (x >= spread(low)) & (x <= spread(high));
}

ALWAYS_INLINE intn lies_in(vecn v, vec low, vec high) {
    intn inside = lies_between(v.x, X(low), X(high)) & lies_between(v.y, Y(low), Y(high));
    return DIMS == 2 ? inside : inside & lies_between(v.z, Z(low), Z(high));
}

/* `moved` is asked too, since wrapping makes a position of anything. */
ALWAYS_INLINE intn is_sound_move(global const space *world, vecn moved, vecn position,
                                 vecn velocity) {
    return (vecn_dot(moved, moved) < spread(INFINITY)) &
           lies_in(position, world->range.low, world->range.high) &
           lies_in(velocity, all_axes(-FASTEST_COMPONENT), all_axes(FASTEST_COMPONENT));
}

/* Only the first `count` lanes hold agents of their own. */
OUT_OF_LINE void count_contained(global const rules *scene, global uint *ledger, uint lanes,
                                 uint count) {
    for (lanes &= (1U << count) - 1; lanes != 0; lanes &= lanes - 1) {
        add_wide((global wide *)(ledger + scene->contained_word), 1);
    }
}

/* The tests behind `unstick`, whose rules and reasons are in docs/mathematics/crowds.md. */

#define SAME_COURSE 0.95F
#define QUEUEING_SLOWNESS 0.1F
#define ON_THE_RIGHT (-0.1F)
#define COMFORTABLE_GAP 1.25F

/* Whether the two have goals that are less than their radii apart. */
ALWAYS_INLINE intn are_companions(global const space *world, float4n own_goal, float4n their_goal,
                                  const encounter *met) {
    vec2n between = offset2(world, first_of(own_goal), plus(met->offset, first_of(their_goal)));
    intn both_have_goals = lanes_min(own_goal.w, their_goal.w) > spread(0.0F);
    return both_have_goals & (dot2(between, between) < met->radii * met->radii);
}

/* Whether the other is slow, and going the same way. */
ALWAYS_INLINE intn queues_alongside(const outlook *own, const outlook *theirs, floatn slowness) {
    intn alongside = dot2(own->course, theirs->course) > spread(SAME_COURSE);
    return alongside & (slowness > spread(QUEUEING_SLOWNESS));
}

ALWAYS_INLINE intn wishes_collide(const outlook *own, const outlook *theirs, const encounter *met,
                                  floatn horizon_time) {
    vec2n closing = minus(own->expected, theirs->expected);
    floatn speed2 = dot2(closing, closing);
    floatn approach = dot2(met->offset, closing);
    vec2n miss = minus(met->offset, times(lanes_min(approach / speed2, horizon_time), closing));
    return (approach > spread(0.0F)) & (speed2 > spread(NEGLIGIBLE * NEGLIGIBLE)) &
           (dot2(miss, miss) < met->radii * met->radii);
}

/* Whether a wall on the right of a heading leaves too little room beyond an offset. */
ALWAYS_INLINE intn walled_on_the_right(const constraints *all, floatn wall_time, vec2n heading,
                                       vec2n offset, floatn radii) {
    intn walled = spread_int(0);
    for (uint k = 0; k < all->walls; k++) {
        half_plane wall = all->list[k];
        floatn gap = wall.bound * wall_time - dot2(offset, wall.normal);
        walled |=
            (cross2(heading, wall.normal) < spread(ON_THE_RIGHT)) & (gap < COMFORTABLE_GAP * radii);
    }
    return walled;
}

ALWAYS_INLINE vec2n turned_wish(vec2n wish, vec2n velocity, floatn slowness, intn to_the_left) {
    floatn amount = choose(to_the_left, spread(2.0F), spread(-2.0F)) * slowness;
    return plus(wish, times(amount, left_of(minus(wish, velocity))));
}

/* Solid agents look less far ahead as they slow, or a slow crowd would creep for ever. */
ALWAYS_INLINE floatn closed_up_horizon(const presence *self, const presence *other, intn unsticks,
                                       floatn horizon_time, float dt) {
    floatn shorter = horizon_time * (1.0F - lanes_min(self->slowness, other->slowness));
    return choose(unsticks & self->solid & other->solid, lanes_max(shorter, spread(dt)),
                  horizon_time);
}

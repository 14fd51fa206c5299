/* What each agent makes known before ORCA, worked out once in place of once for each neighbour. */

/* The parts of an intent, in lanes. Each is gathered only where it is needed. */
typedef struct presence {
    vec2n position;
    floatn radius, slowness;
    intn avoids, solid;
} presence;

typedef struct outlook {
    vec2n expected, course;
} outlook;

typedef struct right_turn {
    vec2n velocity, right;
} right_turn;

typedef struct left_turn {
    vec2n left, heading;
} left_turn;

ALWAYS_INLINE float4n two_vectors(vec2n a, vec2n b) {
    float4n both = {{a.x, a.y, b.x}, b.y};
    return both;
}

ALWAYS_INLINE floatn negated_where(intn lanes, floatn x) {
    return choose(lanes, -x, x);
}

ALWAYS_INLINE intn has_minus_sign(floatn x) {
    return as_intn(x) < spread_int(0);
}

ALWAYS_INLINE vec2n announced(vec2n velocity, vec2n wish, floatn slowness, floatn max_speed) {
    return plus(velocity, times(slowness, minus(limit2(wish, max_speed), velocity)));
}

ALWAYS_INLINE intn use_orca(global const rules *scene, intn groups) {
    float_lanes range;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        range.lane[lane] = groups_of(scene)[int_lane_of(groups, lane)].orca.range;
    }
    return range.all > spread(0.0F);
}

kernel void announce(global const rules *scene, global const float4 *bodies,
                     global const float4 *motions, global const identity *identities,
                     global const float4 *wishes, global const float4 *goals,
                     global intent *declared) {
    for (share work = share_of(scene->agent_count); work.next < work.end; work.next += LANES) {
        uint count = lanes_to_fill(work);
        intn slots = consecutive_slots(work.next, count);
        intn groups = load_groups(identities, slots);
        intn avoids = use_orca(scene, groups);
        float4n body = load_lanes(bodies, work.next, count);
        float4n motion = load_lanes(motions, work.next, count);
        float4n goal = load_lanes(goals, work.next, count);
        vec2n velocity = first_of(motion);
        vec2n wish = first_of(load_lanes(wishes, work.next, count));

        floatn speed = lanes_sqrt(dot2(velocity, velocity));
        floatn slowness = at_least_zero(1.0F - speed / motion.w);
        vec2n turn = times(2.0F * slowness, left_of(minus(wish, velocity)));
        vec2n course = choose2(goal.w != spread(0.0F), first_of(goal), minus(wish, velocity));
        vec2n signed_pair =
            make2(negated_where(are_solid(scene, groups), body.w), negated_where(avoids, slowness));

        float4 parts[4][LANES];
        from_lanes(two_vectors(first_of(body), signed_pair), parts[0]);
        from_lanes(two_vectors(choose2(avoids, limit2(wish, motion.w), velocity), unit2(course)),
                   parts[1]);
        from_lanes(
            two_vectors(velocity, announced(velocity, minus(wish, turn), slowness, motion.w)),
            parts[2]);
        from_lanes(
            two_vectors(announced(velocity, plus(wish, turn), slowness, motion.w), unit2(wish)),
            parts[3]);
        for (uint lane = 0; lane < count; lane++) {
            intent made = {parts[0][lane], parts[1][lane], parts[2][lane], parts[3][lane]};
            declared[work.next + lane] = made;
        }
    }
}

#define INTENT_SPACING (sizeof(intent) / sizeof(float4))

ALWAYS_INLINE presence gather_presence(global const intent *declared, const int_lanes *slots) {
    float4n part = gather_listed(&declared->position_radius_slowness, INTENT_SPACING, slots);
    presence found = {first_of(part), lanes_abs(part.xyz.z), lanes_abs(part.w),
                      has_minus_sign(part.w), has_minus_sign(part.xyz.z)};
    return found;
}

ALWAYS_INLINE outlook gather_outlook(global const intent *declared, const int_lanes *slots) {
    float4n part = gather_listed(&declared->expected_and_course, INTENT_SPACING, slots);
    outlook found = {first_of(part), second_of(part)};
    return found;
}

ALWAYS_INLINE right_turn gather_right_turn(global const intent *declared, const int_lanes *slots) {
    float4n part = gather_listed(&declared->velocity_and_right, INTENT_SPACING, slots);
    right_turn found = {first_of(part), second_of(part)};
    return found;
}

ALWAYS_INLINE left_turn gather_left_turn(global const intent *declared, const int_lanes *slots) {
    float4n part = gather_listed(&declared->left_and_heading, INTENT_SPACING, slots);
    left_turn found = {first_of(part), second_of(part)};
    return found;
}

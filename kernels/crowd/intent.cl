/* What each agent makes known before ORCA, worked out once in place of once for each neighbour. */

#define AVOIDS 1
#define IS_SOLID 2
#define HAS_GOAL 4

/* An intent in each lane. */
typedef struct intents {
    vec2n velocity, expected;
    vec2n right, left;
    vec2n heading, course;
    vec2n goal;
    floatn slowness;
    intn traits;
} intents;

static inline float4 two_vectors(vec a, vec b) {
    return make_float4(X(a), Y(a), X(b), Y(b));
}

static inline vec announced(vec velocity, vec wish, float slowness, float max_speed) {
    return velocity + slowness * (limit(wish, max_speed) - velocity);
}

kernel void announce(global const rules *scene, global const float4 *motions,
                     global const identity *identities, global const float4 *wishes,
                     global const float4 *goals, global intent *declared) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    global const group *kin = groups_of(scene) + identities[slot].group;
    vec velocity = xyz(motions[slot]);
    float max_speed = W(motions[slot]);
    vec wish = xyz(wishes[slot]);
    float4 goal = goals[slot];
    bool avoids = kin->orca.range > 0.0F;
    bool has_goal = W(goal) != 0.0F;

    float slowness = larger(0.0F, 1.0F - norm(velocity) / max_speed);
    vec turn = 2.0F * slowness * side_of(wish - velocity);
    int traits = (avoids ? AVOIDS : 0) | (kin->solid ? IS_SOLID : 0) | (has_goal ? HAS_GOAL : 0);
    intent made = {
        two_vectors(velocity, avoids ? limit(wish, max_speed) : velocity),
        two_vectors(announced(velocity, wish - turn, slowness, max_speed),
                    announced(velocity, wish + turn, slowness, max_speed)),
        two_vectors(unit(wish), unit(has_goal ? xyz(goal) : wish - velocity)),
        make_float4(X(goal), Y(goal), slowness, (float)traits),
    };
    declared[slot] = made;
}

ALWAYS_INLINE intents gather_intents(global const intent *declared, intn slots) {
    uint spacing = sizeof(intent) / sizeof(float4);
    float4n motion = gather(&declared->velocity_and_expected, spacing, slots);
    float4n turns = gather(&declared->right_and_left, spacing, slots);
    float4n bearings = gather(&declared->heading_and_course, spacing, slots);
    float4n rest = gather(&declared->goal_slowness_traits, spacing, slots);
    intents all = {first_of(motion), second_of(motion),  first_of(turns),
                   second_of(turns), first_of(bearings), second_of(bearings),
                   first_of(rest),   rest.xyz.z,         convert_intn(rest.w)};
    return all;
}

ALWAYS_INLINE intn has_trait(const intents *agents, int trait) {
    return (agents->traits & trait) != spread_int(0);
}

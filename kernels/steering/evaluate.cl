/* Evaluates one behaviour, whatever its kind. */

typedef struct mind {
    crowd crowd;
    global vec *memories;
    ulong step;
    bool only_explains;
    atlas atlas;
    global const float4 *answers;
    global uint *ledger;
} mind;

ALWAYS_INLINE agent agent_in(const mind *own, uint slot) {
    float4 body = own->crowd.bodies[slot];
    float4 motion = own->crowd.motions[slot];
    agent self = {xyz(body),
                  xyz(motion),
                  own->crowd.facings[slot],
                  W(body),
                  W(motion),
                  own->memories + (size_t)slot * own->crowd.scene->memory_count,
                  own->crowd.identities[slot].id};
    return self;
}

static inline vec whisker_direction(const crowd *all, const agent *self,
                                    global const behaviour *rule) {
    if (rule->look == LOOK_ALONG_VECTOR) {
        return rule->vector;
    }
    if (USES(BEHAVIOUR_HIDE) && rule->look == LOOK_AT_HIDING_SPOT) {
        global const behaviour *hiding = behaviours_of(all->scene) + rule->hide;
        quarry hunter = find_target(all, self, &hiding->targets[0]);
        hiding_spot spot = nearest_hiding_spot(all->scene, self, hunter, &hiding->parameters);
        if (hunter.exists && spot.number != NOBODY) {
            return spot.offset;
        }
    }
    return look_ahead(self);
}

static inline vec vector_of(const agent *self, global const behaviour *rule) {
    return rule->vector_memory == NOBODY ? rule->vector : self->memories[rule->vector_memory];
}

/* Whether a rule is of a kind, in a form that is plainly false for kinds that the scene lacks. */
#define IS(rule, wanted) (USES(wanted) && (rule)->kind == (wanted))

ALWAYS_INLINE steering_n steer_by_neighbours(const agents_n *self, global const behaviour *rule,
                                             float4n sensed) {
    global const parameters *given = &rule->parameters;
    if (IS(rule, BEHAVIOUR_COHESION)) {
        return cohesion(self, sensed, given);
    }
    if (IS(rule, BEHAVIOUR_SEPARATION)) {
        return separation(sensed, given);
    }
    if (IS(rule, BEHAVIOUR_VELOCITY_MATCH)) {
        return velocity_match(self, sensed, given);
    }
    return IS(rule, BEHAVIOUR_COLLISION_AVOIDANCE) ? collision_avoidance(sensed, given)
                                                   : accelerate_n(spread_vec(zero()));
}

ALWAYS_INLINE steering steer_by_target(const crowd *all, const agent *self,
                                       global const behaviour *rule, quarry other) {
    global const space *world = &all->scene->space;
    global const parameters *given = &rule->parameters;
    if (IS(rule, BEHAVIOUR_SEEK)) {
        return seek(other.offset, given);
    }
    if (IS(rule, BEHAVIOUR_FLEE)) {
        return flee(self, other.offset, given);
    }
    if (IS(rule, BEHAVIOUR_ARRIVE)) {
        return arrive(self, other.offset, given);
    }
    if (IS(rule, BEHAVIOUR_PURSUE)) {
        return pursue(world, self, other, given);
    }
    if (IS(rule, BEHAVIOUR_EVADE)) {
        return evade(world, self, other, given);
    }
    if (IS(rule, BEHAVIOUR_INTERPOSE)) {
        quarry second = find_target(all, self, &rule->targets[1]);
        return second.exists ? interpose(world, self, other, second, given) : coast();
    }
    if (IS(rule, BEHAVIOUR_OFFSET_PURSUIT)) {
        return offset_pursuit(world, self, other, vector_of(self, rule), given);
    }
    if (IS(rule, BEHAVIOUR_HIDE)) {
        return hide(all->scene, self, other, rule);
    }
    if (IS(rule, BEHAVIOUR_ANGLE_GATED_EVADE)) {
        return angle_gated_evade(world, self, other, given);
    }
    if (IS(rule, BEHAVIOUR_ANGLE_GATED_PURSUIT)) {
        return angle_gated_pursuit(world, self, other, given);
    }
    return IS(rule, BEHAVIOUR_ZONED_ARRIVAL) ? zoned_arrival(self, other.offset, given) : coast();
}

/* `place` is the rule's place in its group's list, which is its stream of random numbers. */
ALWAYS_INLINE steering steer_alone(const mind *own, const agent *self, global const behaviour *rule,
                                   uint place) {
    global const rules *scene = own->crowd.scene;
    global const parameters *given = &rule->parameters;
    vec memory = rule->memory == NOBODY ? zero() : self->memories[rule->memory];
    steering result = coast();
    if (IS(rule, BEHAVIOUR_FOLLOW_PATH)) {
        result = follow_path(scene, self, rule, &memory);
        result.goal = with_w(end_of_path(scene, self, rule, memory), 1.0F);
    } else if (IS(rule, BEHAVIOUR_WALL_AVOIDANCE)) {
        result = wall_avoidance(scene, self, whisker_direction(&own->crowd, self, rule), given);
    } else if (IS(rule, BEHAVIOUR_WANDER_ANGLE)) {
        random_draw draw = draw_random(scene->seed, self->id, own->step, place);
        result = wander_angle(self, given, scene->dt, draw, &memory);
    } else if (IS(rule, BEHAVIOUR_WANDER_JITTER)) {
        random_draw draw = draw_random(scene->seed, self->id, own->step, place);
        result = wander_jitter(self, given, scene->dt, draw, &memory);
    }
    if (rule->memory != NOBODY && !own->only_explains) {
        self->memories[rule->memory] = memory;
    }
    return result;
}

/* The behaviours that go an agent at a time. Out of line, they cost a plain flock nothing. */
OUT_OF_LINE steering steer_otherwise(const mind *own, uint slot, global const behaviour *rule,
                                     uint place) {
    agent self = agent_in(own, slot);
    if (IS(rule, BEHAVIOUR_KERNEL)) {
        global const rules *scene = own->crowd.scene;
        return take_answer(scene, &self, rule,
                           own->answers + (size_t)slot * scene->answer_size + rule->sensed,
                           own->only_explains ? 0 : own->ledger);
    }
    if (rule->targets[0].kind == TARGET_NONE) {
        return steer_alone(own, &self, rule, place);
    }
    quarry other = find_target(&own->crowd, &self, &rule->targets[0]);
    if (!other.exists) {
        return coast();
    }
    steering result = steer_by_target(&own->crowd, &self, rule, other);
    if ((GOAL_KINDS & KIND_BIT(rule->kind)) != 0) {
        result.goal = with_w(other.offset, 1.0F);
    }
    return result;
}

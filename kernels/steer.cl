/* Evaluates each agent's behaviours and combines them into the velocity that it wishes for. */

/* A sum shorter than this hands over to the fall-back. */
#define IDLE_ACCELERATION 0.005F

typedef struct mind {
    crowd crowd;
    global const identity *identities;
    global vec *memories;
    ulong step;
    bool only_explains;
} mind;

ALWAYS_INLINE agent agent_in(const mind *own, uint slot) {
    float4 body = own->crowd.bodies[slot];
    float4 motion = own->crowd.motions[slot];
    identity who = own->identities[slot];
    agent self = {xyz(body),
                  xyz(motion),
                  own->crowd.facings[slot],
                  W(body),
                  W(motion),
                  who.id,
                  who.id - groups_of(own->crowd.scene)[who.group].first_id};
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

static inline vec formation_offset(global const rules *scene, const agent *self,
                                   global const behaviour *rule) {
    if (rule->own_offsets == NOBODY) {
        return rule->vector;
    }
    return landmarks_of(scene)[rule->own_offsets + self->rank].high;
}

/* Whether a rule is of a kind, in a form that is plainly false for kinds that the scene lacks. */
#define IS(rule, wanted) (USES(wanted) && (rule)->kind == (wanted))

ALWAYS_INLINE steering steer_by_neighbours(const agent *self, global const behaviour *rule,
                                           float4 sensed) {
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
    return IS(rule, BEHAVIOUR_COLLISION_AVOIDANCE) ? collision_avoidance(sensed, given) : coast();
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
        return offset_pursuit(world, self, other, formation_offset(all->scene, self, rule), given);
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
    global vec *memories = own->memories + (size_t)self->id * scene->memory_count;
    vec memory = rule->memory == NOBODY ? zero() : memories[rule->memory];
    steering result = coast();
    if (IS(rule, BEHAVIOUR_MOVE)) {
        result = move(self, rule->vector, scene->dt);
    } else if (IS(rule, BEHAVIOUR_FOLLOW_PATH)) {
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
        memories[rule->memory] = memory;
    }
    return result;
}

/* Out of line, and loading the agent for itself, it costs a plain flock's path nothing. */
OUT_OF_LINE steering steer_otherwise(const mind *own, uint slot, global const behaviour *rule,
                                     uint place) {
    agent self = agent_in(own, slot);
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

static inline void write_record(global steering_record *record, steering result, uint tier) {
    record->acceleration = result.acceleration;
    record->aim = result.aim;
    record->look = result.look;
    record->has_aim = W(result.aim) != 0.0F;
    record->stops = stops(result);
    record->tier = tier;
}

/* The first tier whose weighted sum is not idle, or else the last. `record` may be null. */
ALWAYS_INLINE steering combine(const mind *own, uint slot, global const float4 *sensed,
                               global agent_record *record) {
    global const rules *scene = own->crowd.scene;
    global const group *kin = groups_of(scene) + own->identities[slot].group;
    global const behaviour *list = behaviours_of(scene) + kin->first_behaviour;
    steering total = coast();
    uint tier = 0;
    uint first_in_tier = 0;
    bool halts = false;
    for (uint place = 0; place < kin->behaviour_count; place++) {
        global const behaviour *rule = list + place;
        if (rule->tier != tier) {
            if (norm(total.acceleration) >= IDLE_ACCELERATION) {
                break;
            }
            total = coast();
            tier = rule->tier;
            first_in_tier = place;
        }
        steering result;
        if (rule->kind < SENSE_KIND_COUNT) {
            agent self = agent_in(own, slot);
            result = steer_by_neighbours(&self, rule,
                                         sensed[(size_t)rule->sensed * scene->agent_count + slot]);
        } else {
            result = steer_otherwise(own, slot, rule, place);
            total.look = is_zero(result.look) ? total.look : result.look;
            total.goal = W(result.goal) == 0.0F ? total.goal : result.goal;
        }
        total.acceleration += rule->weight * xyz(result.acceleration);
        halts = place == first_in_tier && stops(result);
        if (record) {
            write_record(&record->behaviours[place], result, tier);
        }
    }
    if (kin->accel_limit < INFINITY) {
        total.acceleration = limit(total.acceleration, kin->accel_limit);
    }
    if (halts) {
        total.acceleration = stop().acceleration;
    }
    if (record) {
        write_record(&record->total, total, tier);
    }
    return total;
}

/* With `explained` agents listed, it fills in their records and changes nothing else. It is one
 * kernel so that validation sees the very code that runs. */
kernel void steer(global const rules *scene, ulong step, global const float4 *bodies,
                  global const float4 *motions, global const float4 *facings,
                  global const identity *identities, global const float4 *sensed,
                  global const uint *slot_of_id, global const member *members,
                  global const box *member_boxes, global vec *memories, global float4 *wishes,
                  global vec *looks, global float4 *goals, ulong explained,
                  global const uint *explained_ids, global agent_record *records) {
    mind own = {{scene, bodies, motions, facings, slot_of_id, members, member_boxes},
                identities,
                memories,
                step,
                explained > 0};
    share work = share_of(explained > 0 ? (uint)explained : scene->agent_count);
    for (uint item = work.next; item < work.end; item++) {
        uint slot = explained > 0 ? slot_of_id[explained_ids[item]] : item;
        global agent_record *record = explained > 0 ? records + item : 0;
        steering total = combine(&own, slot, sensed, record);

        float4 motion = motions[slot];
        if (record) {
            record->body = bodies[slot];
            record->motion = motion;
            record->facing = facings[slot];
            record->identity = identities[slot];
            continue;
        }
        vec wish = stops(total) ? zero() : xyz(motion) + total.acceleration * scene->dt;
        wishes[slot] = with_w(wish, W(motion));
        looks[slot] = total.look;
        if (goals) {
            goals[slot] = total.goal;
        }
    }
}

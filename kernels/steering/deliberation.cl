/* Evaluates one behaviour for LANES agents, and records what it asks if somebody wants to know. */

typedef struct deliberation {
    agents_n self;
    intn slots;
    steering_n total;
    vec looks[LANES];
    float4 goals[LANES];
    global agent_record *records; /* of the lanes, or null if nobody asks */
    uint count;                   /* of lanes in use */
    uint first;                   /* of the slots */
    bool is_consecutive;          /* the slots fill the lanes, in order */
} deliberation;

/* A constant where it can be, which lets a GPU keep the arrays in registers. */
ALWAYS_INLINE uint lanes_in_use(const deliberation *all) {
    return LANES == 1 ? 1 : all->count;
}

/* The lanes' entries of a column. */
ALWAYS_INLINE float4n entries_in(global const float4 *column, const deliberation *all) {
    if (all->is_consecutive) {
        return load_consecutive(column + all->first);
    }
    return gather(column, 1, all->slots);
}

static inline void write_record(global steering_record *record, steering result, uint tier) {
    record->acceleration = result.acceleration;
    record->aim = result.aim;
    record->look = result.look;
    record->has_aim = W(result.aim) != 0.0F;
    record->stops = stops(result);
    record->tier = tier;
}

ALWAYS_INLINE steering steering_in_lane(steering_n all, uint lane) {
    vecn pull = all.acceleration;
    return is_in(all.stops, lane)
               ? stop()
               : accelerate(
                     make_vec(lane_of(pull.x, lane), lane_of(pull.y, lane), lane_of(pull.z, lane)));
}

ALWAYS_INLINE steering_n evaluate_together(const deliberation *all, intn lanes,
                                           global const float4 *sensed,
                                           global const behaviour *rule, uint place) {
    steering_n result = steer_by_neighbours(&all->self, rule, entries_in(sensed, all));
    for (uint lane = 0; all->records && lane < lanes_in_use(all); lane++) {
        float4 centre = sensed[int_lane_of(all->slots, lane)];
        steering one = steering_in_lane(result, lane);
        if (rule->kind == BEHAVIOUR_COHESION && W(centre) > 0.0F) {
            one = aiming_at(xyz(centre), one);
        }
        if (is_in(lanes, lane)) {
            write_record(&all->records[lane].behaviours[place], one, rule->tier);
        }
    }
    return result;
}

ALWAYS_INLINE steering_n evaluate_move(const deliberation *all, intn lanes, const mind *own,
                                       global const behaviour *rule, uint place) {
    global const rules *scene = own->crowd.scene;
    vecn velocity = spread_vec(rule->vector);
    if (rule->vector_memory != NOBODY) {
        velocity = gather(own->memories + rule->vector_memory, scene->memory_count, all->slots).xyz;
    }
    steering_n result = move(&all->self, velocity, scene->dt);
    for (uint lane = 0; all->records && lane < all->count; lane++) {
        if (is_in(lanes, lane)) {
            write_record(&all->records[lane].behaviours[place], steering_in_lane(result, lane),
                         rule->tier);
        }
    }
    return result;
}

ALWAYS_INLINE steering_n evaluate_each(deliberation *all, intn lanes, const mind *own,
                                       global const behaviour *rule, uint place) {
    float4 accelerations[LANES];
    for (uint lane = 0; lane < LANES; lane++) {
        accelerations[lane] = zero();
        if (lane < lanes_in_use(all) && is_in(lanes, lane)) {
            steering one = steer_otherwise(own, (uint)int_lane_of(all->slots, lane), rule, place);
            accelerations[lane] = one.acceleration;
            all->looks[lane] = is_zero(one.look) ? all->looks[lane] : one.look;
            all->goals[lane] = W(one.goal) == 0.0F ? all->goals[lane] : one.goal;
            if (all->records) {
                write_record(&all->records[lane].behaviours[place], one, rule->tier);
            }
        }
    }
    float4n each = to_lanes(accelerations);
    steering_n result = {each.xyz, each.w != spread(0.0F)};
    return result;
}

ALWAYS_INLINE steering_n evaluate_routes(deliberation *all, intn lanes, const mind *own,
                                         global const behaviour *rule, uint place) {
    agents_n self = all->self;
    intn slots = all->slots;
    route_answer answer;
    navigate(own, &self, &slots, &lanes, rule, &answer);
    float4 goals[LANES];
    from_lanes(answer.goal, goals);
    uint bits = lane_bits(lanes & (answer.goal.w != spread(0.0F)));
    for (; bits != 0; bits &= bits - 1) {
        all->goals[lowest_bit(bits)] = goals[lowest_bit(bits)];
    }
    for (uint lane = 0; all->records && lane < lanes_in_use(all); lane++) {
        steering one = steering_in_lane(answer.steering, lane);
        one.aim = with_w(vec_in_lane(answer.aim.xyz, lane), lane_of(answer.aim.w, lane));
        if (is_in(lanes, lane)) {
            write_record(&all->records[lane].behaviours[place], one, rule->tier);
        }
    }
    return answer.steering;
}

ALWAYS_INLINE steering_n evaluate(deliberation *all, intn lanes, const mind *own,
                                  global const float4 *sensed, global const behaviour *rule,
                                  uint place) {
    if (rule->kind < SENSE_KIND_COUNT) {
        size_t column = (size_t)rule->sensed * own->crowd.scene->agent_count;
        return evaluate_together(all, lanes, sensed + column, rule, place);
    }
    if (DIMS == 2 && IS(rule, BEHAVIOUR_NAVIGATE)) {
        return evaluate_routes(all, lanes, own, rule, place);
    }
    return IS(rule, BEHAVIOUR_MOVE) ? evaluate_move(all, lanes, own, rule, place)
                                    : evaluate_each(all, lanes, own, rule, place);
}

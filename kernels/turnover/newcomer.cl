/* An agent from a source, drawn as src/scene/spawn draws the first ones, in single precision. */

typedef struct dice {
    ulong seed;
    uint id, use;
    uint rolls;
} dice;

static inline dice dice_of(global const rules *scene, uint id, uint use) {
    dice fresh = {scene->seed, id, use, 0};
    return fresh;
}

OUT_OF_LINE random_draw roll(dice *from) {
    return draw_random(from->seed, from->id, from->rolls++, STREAM_SPAWN + from->use);
}

/* exp(-z²/2) for |z| up to 3, as the eighth power of a Taylor series. */
static inline float bell_curve(float z) {
    float x = z * z / 16.0F;
    float height = 1.0F;
    for (int n = 8; n > 0; n--) {
        height = 1.0F - height * x / (float)n;
    }
    height *= height;
    height *= height;
    return height * height;
}

OUT_OF_LINE float roll_trait(dice from, trait values) {
    float width = values.high - values.low;
    for (;;) {
        random_draw draw = roll(&from);
        float part = uniform_from(draw.word[0]);
        if (values.sd == 0.0F ||
            uniform_from(draw.word[1]) < bell_curve((part - 0.5F) * width / values.sd)) {
            return smaller(values.low + part * width, values.high);
        }
    }
}

OUT_OF_LINE vec roll_direction(dice from) {
    for (;;) {
        vec direction = in_unit_cube(roll(&from));
        float size = norm(direction);
        if (size >= 0.01F && size <= 1.0F) {
            return direction / size;
        }
    }
}

static inline void draw_memories(global const rules *scene, global const source_rules *origin,
                                 uint id, global vec *memories) {
    global const group *kin = groups_of(scene) + origin->group;
    for (uint k = 0; k < scene->memory_count; k++) {
        memories[k] = zero();
    }
    for (uint place = 0; place < kin->behaviour_count; place++) {
        global const behaviour *rule = behaviours_of(scene) + kin->first_behaviour + place;
        if (rule->kind == BEHAVIOUR_WANDER_JITTER) {
            memories[rule->memory] = rule->parameters.radius *
                                     roll_direction(dice_of(scene, id, DICE_MEMORY + rule->memory));
        }
    }
    if (kin->delay_memory != NOBODY) {
        float steps =
            roll_trait(dice_of(scene, id, DICE_MEMORY + kin->delay_memory), origin->delay);
        memories[kin->delay_memory] = make_vec(floor(steps + 0.5F), 0.0F, 0.0F);
    }
}

/* The next state's columns. */
typedef struct register_of_agents {
    global float4 *bodies, *motions, *facings;
    global identity *identities;
    global vec *memories;
} register_of_agents;

static inline void write_newcomer(global const rules *scene, global const source_rules *origin,
                                  identity who, vec position, const register_of_agents *to,
                                  uint slot) {
    float radius = roll_trait(dice_of(scene, who.id, DICE_RADIUS), origin->radius);
    float max_speed = roll_trait(dice_of(scene, who.id, DICE_MAX_SPEED), origin->max_speed);
    vec facing = roll_direction(dice_of(scene, who.id, DICE_HEADING));
    vec velocity = origin->speed * facing;
    if (origin->has_velocity) {
        velocity = origin->velocity;
        facing = is_zero(unit(velocity)) ? facing : unit(velocity);
    }
    to->bodies[slot] = with_w(position, radius);
    to->motions[slot] = with_w(without_dust(limit(velocity, max_speed)), max_speed);
    to->facings[slot] = facing;
    to->identities[slot] = who;
    draw_memories(scene, origin, who.id, to->memories + (size_t)slot * scene->memory_count);
}

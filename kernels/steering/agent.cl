/* What a behaviour is given, and what it answers. Behaviours work in offsets from the agent, which
 * keeps their precision wherever in the world it is. */

typedef struct agent {
    vec position, velocity, facing;
    float radius, max_speed;
    global vec *memories;
    uint id;
} agent;

/* Another agent, or a point standing in for one. */
typedef struct quarry {
    vec offset, velocity, facing;
    bool exists;
} quarry;

/* Whole vectors only, which a CPU passes about much faster than a struct with flags. */
typedef struct steering {
    float4 acceleration; /* w is 1 for a stop */
    float4 aim;          /* for display only; w is 1 if there is one */
    float4 goal;         /* where the agent is bound; w is 1 if there is one */
    vec look;            /* a heading to turn to in place of the velocity's, or zero */
} steering;

static inline steering accelerate(vec acceleration) {
    steering result = {acceleration, zero(), zero(), zero()};
    return result;
}

static inline steering coast(void) {
    return accelerate(zero());
}

static inline steering stop(void) {
    steering result = coast();
    result.acceleration = with_w(zero(), 1.0F);
    return result;
}

static inline bool stops(steering result) {
    return W(result.acceleration) != 0.0F;
}

static inline steering aiming_at(vec aim, steering result) {
    result.aim = with_w(aim, 1.0F);
    return result;
}

static inline float top_speed(const agent *self, global const parameters *given) {
    return given->max_speed == FROM_AGENT ? self->max_speed : given->max_speed;
}

/* The neighbour behaviours, and what they end in, serve LANES agents of one group at once. */
typedef struct agents_n {
    vecn velocity;
    floatn max_speed;
} agents_n;

typedef struct steering_n {
    vecn acceleration;
    intn stops;
} steering_n;

ALWAYS_INLINE steering_n accelerate_n(vecn acceleration) {
    steering_n result = {acceleration, spread_int(0)};
    return result;
}

/* The acceleration that reaches a velocity in time_to_target, if max_accel allows. */
ALWAYS_INLINE vecn approach_velocity(vecn velocity, vecn wanted, global const parameters *given) {
    vecn change = vecn_scale(vecn_subtract(wanted, velocity), spread(1.0F / given->time_to_target));
    return vecn_limit(change, spread(given->max_accel));
}

/* How far ahead to predict: the time to cover a distance, up to max_prediction. */
static inline float horizon(float gap, float speed, global const parameters *given) {
    return speed * given->max_prediction <= gap ? given->max_prediction : gap / speed;
}

#include "scene/behaviour_table.h"

#define FIELD(field, kind, value)                                                                  \
    .name = #field, .type = (kind), .offset = offsetof(scene_parameters, field), .initial = (value)
#define NUMBER(field, value, legal) FIELD(field, PARAMETER_NUMBER, value), .range = &(legal)
#define SWITCH(field, value) FIELD(field, PARAMETER_SWITCH, value)
#define OWN(...) ((const parameter_row[]){__VA_ARGS__, {0}})

static const number_range view_angle = {0, 360, "an angle from 0 to 360"};
static const number_range whisker_angle = {0, 180, "an angle from 0 to 180"};

/* clang-format off */

/* ---- Parameters that several behaviours share ------------------------------------------------ */

#define GROUP_MAX_ACCEL \
    {NUMBER(max_accel, FROM_GROUP, size_number), .initial_text = "the group's", \
     .meaning = "The strongest acceleration that it asks for"}
#define TIME_TO_TARGET \
    {NUMBER(time_to_target, 0.1, positive_number), \
     .meaning = "τ, the time in which to correct the velocity"}
#define MAX_PREDICTION \
    {NUMBER(max_prediction, 1, positive_number), .meaning = "The longest time to look ahead"}
#define RANGE(value) \
    {NUMBER(range, value, positive_number), .meaning = "Neighbours are nearer than this"}
#define HALF_ANGLE(value) \
    {NUMBER(half_angle_deg, value, view_angle), \
     .meaning = "How far to each side of its facing it sees; 180 sees all round"}
#define AMONG(own, text) \
    {"among", PARAMETER_AMONG, .initial = (own), .initial_text = (text), \
     .meaning = "The groups whose agents count as neighbours"}

static const parameter_row weight = {
    "weight", PARAMETER_WEIGHT, .initial = 1, .range = &any_number,
    .meaning = "Multiplies the acceleration"};

static const parameter_row aimed[] = {
    {"target", PARAMETER_TARGET, .initial_text = "each agent's own",
     .meaning = "What it goes to, runs from or keeps with"},
    {0}};

static const parameter_row seeking[] = {GROUP_MAX_ACCEL, {0}};

static const parameter_row arriving[] = {
    {NUMBER(max_speed, FROM_AGENT, positive_number), .initial_text = "the agent's",
     .meaning = "The speed to approach at"},
    GROUP_MAX_ACCEL,
    {NUMBER(target_radius, 0.005, size_number), .meaning = "It stops when nearer than this"},
    {NUMBER(slow_radius, 1, positive_number), .meaning = "It slows down when nearer than this"},
    TIME_TO_TARGET,
    {0}};

static const parameter_row fleeing[] = {
    {NUMBER(panic_distance, 3.5, size_or_infinity), .meaning = "It runs from a threat this near"},
    {SWITCH(decelerate_on_stop, true),
     .meaning = "Once safe, brake; false halts it at once, or adds nothing to a sum"},
    GROUP_MAX_ACCEL,
    TIME_TO_TARGET,
    {0}};

static const parameter_row predicting[] = {MAX_PREDICTION, {0}};

static const parameter_row cruising[] = {
    {NUMBER(speed, 5, size_number), .meaning = "The speed that it wants"},
    {0}};

const behaviour_row hide_fall_back = {.name = "evade", .parameters = {predicting, fleeing}};

/* ---- The behaviours -------------------------------------------------------------------------- */

const behaviour_row behaviour_table[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_COHESION] = {
        "cohesion", "Moves towards the middle of the neighbours in view.",
        "It arrives at the mean of qⱼ over the visible neighbours.",
        {OWN(RANGE(4), HALF_ANGLE(120), AMONG(AMONG_OWN_GROUP, "its own group")), arriving}},

    [BEHAVIOUR_SEPARATION] = {
        "separation", "Keeps away from neighbours, harder as they come closer.",
        "a = Σ `max_accel`·(`range` − |p − qⱼ|)/Gⱼ·unit(p − qⱼ) over all neighbours, where\n"
        "Gⱼ = max(`range` − r − rⱼ, 0.001). The sum has no limit, so choose a `range` well above\n"
        "two radii.",
        {OWN(RANGE(1),
             {NUMBER(max_accel, 25, size_number), .meaning = "The push from a body that touches"},
             AMONG(0, "every group"))}},

    [BEHAVIOUR_VELOCITY_MATCH] = {
        "velocity_match", "Takes on the velocity of the neighbours in view.",
        "a = limit((ū − v)/τ, `max_accel`), where ū is the mean of uⱼ over the visible neighbours.",
        {OWN(RANGE(4), HALF_ANGLE(90), TIME_TO_TARGET,
             {NUMBER(max_accel, 4, size_number), .meaning = "The limit on the acceleration"},
             AMONG(AMONG_OWN_GROUP, "its own group"))}},

    [BEHAVIOUR_COLLISION_AVOIDANCE] = {
        "collision_avoidance", "Swerves from the neighbour that it would hit first.",
        "For a neighbour, x = p − qⱼ, w = v − uⱼ and R = r + rⱼ + `distance_between`. If w ≠ 0, the\n"
        "two pass closest after t = −(x·w)/|w|², at the offset m = x + t·w. Of those with t > 0 and\n"
        "|m| ≤ R, the least t counts, then the lowest id. a = `max_accel`·unit(m), with x in place\n"
        "of m if |x| < R or |m| ≤ 10⁻⁴.",
        {OWN(RANGE(2),
             {NUMBER(max_accel, 15, size_number), .meaning = "The strength of the swerve"},
             {NUMBER(distance_between, 0, size_number), .meaning = "The gap to keep between bodies"},
             AMONG(0, "every group"))}},

    [BEHAVIOUR_SEEK] = {
        "seek", "Heads for the target at full power, and overshoots it.",
        "a = `max_accel`·unit(q − p).",
        {aimed, seeking}},

    [BEHAVIOUR_FLEE] = {
        "flee", "Runs from the target while it is near.",
        "If |p − q| ≤ `panic_distance`, a = `max_accel`·unit(p − q). Further off, with\n"
        "`decelerate_on_stop` and |v| > 0.001, a = limit(−v/τ, `max_accel`). Otherwise it stops.",
        {aimed, fleeing}},

    [BEHAVIOUR_ARRIVE] = {
        "arrive", "Goes to the target and comes to rest on it.",
        "With d = |q − p|, it stops if d < `target_radius`. Otherwise it wants the speed\n"
        "s = `max_speed`·min(1, d/`slow_radius`), and a = limit((s·unit(q − p) − v)/τ, `max_accel`).",
        {aimed, arriving}},

    [BEHAVIOUR_PURSUE] = {
        "pursue", "Heads for where the target is going to be.",
        "It seeks q + T·u, with T = min(`max_prediction`, |q − p|/|v|).",
        {aimed, predicting, seeking}},

    [BEHAVIOUR_EVADE] = {
        "evade", "Runs from where the target is going to be.",
        "It flees q + T·u. With d = |q − p|, T = `max_prediction` if |u|·`max_prediction` ≤ d, and\n"
        "otherwise 0.9·d/|u|, which keeps the point short of the agent.",
        {aimed, predicting, fleeing}},

    [BEHAVIOUR_INTERPOSE] = {
        "interpose", "Gets between two targets.",
        "It arrives at m + T·(u₁ + u₂)/2, where m is midway between q₁ and q₂ and\n"
        "T = |m − p|/`max_speed`.",
        {OWN({"between", PARAMETER_TARGET_PAIR, .required = true, .meaning = "The two to part"}),
         arriving}},

    [BEHAVIOUR_OFFSET_PURSUIT] = {
        "offset_pursuit", "Holds a place in formation with the target.",
        "With o = `offset` and s = side(g), the slot is c = q + o_x·g + o_y·s in 2D, and\n"
        "c = q + o_x·g + o_y·(s × g) + o_z·s in 3D. It arrives at c + T·u, with\n"
        "T = min(`max_prediction`, |c − p|/|v|).",
        {aimed,
         OWN({"offset", PARAMETER_OFFSET, .initial_text = "each agent's own, else zero",
              .meaning = "The slot: ahead and left in 2D; ahead, up and right in 3D"},
             MAX_PREDICTION,
             {NUMBER(face_leader_distance, 1.5, size_number),
              .meaning = "This near to its aim, it faces as the leader does"}),
         arriving}},

    [BEHAVIOUR_HIDE] = {
        "hide", "Puts a round obstacle between itself and the target.",
        "A sphere with centre c and radius R offers the spot\n"
        "c + (R + `distance_from_boundary`)·unit(c − q). It arrives at the spot nearest to p; the\n"
        "first listed wins a tie. In a scene without spheres it evades.",
        {aimed,
         OWN({NUMBER(distance_from_boundary, 0.6, size_number),
              .meaning = "How far behind the obstacle to stand"},
             {"evade", PARAMETER_EVADE, .initial_text = "evade's defaults",
              .meaning = "How to run when there is nowhere to hide"}),
         arriving}},

    [BEHAVIOUR_FOLLOW_PATH] = {
        "follow_path", "Follows a line through a list of points.",
        "Let s be the length along the path to its point nearest to p; the later segment wins a\n"
        "tie. It arrives at the point at s + `direction`·`look_ahead`, which wraps round with `loop`\n"
        "and otherwise stays on the path. It is at the end when s is on the final segment of its\n"
        "direction and the final point is nearer than `stop_radius`. There it stops, unless it\n"
        "loops or patrols. On a path of no length it arrives at the first point.",
        {OWN({"path", PARAMETER_PATH, .required = true, .meaning = "The points, in order"},
             {NUMBER(look_ahead, 0.71, size_number), .meaning = "How far along the path it aims"},
             {FIELD(direction, PARAMETER_SIGN, 1), .meaning = "-1 runs from the last point back"},
             {SWITCH(loop, false),
              .meaning = "Go round again; repeat the first point at the end to close the path"},
             {SWITCH(patrol, false), .meaning = "Turn back at each end"},
             {NUMBER(stop_radius, 0.005, size_number), .meaning = "How near counts as the end"}),
         arriving}},

    [BEHAVIOUR_WALL_AVOIDANCE] = {
        "wall_avoidance", "Feels ahead for walls and steers clear of them.",
        "It looks along v, or along f if |v| ≤ 0.005. It sweeps the main whisker that way, then a\n"
        "side whisker at that yaw plus `side_whisker_angle_deg`, then one at that yaw minus it. The\n"
        "first to meet a wall gives the contact point h and the normal n, and\n"
        "a = `max_accel`·unit(h + `distance`·n − p). If the angle α between v and n exceeds 165°, the\n"
        "aim also moves 2·`distance`·sin(α − 165°) along (−n_y, n_x) in 2D, or (−n_z, 0, n_x) in 3D.\n"
        "With no wall in reach, a = 0.",
        {OWN({NUMBER(max_accel, 40, size_number), .meaning = "The strength of the swerve"},
             {NUMBER(distance, 0.5, size_number), .meaning = "How far from the wall it aims"},
             {NUMBER(main_whisker, 1.25, size_number), .meaning = "The main whisker's length"},
             {NUMBER(side_whisker, 0.701, size_number), .meaning = "Each side whisker's length"},
             {NUMBER(side_whisker_angle_deg, 45, whisker_angle),
              .meaning = "The angle from the main whisker to each side one"},
             {NUMBER(whisker_radius, FROM_AGENT, size_number),
              .initial_text = "half the agent's radius", .meaning = "0 makes whiskers thin rays"},
             {"look", PARAMETER_LOOK, .initial_text = "`ahead`",
              .meaning = "Where the main whisker points"})}},

    [BEHAVIOUR_WANDER_ANGLE] = {
        "wander_angle", "Roams by chasing a point that drifts round a circle ahead of it.",
        "It seeks p + `distance`·f + `radius`·dir(yaw(f) + ω). The angle ω takes a random walk,\n"
        "and in 3D so does the pitch: see\n"
        "[Memories](mathematics/steering.md#memories-and-random-numbers).",
        {OWN({NUMBER(distance, 1.5, size_number), .meaning = "How far ahead the circle is"},
             {NUMBER(radius, 4, size_number), .meaning = "The circle's radius"},
             {NUMBER(rate_deg, 22.9, size_number), .meaning = "The most that ω drifts in 0.02 s"}),
         seeking}},

    [BEHAVIOUR_WANDER_JITTER] = {
        "wander_jitter", "Roams by chasing a point that jitters on a sphere ahead of it.",
        "It seeks p + `distance`·f + c. The vector c is `radius` long, does not turn with the agent,\n"
        "and takes a random walk: see\n"
        "[Memories](mathematics/steering.md#memories-and-random-numbers).",
        {OWN({NUMBER(distance, 2, size_number), .meaning = "How far ahead the sphere is"},
             {NUMBER(radius, 1.2, size_number), .meaning = "The sphere's radius"},
             {NUMBER(jitter, 40, size_number), .meaning = "How fast c is shaken"}),
         seeking}},

    [BEHAVIOUR_ANGLE_GATED_EVADE] = {
        "angle_gated_evade", "Runs straight from a threat ahead or behind, and predicts one abeam.",
        "If the angle between g and p − q is strictly between 20° and 160°, and either of the two\n"
        "moves, c = q + g·|p − q|·|u|/(|u| + |v|). Otherwise c = q.\n"
        "a = `speed`·unit(p − c) − v.",
        {aimed, cruising}},

    [BEHAVIOUR_ANGLE_GATED_PURSUIT] = {
        "angle_gated_pursuit", "Chases straight from ahead or behind, and cuts across from abeam.",
        "a = `speed`·unit(c − p) − v, with the point c of angle_gated_evade.",
        {aimed, cruising}},

    [BEHAVIOUR_ZONED_ARRIVAL] = {
        "zoned_arrival", "Heads for the target, slows near it, and lets go once there.",
        "With e = |q − p| − `arrival_distance`, a = 0 if e ≤ 0. Otherwise a = s·unit(q − p) − v, where\n"
        "s = min(`speed`, max(1, `speed`·e/(`slowdown_distance` − `arrival_distance`))).",
        {aimed, cruising,
         OWN({NUMBER(arrival_distance, 2, size_number), .meaning = "This near, it has arrived"},
             {NUMBER(slowdown_distance, 5, positive_number),
              .meaning = "This near, it slows; must exceed `arrival_distance`"})}},

    [BEHAVIOUR_MOVE] = {
        "move", "Takes a given velocity at once.",
        "a = (`velocity` − v)/dt. The agent's `max_speed` still applies.",
        {OWN({"velocity", PARAMETER_VELOCITY, .required = true,
              .meaning = "The velocity to take, or each agent's preferred one, which a host sets"})}},

    [BEHAVIOUR_NAVIGATE] = {
        "navigate", "Finds its way round the walls to an exit or a point, in 2D.",
        "a = limit((s·e − v)/τ, `max_accel`), where e is the direction of the route and\n"
        "s = `max_speed`. With a target at the length d along the route, s = `max_speed`·min(1,\n"
        "d/`slow_radius`), and it stops if d < `target_radius`. See [routes.md](routes.md).",
        {OWN({"to", PARAMETER_EXITS, .initial_text = "none", .meaning = "It takes the best of these"},
             {"target", PARAMETER_DESTINATION, .initial_text = "each agent's own",
              .meaning = "Where to go and rest, in place of `to`"},
             {NUMBER(congestion, 1, size_number),
              .meaning = "How much jams count in the choice of exit; 0 takes the nearest"}),
         arriving}},

    [BEHAVIOUR_KERNEL] = {
        "kernel", "Runs OpenCL C of your own, on the `opencl` back end.",
        "a is what the file's `throng_steer` returns: see [Writing a kernel](writing-a-kernel.md).",
        {OWN({"file", PARAMETER_KERNEL_FILE, .required = true, .meaning = "The code to run"},
             {"params", PARAMETER_KERNEL_PARAMS, .initial_text = "none",
              .meaning = "A value for each member of the file's `struct throng_params`"},
             RANGE(1), AMONG(0, "every group"))}},
};

/* clang-format on */

const char *behaviour_name(behaviour_kind kind) {
    return behaviour_table[kind].name;
}

const parameter_row *behaviour_parameter(const behaviour_row *behaviour, size_t index) {
    for (size_t list = 0; list < PARAMETER_LISTS; list++) {
        for (const parameter_row *row = behaviour->parameters[list]; row && row->name; row++) {
            if (index-- == 0) {
                return row;
            }
        }
    }
    return index == 0 && behaviour != &hide_fall_back ? &weight : NULL;
}

const char *parameter_values(const parameter_row *parameter) {
    static const char *const by_type[] = {
        [PARAMETER_SWITCH] = "true or false",
        [PARAMETER_SIGN] = "1 or -1",
        [PARAMETER_TARGET] = "a point, a group's name or {agent: ID}",
        [PARAMETER_TARGET_PAIR] = "a list of two targets",
        [PARAMETER_EXITS] = "the name of an exit, or a list of them",
        [PARAMETER_DESTINATION] = "a point",
        [PARAMETER_PATH] = "a list of one or more points",
        [PARAMETER_AMONG] = "a list of one or more groups' names",
        [PARAMETER_OFFSET] = "a vector",
        [PARAMETER_VELOCITY] = "a vector, or preferred",
        [PARAMETER_LOOK] = "ahead, hiding_spot or a vector",
        [PARAMETER_KERNEL_FILE] = "the name of a .cl file",
        [PARAMETER_KERNEL_PARAMS] = "a map of names to values",
        [PARAMETER_EVADE] = "a map of evade's parameters, without target and weight",
    };
    return parameter->range ? parameter->range->text : by_type[parameter->type];
}

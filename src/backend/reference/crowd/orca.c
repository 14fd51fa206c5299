/* The limits that ORCA sets on a velocity. */
#include "backend/reference/crowd/orca.h"

/* The nearest part of the boundary of the velocities that collide. */
typedef struct way_out {
    vec m;
    double e;
    double m_blur;
} way_out;

static way_out by_round_end(situation *at, const pair *with, vec z, double z_blur, double tau) {
    way_out out = {.e = length(z) - with->reach / tau};
    if (is_below(&at->calls, TINY_LENGTH, length(z), z_blur)) {
        out.m = times(-1, normalise(z));
        out.m_blur = z_blur / fmax(length(z), TINY_LENGTH);
    } else {
        out.m = vec_of(at->id < with->id ? 1 : -1, 0, 0);
    }
    return out;
}

static way_out by_side(situation *at, const pair *with, vec y, double y_blur) {
    double d = with->d;
    double leg = sqrt(fmax(d * d - with->reach * with->reach, 0));
    bool on_left = is_below(&at->calls, 1e-5 * d * length(y), cross_2d(with->x, y),
                            d * y_blur + with->blur * length(y));
    vec across = times(on_left ? -leg : leg, perpendicular(with->x));
    vec m = times(1 / (d * d), add_times(across, with->reach, with->x));
    /* Between bodies that nearly touch, the square root magnifies the rounding of d. */
    double m_blur = 2 * with->blur / fmax(leg, sqrt(d * with->blur));
    return (way_out){.m = m, .e = -dot(y, m), .m_blur = m_blur};
}

static half_space limit_from(situation *at, const pair *with, encounter terms) {
    bool apart = is_below(&at->calls, with->reach, with->d, with->blur);
    double tau = apart ? terms.horizon : at->scene->dt;
    vec y = subtract(terms.own, terms.others);
    vec z = add_times(y, -1 / tau, with->x);
    double speeds = length(terms.own) + length(terms.others);
    double y_blur = rounding_of(speeds);
    double z_blur = y_blur + 2 * with->blur / tau;

    bool round_end =
        !apart || is_below(&at->calls, with->reach * length(z), -dot(z, with->x), with->d * z_blur);
    way_out out = round_end ? by_round_end(at, with, z, z_blur, tau) : by_side(at, with, y, y_blur);
    double share = with->group->orca.enabled ? 0.5 : 1;
    return (half_space){
        .m = out.m,
        .b = dot(terms.own, out.m) + share * out.e,
        .blur = z_blur + out.m_blur * (at->self.max_speed + speeds),
        .m_blur = out.m_blur,
    };
}

/* With `turn` 0, nothing is announced. */
static void set_limits(situation *at, const outlook *seen, int turn, linear_program *program) {
    program->count = 0;
    program->wall_count = seen->wall_count;
    for (uint32_t i = 0; i < seen->wall_count; i++) {
        add_limit(program, seen->walls[i]);
    }
    const scene_orca *orca = &at->group->orca;
    for (uint32_t i = 0; i < seen->neighbour_count; i++) {
        const pair *with = &seen->neighbours[i];
        encounter terms = {at->self.velocity, with->other.velocity, orca->time_horizon};
        if (turn != 0) {
            announce(at, seen, with, turn, &terms);
        }
        if (orca->unstick && at->group->solid && with->group->solid) {
            terms.horizon = closing_horizon(at, with);
        }
        add_limit(program, limit_from(at, with, terms));
    }
}

static bool is_infeasible(situation *at, const linear_program *program) {
    double blur = PARALLEL_SINE * program->max_speed;
    for (uint32_t i = 0; i < program->count; i++) {
        blur = fmax(blur, program->limits[i].blur);
    }
    return is_below(&at->calls, 0, least_excess(program), blur);
}

void pose_avoidance(situation *at, linear_program *program) {
    outlook seen;
    look_around(at, &seen);
    int turn = at->group->orca.unstick ? choose_turn(at, &seen) : 0;
    program->wish = turned_wish(&at->self, own_passage(at), turn);
    program->max_speed = at->self.max_speed;
    set_limits(at, &seen, turn, program);
    if (turn != 0 && !at->group->solid && is_infeasible(at, program)) {
        set_limits(at, &seen, 0, program);
    }
}

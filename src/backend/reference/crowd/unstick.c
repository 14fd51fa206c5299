/* What `unstick` changes in the inputs of ORCA. */
#include "backend/reference/crowd/orca.h"

/* β */
static double slowness(const body *agent) {
    return fmax(0, 1 - length(agent->velocity) / agent->max_speed);
}

vec turned_wish(const body *agent, const agent_passage *passage, int turn) {
    vec w = vec_load(passage->wish);
    return add_times(w, -2 * turn * slowness(agent), perpendicular(subtract(w, agent->velocity)));
}

static vec announced_velocity(const body *agent, const agent_passage *passage, int turn) {
    vec aim = limit(turned_wish(agent, passage, turn), agent->max_speed);
    return add_times(agent->velocity, slowness(agent), subtract(aim, agent->velocity));
}

static vec course(situation *at, const body *agent, const agent_passage *passage) {
    vec change = subtract(vec_load(passage->wish), agent->velocity);
    return unit_among(&at->calls, passage->has_goal ? vec_load(passage->goal) : change, 0);
}

/* ---- Being blocked --------------------------------------------------------------------------- */

static bool wishes_collide(situation *at, const pair *with) {
    vec own = limit(vec_load(own_passage(at)->wish), at->self.max_speed);
    vec others = with->group->orca.enabled
                     ? limit(vec_load(with->passage->wish), with->other.max_speed)
                     : with->other.velocity;
    vec y = subtract(own, others);
    double y_blur = rounding_of(length(own) + length(others));
    double closing = dot(with->x, y);
    double closing_blur = with->d * y_blur + with->blur * length(y);
    /* Most pairs are ruled out here, before they can make a close call that changes nothing. */
    if (closing < -closing_blur || !is_below(&at->calls, TINY_LENGTH, length(y), y_blur)) {
        return false;
    }
    double t = clamp(closing / dot(y, y), 0, at->group->orca.time_horizon);
    double miss = length(add_times(with->x, -t, y));
    return is_below(&at->calls, miss, with->reach, with->blur + t * y_blur) &&
           is_below(&at->calls, 0, closing, closing_blur);
}

static bool follows_slow_neighbour(situation *at, const pair *with) {
    if (!at->group->solid || !is_below(&at->calls, 0.1, slowness(&with->other), rounding_of(1))) {
        return false;
    }
    vec own = course(at, &at->self, own_passage(at));
    vec others = course(at, &with->other, with->passage);
    return is_below(&at->calls, 0.95, dot(own, others), rounding_of(1));
}

static bool blocks(situation *at, const pair *with) {
    return !are_companions(at, with) && !follows_slow_neighbour(at, with) &&
           wishes_collide(at, with);
}

/* ---- Which way to turn ----------------------------------------------------------------------- */

/* Whether a wall lies to the right of `wish`, too close to a body at `x` to pass between them. */
static bool is_hemmed_in(situation *at, const outlook *seen, const double wish[3], vec x,
                         double reach) {
    for (uint32_t i = 0; i < seen->wall_count; i++) {
        const half_space *wall = &seen->walls[i];
        double m_blur = rounding_of(1) + at->calls.grain / at->self.radius;
        double room = wall->b * seen->wall_horizon - dot(x, wall->m);
        if (is_below(&at->calls, room, 1.25 * reach, at->calls.grain + m_blur * length(x)) &&
            is_below(&at->calls, cross_2d(unit_among(&at->calls, vec_load(wish), 0), wall->m), -0.1,
                     m_blur)) {
            return true;
        }
    }
    return false;
}

int choose_turn(situation *at, const outlook *seen) {
    int turn = 0;
    for (uint32_t i = 0; i < seen->neighbour_count; i++) {
        const pair *with = &seen->neighbours[i];
        bool hemmed_in = is_hemmed_in(at, seen, own_passage(at)->wish, with->x, with->reach);
        if (hemmed_in && blocks(at, with)) {
            return -1;
        }
        if (!hemmed_in && turn == 0 && blocks(at, with)) {
            turn = 1;
        }
    }
    return turn;
}

/* ---- What goes into a neighbour's limit ------------------------------------------------------ */

void announce(situation *at, const outlook *seen, const pair *with, int turn, encounter *terms) {
    if (!with->group->orca.enabled || are_companions(at, with)) {
        return;
    }
    int others_turn = is_hemmed_in(at, seen, with->passage->wish, vec_zero(), with->reach) ? -1 : 1;
    terms->own = announced_velocity(&at->self, own_passage(at), turn);
    terms->others = announced_velocity(&with->other, with->passage, others_turn);
}

double closing_horizon(const situation *at, const pair *with) {
    double briskness = 1 - fmin(slowness(&at->self), slowness(&with->other));
    return fmax(at->scene->dt, at->group->orca.time_horizon * briskness);
}

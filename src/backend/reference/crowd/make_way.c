#include "backend/reference/crowd/make_way.h"

#include "backend/reference/crowd/pair.h"
#include "backend/reference/step.h"

/* Half of a lane's width, in units of R. */
#define HALF_LANE 1.25

/* S */
static vec shove(situation *at, const pair *with) {
    vec m = unit_among(&at->calls, with->x, 0);
    double closing = -dot(with->other.velocity, m) - fmax(-dot(at->self.velocity, m), 0);
    return times(-fmax(closing * at->scene->dt - gap_of(with), 0), m);
}

/* Whether a move among walls by `distance` along `way` carries the body at least `needed`. */
static bool can_step_aside(situation *at, vec way, double distance, double needed, double blur) {
    vec made = move_among_walls(at, times(distance, way), blur, vec_zero()).displacement;
    return !is_below(&at->calls, dot(made, way), needed, blur + at->calls.grain);
}

/* L */
static vec clear_lane(situation *at, const pair *with) {
    close_calls *calls = &at->calls;
    double reach = with->reach;
    double s = at->self.max_speed;
    vec e = unit_among(calls, with->other.velocity, 0);
    double closing = fmax(dot(with->other.velocity, e) - fmax(dot(at->self.velocity, e), 0), 0);
    double lane = reach + closing * at->scene->dt + 5 * reach * fmin(closing / s, 1);
    double ahead = -dot(with->x, e);
    vec y = add_times(times(-1, with->x), -ahead, e);
    double aside = length(y);
    double blur = with->blur + rounding_of(with->d);
    if (is_zero(e) || !is_below(calls, aside, HALF_LANE * reach, blur) ||
        !is_below(calls, 0, ahead, blur) || !is_below(calls, ahead, lane, blur)) {
        return vec_zero();
    }

    vec u = is_below(calls, 1e-3 * reach, aside, blur) ? normalise(as_rounded(calls, y))
                                                       : times(-1, side(at, e));
    double near_side = HALF_LANE * reach - aside;
    double far_side = HALF_LANE * reach + aside;
    if (can_step_aside(at, u, near_side, reach - aside, blur)) {
        return times(near_side, u);
    }
    if (is_below(calls, reach + far_side * closing / s, ahead, blur) &&
        can_step_aside(at, times(-1, u), far_side, reach + aside, blur)) {
        return times(-far_side, u);
    }
    return add_times(times(near_side, u), lane - ahead, e);
}

static vec passed_on(situation *at, const pair *with) {
    close_calls *calls = &at->calls;
    vec urge = vec_load(memories_at(at->everyone, with->index)[with->group->urge_memory].value);
    vec m = unit_among(calls, with->x, 0);
    double pressure = -dot(urge, m);
    double stride = with->other.max_speed * at->scene->dt;
    double slack = fmax(gap_of(with) - fmin(pressure, stride), 0) + 0.01 * with->reach;
    double demand = clamp(pressure - slack, 0, 4 * with->reach);
    if (demand == 0 || !is_below(calls, with->d, 4 * with->reach, with->blur)) {
        return vec_zero();
    }
    vec way = unit_among(calls, urge, 0);
    double aside = length(add_times(with->x, -dot(with->x, way), way));
    bool is_in_line = is_below(calls, aside, with->reach, with->blur + rounding_of(with->d));
    return is_in_line ? times(-demand, m) : vec_zero();
}

vec find_urge(situation *at) {
    vec urge = vec_zero();
    for (uint32_t i = 0; i < at->nearby_count; i++) {
        const agent_state *other = at->around->nearby[i];
        if (!at->scene->groups[other->group].solid) {
            continue;
        }
        pair with = pair_with(at, other);
        vec demand = with.group->driven ? add(clear_lane(at, &with), shove(at, &with))
                                        : passed_on(at, &with);
        if (!is_zero(demand) && is_below(&at->calls, length(urge), length(demand), with.blur)) {
            urge = demand;
        }
    }
    return urge;
}

vec urged_displacement(situation *at, const agent_passage *passage, double max_speed) {
    vec move = vec_load(passage->displacement);
    vec urge = vec_load(passage->urge);
    if (is_zero(urge)) {
        return move;
    }
    vec way = unit_among(&at->calls, urge, 0);
    vec yielding = add_times(move, -fmin(dot(move, way), 0), way);
    return limit(add(yielding, urge), max_speed * at->scene->dt);
}

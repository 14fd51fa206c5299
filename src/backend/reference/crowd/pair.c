#include "backend/reference/crowd/pair.h"

/* Positions are exact, so their difference rounds only by its own size, unless it is wrapped. */
double blur_between(const situation *at, const agent_state *other) {
    vec difference = subtract(vec_load(other->position), at->self.position);
    vec widths = wrap_widths(at->scene);
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(difference.at[axis]) >= widths.at[axis] / 2) {
            return grain_of(wrap_size(at->scene));
        }
    }
    return grain_of(length(difference));
}

pair pair_with(situation *at, const agent_state *other) {
    uint32_t index = (uint32_t)(other - at->everyone->agents);
    pair with = {
        .id = other->id,
        .index = index,
        .group = &at->scene->groups[other->group],
        .other = body_of(other),
        .passage = &at->around->passages[index],
        .x = towards(at, vec_load(other->position)),
        .reach = at->self.radius + other->radius,
    };
    with.d = length(with.x);
    with.blur = fmax(blur_between(at, other), grain_of(with.reach));
    note_size(&at->calls, with.reach);
    return with;
}

bool are_companions(situation *at, const pair *with) {
    const agent_passage *own = own_passage(at);
    if (!own->has_goal || !with->passage->has_goal) {
        return false;
    }
    vec goal = vec_load(own->goal);
    vec others_goal = add(with->x, vec_load(with->passage->goal));
    double apart = sqrt(squared_short_way(wrap_widths(at->scene), goal, others_goal));
    double blur = with->blur + at->calls.grain + rounding_of(length(goal) + length(others_goal));
    return is_below(&at->calls, apart, with->reach, blur);
}

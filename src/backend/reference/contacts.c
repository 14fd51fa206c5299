#include "backend/reference/contacts.h"

#include "backend/reference/nearest.h"
#include "backend/reference/pair.h"
#include "backend/reference/step.h"
#include "shared/random.h"

/* What a body's contacts come to. */
typedef struct crush {
    confines within;
    vec yielding;          /* Y */
    double worst_shortage; /* the greatest μ − g */
    vec parting;           /* P */
    double worst_overlap;  /* the greatest R − d */
    double blur;           /* of the coarsest pair */
    bool settled;
} crush;

static double gap_of(const pair *with) {
    return fmax(with->d - with->reach, 0);
}

static bool is_settled(const situation *at, uint32_t index) {
    uint32_t memory = at->scene->groups[at->everyone->agents[index].group].settled_memory;
    return memory != NO_MEMORY && memories_at(at->everyone, index)[memory].value[0] > 0.5;
}

/* ---- One contact ----------------------------------------------------------------------------- */

typedef struct margins {
    double own, others;
} margins;

static margins margins_of(situation *at, const pair *with, vec m) {
    vec own = unit_among(&at->calls, vec_load(own_passage(at)->wish), 0);
    vec others = unit_among(&at->calls, vec_load(with->passage->wish), 0);
    vec flow = add(own, others);
    /* Of two bodies that meet head on, neither has a margin worth a close call. */
    if (is_zero(own) || is_zero(others) || length(flow) <= rounding_of(2)) {
        return (margins){0};
    }
    double bias = (at->id > with->id ? 0.01 : -0.01) * length(flow);
    double blur = rounding_of(1) + length(flow) * with->blur / with->d;
    bool behind = is_below(&at->calls, 0, dot(flow, m) + bias, blur);
    if (is_settled(at, behind ? at->index : with->index) && are_companions(at, with)) {
        return (margins){0};
    }
    double margin = 0.05 * with->reach * length(flow);
    return behind ? (margins){.own = margin} : (margins){.others = margin};
}

static void share_gap(situation *at, const pair *with, crush *all) {
    vec m = normalise(with->x);
    margins margin = margins_of(at, with, m);
    /* Rounding may open the gaps on all sides at once, as no nudge to the agent's position can. */
    double g = gap_of(with) > 0 ? gap_of(with) + length(at->calls.tremor) : 0;
    double h = fmax(g - margin.own, 0);
    double others_h = fmax(g - margin.others, 0);
    vec move = vec_load(own_passage(at)->displacement);
    double asked = clamp(dot(move, m), 0, h);
    double others_asked = clamp(-dot(vec_load(with->passage->displacement), m), 0, others_h);
    all->within.limits[all->within.count++] = (half_space){
        .m = m,
        .b = fmin(h, (g + asked - others_asked) / 2),
        .blur = with->blur * (1 + 2 * length(move) / with->d),
    };
    all->yielding = add_times(all->yielding, -fmax(margin.own - g, 0) / 2, m);
    all->worst_shortage = fmax(all->worst_shortage, margin.own - g);
}

/* ξ */
static vec jostle(const situation *at, uint32_t id) {
    random_draw draw = draw_random(at->scene->seed, id, at->everyone->step, STREAM_CONTACT);
    vec xi = vec_zero();
    for (uint32_t axis = 0; axis < at->scene->dims; axis++) {
        xi.at[axis] = 2.0 * uniform_from(draw.word[axis]) - 1;
    }
    return xi;
}

static bool spreads_rest(situation *at, const pair *with) {
    vec goal = vec_load(own_passage(at)->goal);
    double others_distance = sqrt(squared_distance(wrap_widths(at->scene), goal, with->x));
    return is_settled(at, with->index) &&
           is_below(&at->calls, gap_of(with), 0.2 * with->reach, with->blur) &&
           are_companions(at, with) &&
           is_below(&at->calls, others_distance, length(goal), with->blur);
}

static void add_contact(situation *at, const pair *with, crush *all) {
    vec m = normalise(with->x);
    if (is_below(&at->calls, TINY_LENGTH, with->d, with->blur)) {
        share_gap(at, with, all);
        all->settled = all->settled || spreads_rest(at, with);
    } else {
        m = unit_among(&at->calls, subtract(jostle(at, with->id), jostle(at, at->id)), 0);
    }
    all->parting = add_times(all->parting, -fmax(with->reach - with->d, 0) / 2, m);
    all->worst_overlap = fmax(all->worst_overlap, with->reach - with->d);
    all->blur = fmax(all->blur, with->blur);
}

/* ---- All contacts ---------------------------------------------------------------------------- */

static crush gather_contacts(situation *at) {
    const agent_passage *own = own_passage(at);
    crush all = {
        .within.limits = at->around->contact_limits,
        .worst_shortage = -INFINITY,
        .worst_overlap = -INFINITY,
        .settled = own->has_goal &&
                   is_below(&at->calls, length(vec_load(own->goal)), 2 * at->self.radius, 0),
    };
    for (uint32_t i = 0; i < at->nearby_count; i++) {
        const agent_state *other = at->around->nearby[i];
        if (!at->scene->groups[other->group].solid) {
            continue;
        }
        pair with = pair_with(at, other);
        if (is_below(&at->calls, with.d, contact_range(at, other), with.blur)) {
            add_contact(at, &with, &all);
        }
    }
    return all;
}

/* limit(P, ½·max o), where P may be too short to have a direction. */
static vec limited_parting(situation *at, const crush *all) {
    double most = fmax(all->worst_overlap, 0) / 2;
    double size = length(all->parting);
    bool vanishes = size > all->blur && !is_below(&at->calls, TINY_LENGTH, size, all->blur) &&
                    is_below(&at->calls, most, size, all->blur);
    return vanishes ? vec_zero() : limit(all->parting, most);
}

contact_outcome resolve_contacts(situation *at) {
    crush all = gather_contacts(at);
    double stride = at->self.max_speed * at->scene->dt;
    vec move = vec_load(own_passage(at)->displacement);
    contact_outcome result = {.displacement = move, .settled = all.settled};

    result.held = breaks_a_contact(at, &all.within, move);
    if (result.held) {
        move = nearest(at, &all.within, move);
        result.velocity = times(1 / at->scene->dt, move);
        result.blur = all.within.blur;
    }
    bool gives_way =
        all.worst_shortage >= -all.blur && is_below(&at->calls, 0, length(all.yielding), all.blur);
    if (gives_way) {
        move = nearest(at, &all.within, limit(add(move, all.yielding), stride));
    }
    if (result.held || gives_way || is_below(&at->calls, 0, all.worst_overlap, all.blur)) {
        move = limit(add(move, limited_parting(at, &all)), stride);
        double blur = all.blur + rounding_of(stride);
        result.displacement = move_among_walls(at, move, blur, vec_zero()).displacement;
    }
    return result;
}

double deepest_overlap(const situation *at) {
    vec widths = wrap_widths(at->scene);
    double deepest = 0;
    for (uint32_t i = 0; at->group->solid && i < at->nearby_count; i++) {
        const agent_state *other = at->around->nearby[i];
        if (at->scene->groups[other->group].solid) {
            double d = sqrt(squared_distance(widths, at->self.position, vec_load(other->position)));
            deepest = fmax(deepest, 1 - d / (at->self.radius + other->radius));
        }
    }
    return deepest;
}

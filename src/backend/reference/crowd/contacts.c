#include "backend/reference/crowd/contacts.h"

#include "backend/reference/crowd/make_way.h"
#include "backend/reference/crowd/nearest.h"
#include "backend/reference/crowd/pair.h"
#include "backend/reference/step.h"
#include "shared/random.h"

/* What a body's contacts come to. */
typedef struct crush {
    vec move; /* Δ⁰, or what an urge puts in its place */
    confines within;
    vec yielding;          /* Y */
    double worst_shortage; /* the greatest μ − g */
    vec parting;           /* P */
    double worst_overlap;  /* the greatest R − d */
    double blur;           /* of the coarsest pair */
    bool settled;
} crush;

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
    if (with->group->driven) {
        return (margins){0};
    }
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

/* a and a_j */
typedef struct claims {
    double own, others;
} claims;

/* The body with the longer urge asks first. */
static claims heed_urges(situation *at, const pair *with, double g, claims asked) {
    double own = length(vec_load(own_passage(at)->urge));
    double others = length(vec_load(with->passage->urge));
    if (others > 0 && is_below(&at->calls, own, others, 0)) {
        asked.own = fmin(asked.own, g - asked.others);
    } else if (own > 0 && is_below(&at->calls, others, own, 0)) {
        asked.others = fmin(asked.others, g - asked.own);
    }
    return asked;
}

static double bound_between(situation *at, const pair *with, vec move, double g, margins margin) {
    vec m = normalise(with->x);
    vec others_move = urged_displacement(at, with->passage, with->other.max_speed);
    double h = fmax(g - margin.own, 0);
    claims asked = {clamp(dot(move, m), 0, h),
                    clamp(-dot(others_move, m), 0, fmax(g - margin.others, 0))};
    if (with->group->driven) {
        return g - asked.others;
    }
    asked = heed_urges(at, with, g, asked);
    return fmin(h, (g + asked.own - asked.others) / 2);
}

static void share_gap(situation *at, const pair *with, crush *all) {
    vec m = normalise(with->x);
    margins margin = margins_of(at, with, m);
    /* Rounding may open the gaps on all sides at once, as no nudge to the agent's position can. */
    double g = gap_of(with) > 0 ? gap_of(with) + length(at->calls.tremor) : 0;
    all->within.limits[all->within.count++] = (half_space){
        .m = m,
        .b = bound_between(at, with, all->move, g, margin),
        .blur = with->blur * (1 + 2 * length(all->move) / with->d),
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
    double others_distance = sqrt(squared_short_way(wrap_widths(at->scene), goal, with->x));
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
        .move = urged_displacement(at, own, at->self.max_speed),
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

/* An urge gives no speed, so only what is made of the original move counts. */
static vec share_of_stride(const situation *at, vec move) {
    vec original = vec_load(own_passage(at)->displacement);
    return times(nearest_fraction(move, vec_zero(), original), original);
}

contact_outcome resolve_contacts(situation *at) {
    crush all = gather_contacts(at);
    double stride = at->self.max_speed * at->scene->dt;
    vec move = all.move;
    contact_outcome result = {.displacement = move, .settled = all.settled};

    bool is_urged = !is_zero(vec_load(own_passage(at)->urge));
    result.held = is_urged || breaks_a_contact(at, &all.within, move);
    if (result.held) {
        move = nearest(at, &all.within, move);
        result.velocity = times(1 / at->scene->dt, is_urged ? share_of_stride(at, move) : move);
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
        if (goes_out_of_range(at, result.displacement, result.velocity)) {
            return (contact_outcome){.held = true, .contained = true, .settled = all.settled};
        }
    }
    return result;
}

double deepest_overlap(const situation *at) {
    vec widths = wrap_widths(at->scene);
    double deepest = 0;
    for (uint32_t i = 0; at->group->solid && i < at->nearby_count; i++) {
        const agent_state *other = at->around->nearby[i];
        if (at->scene->groups[other->group].solid) {
            double d =
                sqrt(squared_short_way(widths, at->self.position, vec_load(other->position)));
            deepest = fmax(deepest, 1 - d / (at->self.radius + other->radius));
        }
    }
    return deepest;
}

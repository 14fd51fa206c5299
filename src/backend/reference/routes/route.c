#include "backend/reference/routes/route.h"

/* What a window costs for each unit of length by which the agent is outside it. */
#define COST_OF_STRAYING 4096

/* ---- Cells and windows ----------------------------------------------------------------------- */

static uint32_t find_cell(situation *at, const route_chart *chart) {
    uint32_t branch = chart->top;
    while (!(branch & ROUTE_CELL)) {
        const route_split *split = &chart->splits[branch];
        vec from_split = times(-1, towards_route_point(at, route_vec(split->point)));
        vec normal = route_vec(split->normal);
        double terms = fabs(from_split.x * normal.x) + fabs(from_split.y * normal.y);
        branch = split->branches[is_below(&at->calls, 0, dot(from_split, normal), grain_of(terms))];
    }
    return branch & ~ROUTE_CELL;
}

typedef struct offer {
    way way;
    double cost, blur;
} offer;

/* λ(t) */
static double left_of_ray(const route_root *root, double along, double across, double t) {
    return root->is_beam ? across - t : across * (1 - fabs(t)) - along * t;
}

static offer look_through(const situation *at, const route_field *field, uint32_t number) {
    const route_window *window = &field->windows[number];
    const route_root *root = &field->roots[window->root];
    vec axis = route_vec(root->axis);
    vec to_origin = towards_route_point(at, route_vec(root->origin));
    double along = -dot(to_origin, axis);
    double across = -dot(to_origin, perpendicular(axis));

    way through = {field->chart, root, root->is_beam ? times(-along, axis) : to_origin, 0};
    through.length = (double)root->length + (root->is_beam ? fabs(along) : length(to_origin));
    double outside = fmax(-left_of_ray(root, along, across, window->low),
                          left_of_ray(root, along, across, window->high));
    double grain = grain_of(length(to_origin));
    return (offer){
        .way = through,
        .cost = through.length + COST_OF_STRAYING * fmax(outside, 0),
        .blur = outside > -grain ? COST_OF_STRAYING * grain : grain,
    };
}

way find_way(situation *at, const route_field *field) {
    uint32_t cell = find_cell(at, field->chart);
    uint32_t first = field->first_window[cell];
    uint32_t end = field->first_window[cell + 1];
    offer best = {.cost = INFINITY};
    for (uint32_t number = first; number < end; number++) {
        offer found = look_through(at, field, number);
        best = found.cost < best.cost ? found : best;
    }
    /* The only close calls that matter are those with the winner. */
    for (uint32_t number = first; number < end; number++) {
        offer rival = look_through(at, field, number);
        if (rival.way.root != best.way.root &&
            is_below(&at->calls, rival.cost, best.cost, rival.blur + best.blur)) {
            return rival.way;
        }
    }
    return best.way;
}

/* ---- Posts ----------------------------------------------------------------------------------- */

/* S(y, ρ, σ) */
static double sine_to_tangent(vec g, vec y, double berth, double side) {
    double tangent = sqrt(fmax(dot(y, y) - berth * berth, 0));
    return (cross_2d(g, y) * tangent - side * dot(y, g) * fmin(berth, length(y))) /
           fmax(dot(y, y), 1e-10);
}

typedef struct turn_bound {
    double sine;
    double distance; /* to its post */
} turn_bound;

typedef struct turn_range {
    turn_bound least, most;
} turn_range;

static void pass_post(const situation *at, vec g, const route_post *post, double side,
                      turn_range *range) {
    double r = at->self.radius;
    double berth = (double)post->radius + clamp((double)post->room / 2, r, 1.25 * r);
    vec y = towards_route_point(at, route_vec(post->centre));
    double sine = sine_to_tangent(g, y, berth, side);
    turn_bound *bound = side > 0 ? &range->most : &range->least;
    if (side * sine < side * bound->sine) {
        *bound = (turn_bound){sine, length(y)};
    }
}

/* σ, or 0 if the post does not count. */
static double side_of_post(situation *at, const way *along, vec g, const route_post *post) {
    close_calls *calls = &at->calls;
    vec y = towards_route_point(at, route_vec(post->centre));
    double blur = rounding_of(length(y));
    bool counts = is_below(calls, length(y), (double)(along->chart->reach + post->radius), 0) &&
                  is_below(calls, 0, dot(y, g), blur) &&
                  is_below(calls, dot(y, g), length(along->stretch), blur);
    if (!counts) {
        return 0;
    }
    double lean = 0.01 * at->self.radius * cross_2d(g, route_vec(post->inward));
    return is_below(calls, 0, cross_2d(g, y) + lean, blur) ? 1 : -1;
}

/* It tries every post of the chart, and so also checks the lists of those that are near. */
static turn_range bound_turn(situation *at, const way *along, vec g) {
    const route_chart *chart = along->chart;
    turn_range range = {.least.sine = -1, .most.sine = 1};
    if (along->root->post != NO_POST) {
        pass_post(at, g, &chart->posts[along->root->post], along->root->side, &range);
    }
    for (uint32_t number = 0; number < chart->post_count; number++) {
        const route_post *post = &chart->posts[number];
        double side = number == along->root->post ? 0 : side_of_post(at, along, g, post);
        if (side != 0) {
            pass_post(at, g, post, side, &range);
        }
    }
    return range;
}

/* ---- Bends ----------------------------------------------------------------------------------- */

static vec towards_bend(const situation *at, vec bend) {
    return towards_route_point(at, vec_of(bend.x, bend.y, 0));
}

static bool is_still_ahead(situation *at, const way *along, vec g, vec bend) {
    vec y = towards_bend(at, bend);
    double blur = rounding_of(length(y));
    return bend.z != 0 && is_below(&at->calls, 0, dot(y, g), blur) &&
           is_below(&at->calls, dot(y, g), length(along->stretch), blur) &&
           is_below(&at->calls, 0, copysign(1, bend.z) * cross_2d(g, y), blur);
}

/* A bend is its corner, with its berth as z. */
static vec next_bend(situation *at, const way *along, vec g, vec bend) {
    const route_root *root = along->root;
    vec corner = route_vec(root->origin);
    bool is_same = bend.x == corner.x && bend.y == corner.y;
    if (!is_same && is_still_ahead(at, along, g, bend)) {
        return bend;
    }
    if (root->post == NO_POST) {
        return corner;
    }
    vec wall = route_vec(root->wall);
    double wanted = 0.85 * (double)root->room * fmin(2 * (1 - dot(g, route_vec(root->onward))), 1);
    double from_wall = length(along->stretch) * (dot(g, wall) < 0 ? fabs(cross_2d(wall, g)) : 1);
    double berth = fmin(fmax(wanted, is_same ? fabs(bend.z) : 0), from_wall);
    return vec_of(corner.x, corner.y, (double)root->side * berth);
}

/* W */
static double swing(const situation *at, vec g, vec bend, double held_up) {
    double urge = fmin((held_up - 0.15) / 0.2, 1);
    if (urge <= 0 || bend.z == 0) {
        return 0;
    }
    vec y = towards_bend(at, bend);
    double side = copysign(1, bend.z);
    double sine = sine_to_tangent(g, y, urge * fmin(0.97 * length(y), fabs(bend.z)), side);
    return side * sine < 0 ? sine : 0;
}

vec head_along_way(situation *at, const way *along, double held_up, vec *bend) {
    vec g = unit_among(&at->calls, along->stretch, 0);
    g = is_zero(g) ? times(-1, route_vec(along->root->axis)) : g;
    *bend = next_bend(at, along, g, *bend);

    turn_range range = bound_turn(at, along, g);
    double turn = clamp(swing(at, g, *bend, held_up), range.least.sine, range.most.sine);
    if (range.least.sine > range.most.sine) {
        bool least_is_nearer = is_below(&at->calls, range.least.distance, range.most.distance, 0);
        turn = least_is_nearer ? range.least.sine : range.most.sine;
    }
    double cosine = sqrt(as_rounded_ratio(&at->calls, fmax(1 - turn * turn, 0)));
    return add_times(times(cosine, g), turn, perpendicular(g));
}

/* Choosing among destinations: "Which destination" in docs/mathematics/routes.md. Destinations are
 * counted from 0, and their count stands for none. */

/* A walker in a jam thinks again at only one review in this many, or all would leave it at once. */
#define REVIEWS_IN_A_JAM 8

/* It counts this share of the jam that it is in, so that it does not turn back and forth. */
#define LOYALTY 0.75F

#define JAM_IN_RADII 8.0F

/* Walkers who share a behaviour, a size of body and a cell. */
typedef struct party {
    global const rules *scene;
    atlas data;
    global const behaviour *rule;
    global const route_map *maps; /* to each destination in turn */
    uint cell;
    intn lanes;
} party;

typedef struct route_choices {
    route_ways ways;
    intn destination;
} route_choices;

/* Own targets are in order of x and then y. */
static inline uint find_destination(global const route_map *maps, uint count, uint guess,
                                    vec point) {
    uint low = 0;
    uint high = count;
    for (uint k = guess < count ? guess : count / 2; low < high; k = low + (high - low) / 2) {
        float x = maps[k].point[0];
        float y = maps[k].point[1];
        if (x == X(point) && y == Y(point)) {
            return k;
        }
        bool is_before = x < X(point) || (x == X(point) && y < Y(point));
        low = is_before ? k + 1 : low;
        high = is_before ? high : k;
    }
    return count;
}

/* What the jams on each lane's way count for. */
ALWAYS_INLINE floatn jam_costs(const party *together, intn lanes, intn destination, floatn length) {
    float congestion = together->rule->parameters.congestion;
    float_lanes costs = {spread(0.0F)};
    uint bits = congestion > 0.0F ? lane_bits(lanes & (length < spread(INFINITY))) : 0;
    for (; bits != 0; bits &= bits - 1) {
        uint lane = lowest_bit(bits);
        uint exit = together->maps[int_lane_of(destination, lane)].exit;
        costs.lane[lane] =
            congestion * jam_ahead(together->scene, together->data, exit, lane_of(length, lane));
    }
    return costs.all;
}

/* `turns` is the step plus the id. */
ALWAYS_INLINE void review(const party *together, const navigators *all, intn turns,
                          bool opens_layout, route_choices *made) {
    int period = (int)together->scene->review_steps;
    intn must =
        opens_layout ? together->lanes : together->lanes & (made->ways.length == spread(INFINITY));
    intn may = together->lanes & ((turns & spread_int(period - 1)) == spread_int(0));
    if (!any_lane(must | may)) {
        return;
    }
    floatn jam = jam_costs(together, must | may, made->destination, made->ways.length);
    intn lanes =
        must | (may & ((jam < spread(JAM_IN_RADII) * all->radius) |
                       ((turns & spread_int(REVIEWS_IN_A_JAM * period - 1)) == spread_int(0))));
    floatn least_cost = made->ways.length + spread(LOYALTY) * jam;
    for (uint k = 0; any_lane(lanes) && k < together->rule->destination_count; k++) {
        route_ways other =
            ways_from(together->data, together->maps + k, together->cell, all->position);
        intn rivals = lanes & (other.length < least_cost);
        floatn cost = other.length + jam_costs(together, rivals, spread_int((int)k), other.length);
        intn better = rivals & (cost < least_cost);
        least_cost = choose(better, cost, least_cost);
        made->ways = choose_ways(better, other, made->ways);
        made->destination = choose_int(better, spread_int((int)k), made->destination);
    }
}

ALWAYS_INLINE route_choices keep_destinations(const party *together, vecn position, intn kept) {
    route_choices made = {no_ways(), kept};
    intn waiting = together->lanes & (kept < spread_int((int)together->rule->destination_count));
    while (any_lane(waiting)) {
        int destination = first_in(waiting, kept);
        intn alike = waiting & (kept == spread_int(destination));
        route_ways ways =
            ways_from(together->data, together->maps + destination, together->cell, position);
        made.ways = choose_ways(alike, ways, made.ways);
        waiting &= unless(alike);
    }
    return made;
}

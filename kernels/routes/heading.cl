/* Turning a route for a point into a heading for a body: "Heading" in docs/mathematics/routes.md.
 */

/* A walker keeps this many radii from a post, if the passage has room. */
#define BERTH_IN_RADII 1.25F

/* Between these two, being held up makes a walker swing wide at bends. */
#define HELD_UP_A_LITTLE 0.15F
#define HELD_UP_A_LOT 0.35F

/* Its berth is at most this share of the passage, and of its distance from the corner. */
#define WIDEST_BERTH 0.85F
#define WIDEST_SWING 0.97F

/* A corner that a walker is going round, and how far off: positive with it on the left. */
typedef struct bends {
    vecn point;
    floatn berth;
} bends;

typedef struct navigators {
    vecn position;
    floatn radius;
    floatn held_up;
    bends bend;
} navigators;

/* The turns that keep clear of posts, as sines: at least `least` to the left and at most `most`. */
typedef struct leeway {
    floatn least, most;
    floatn least_distance2, most_distance2; /* to the posts that set them */
} leeway;

/* The sine of the turn from `straight` to a circle's tangent. `side` is 1 to pass with the circle
 * on the left, and -1 with it on the right. */
ALWAYS_INLINE floatn turn_to_tangent(vecn straight, vecn centre, floatn radius, floatn side) {
    floatn distance2 = vecn_dot(centre, centre);
    floatn inner = lanes_min(radius, lanes_sqrt(distance2));
    floatn tangent = lanes_sqrt(at_least_zero(distance2 - radius * radius));
    return (leftward_of(straight, centre) * tangent - side * vecn_dot(straight, centre) * inner) /
           lanes_max(distance2, spread(NEGLIGIBLE * NEGLIGIBLE));
}

ALWAYS_INLINE void keep_clear(leeway *turns, intn lanes, const navigators *all, vecn straight,
                              global const route_post *post, floatn side) {
    vecn centre = vecn_subtract(spread_xy(post->centre), all->position);
    floatn gap = lanes_min(lanes_max(spread(0.5F * post->room), all->radius),
                           spread(BERTH_IN_RADII) * all->radius);
    floatn sine = turn_to_tangent(straight, centre, spread(post->radius) + gap, side);
    intn caps = lanes & (side > spread(0.0F)) & (sine < turns->most);
    intn raises = lanes & (side < spread(0.0F)) & (sine > turns->least);
    turns->most = choose(caps, sine, turns->most);
    turns->most_distance2 = choose(caps, vecn_dot(centre, centre), turns->most_distance2);
    turns->least = choose(raises, sine, turns->least);
    turns->least_distance2 = choose(raises, vecn_dot(centre, centre), turns->least_distance2);
}

ALWAYS_INLINE floatn signs_of(floatn x) {
    return choose(x > spread(0.0F), spread(1.0F), spread(-1.0F));
}

ALWAYS_INLINE leeway leeway_among_posts(atlas data, global const route_map *map, uint cell,
                                        global const route_root *root, const navigators *all,
                                        intn lanes, vecn straight, floatn distance) {
    global const route_post *posts = route_data(data, map->posts);
    global const uint *first_near = route_data(data, map->first_near_post);
    global const uint *near = route_data(data, map->near_posts);
    leeway turns = {spread(-1.0F), spread(1.0F), spread(INFINITY), spread(INFINITY)};
    if (root->post != NO_POST) {
        keep_clear(&turns, lanes, all, straight, posts + root->post, spread(root->side));
    }
    for (uint k = first_near[cell]; k < first_near[cell + 1]; k++) {
        global const route_post *post = posts + near[k];
        vecn centre = vecn_subtract(spread_xy(post->centre), all->position);
        floatn ahead = vecn_dot(straight, centre);
        float reach = map->reach + post->radius;
        intn passing = lanes & (ahead > spread(0.0F)) & (ahead < distance) &
                       (vecn_dot(centre, centre) < spread(reach * reach));
        if (any_lane(passing) && near[k] != root->post) {
            floatn lean = leftward_of(straight, spread_xy(post->inward));
            floatn side = leftward_of(straight, centre) + spread(0.01F) * all->radius * lean;
            keep_clear(&turns, passing, all, straight, post, signs_of(side));
        }
    }
    return turns;
}

/* It keeps its distance from the wall that it comes by, as far as the bend is sharp. */
ALWAYS_INLINE floatn berth_round(global const route_root *root, vecn straight, floatn distance,
                                 floatn berth_so_far) {
    floatn sharpness = spread(2.0F) * (spread(1.0F) - vecn_dot(straight, spread_xy(root->onward)));
    floatn outermost = spread(WIDEST_BERTH * root->room) * lanes_min(sharpness, spread(1.0F));
    vecn wall = spread_xy(root->wall);
    floatn off_wall = choose(vecn_dot(straight, wall) < spread(0.0F),
                             lanes_abs(leftward_of(wall, straight)), spread(1.0F));
    return lanes_min(lanes_max(outermost, berth_so_far), distance * off_wall);
}

/* A route for a point has left a corner long before a body that swings wide is round it. So the
 * walker remembers the corner until it is abreast. */
ALWAYS_INLINE bends next_bends(const navigators *all, global const route_root *root, vecn straight,
                               floatn distance) {
    bends known = all->bend;
    bends fresh = {spread_xy(root->origin), spread(0.0F)};
    intn is_same = (known.point.x == fresh.point.x) & (known.point.y == fresh.point.y);
    if (root->post != NO_POST) {
        fresh.berth = spread(root->side) *
                      berth_round(root, straight, distance, keep(is_same, lanes_abs(known.berth)));
    }
    vecn offset = vecn_subtract(known.point, all->position);
    floatn ahead = vecn_dot(straight, offset);
    intn stays = unless(is_same) & (ahead > spread(0.0F)) & (ahead < distance) &
                 (known.berth * leftward_of(straight, offset) > spread(0.0F));
    bends result = {vecn_choose(stays, known.point, fresh.point),
                    choose(stays, known.berth, fresh.berth)};
    return result;
}

/* Shortest routes all graze the inside of a bend, where a crowd would queue in a wide passage. So
 * those who are held up give it a wide berth. */
ALWAYS_INLINE floatn swing_round(const navigators *all, bends bend, vecn straight) {
    floatn urge = lanes_min((all->held_up - spread(HELD_UP_A_LITTLE)) *
                                spread(1.0F / (HELD_UP_A_LOT - HELD_UP_A_LITTLE)),
                            spread(1.0F));
    intn swings = (urge > spread(0.0F)) & (bend.berth != spread(0.0F));
    if (!any_lane(swings)) {
        return spread(0.0F);
    }
    vecn centre = vecn_subtract(bend.point, all->position);
    floatn widest = spread(WIDEST_SWING) * lanes_sqrt(vecn_dot(centre, centre));
    floatn side = signs_of(bend.berth);
    floatn sine =
        turn_to_tangent(straight, centre, urge * lanes_min(widest, lanes_abs(bend.berth)), side);
    return keep(swings & (side * sine < spread(0.0F)), sine);
}

/* For `lanes` that share a cell and a root. It also moves their bends on. */
ALWAYS_INLINE vecn headings_along(atlas data, global const route_map *map, uint cell,
                                  global const route_root *root, vecn stretch, intn lanes,
                                  navigators *all) {
    floatn distance = lanes_sqrt(vecn_dot(stretch, stretch));
    vecn straight =
        vecn_choose(distance > spread(NEGLIGIBLE), vecn_scale(stretch, spread(1.0F) / distance),
                    vecn_scale(spread_xy(root->axis), spread(-1.0F)));
    bends bend = next_bends(all, root, straight, distance);
    all->bend.point = vecn_choose(lanes, bend.point, all->bend.point);
    all->bend.berth = choose(lanes, bend.berth, all->bend.berth);

    leeway turns = leeway_among_posts(data, map, cell, root, all, lanes, straight, distance);
    floatn sine = lanes_min(lanes_max(swing_round(all, bend, straight), turns.least), turns.most);
    sine = choose((turns.least > turns.most) & (turns.least_distance2 < turns.most_distance2),
                  turns.least, sine);
    floatn cosine = lanes_sqrt(at_least_zero(spread(1.0F) - sine * sine));
    vecn heading = {cosine * straight.x - sine * straight.y,
                    cosine * straight.y + sine * straight.x, spread(0.0F)};
    return heading;
}

/* Follow the shortest route to a point, or to the best of several exits. The memory holds the
 * length that is left, the destination counted from 1, and how much the walker is held up. */

/* A walker in a jam thinks again at only one review in this many, or all would leave it at once. */
#define REVIEWS_IN_A_JAM 8U

/* It counts this share of the jam that it is in, so that it does not turn back and forth. */
#define LOYALTY 0.75F

#define JAM_IN_RADII 8.0F
#define SECONDS_TO_FEEL_HELD_UP 1.0F

typedef struct route_choice {
    route_way way;
    uint destination;
} route_choice;

/* The routes for a body, to each destination in turn. */
ALWAYS_INLINE global const route_map *maps_for(global const rules *scene, const agent *self,
                                               global const behaviour *rule, uint layout) {
    uint count = rule->destination_count;
    global const route_map *maps =
        route_maps_of(scene) + rule->first_map + layout * rule->size_count * count;
    for (uint size = 1; size < rule->size_count && self->radius > maps->size; size++) {
        maps += count;
    }
    return maps;
}

/* `kept` stands unless another is better. Its length is infinite if it is no choice at all. */
OUT_OF_LINE route_choice best_destination(global const rules *scene, atlas all, vec position,
                                          global const route_map *maps, uint count,
                                          float congestion, route_choice kept) {
    route_choice best = kept;
    float least_cost = kept.way.length;
    if (congestion > 0.0F && least_cost < INFINITY) {
        least_cost +=
            LOYALTY * congestion * jam_ahead(scene, all, maps[kept.destination].exit, least_cost);
    }
    for (uint k = 0; k < count; k++) {
        route_way other = way_from(all, maps + k, kept.way.cell, position);
        float cost = other.length;
        if (congestion > 0.0F && cost < INFINITY) {
            cost += congestion * jam_ahead(scene, all, maps[k].exit, cost);
        }
        if (cost < least_cost) {
            least_cost = cost;
            best.way = other;
            best.destination = k;
        }
    }
    return best;
}

ALWAYS_INLINE bool is_time_to_review(global const rules *scene, atlas all, const agent *self,
                                     global const route_map *map, float congestion, float length,
                                     ulong step) {
    uint turn = (uint)step + self->id;
    if ((turn & (scene->review_steps - 1)) != 0) {
        return step == scene->layout_step;
    }
    return congestion == 0.0F || step == scene->layout_step ||
           (turn & (REVIEWS_IN_A_JAM * scene->review_steps - 1)) == 0 ||
           congestion * jam_ahead(scene, all, map->exit, length) < JAM_IN_RADII * self->radius;
}

/* Own targets are in order of x and then y. Gives their count for one that is not among them. */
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

/* `destination` is the count of them if none has been chosen yet. */
ALWAYS_INLINE route_choice choose_way(global const rules *scene, atlas all, const agent *self,
                                      global const behaviour *rule, global const route_map *maps,
                                      uint destination, ulong step) {
    uint count = rule->destination_count;
    bool may_choose = count > 1 && rule->targets[0].kind == TARGET_NONE;
    uint cell = route_cell_at(all, maps, self->position);
    route_choice made = {{INFINITY, 0.0F, 0.0F, 0, cell},
                         may_choose || destination < count ? destination : 0};
    if (made.destination < count) {
        made.way = way_from(all, maps + made.destination, cell, self->position);
    }
    float congestion = rule->parameters.congestion;
    if (may_choose &&
        (made.way.length == INFINITY || is_time_to_review(scene, all, self, maps + destination,
                                                          congestion, made.way.length, step))) {
        return best_destination(scene, all, self->position, maps, count, congestion, made);
    }
    return made;
}

ALWAYS_INLINE steering walk_along(const agent *self, vec heading, float length, bool comes_to_rest,
                                  global const parameters *given) {
    if (comes_to_rest && length < given->target_radius) {
        return stop();
    }
    float speed = top_speed(self, given);
    if (comes_to_rest) {
        speed *= smaller(1.0F, length / given->slow_radius);
    }
    vec change = (speed * heading - self->velocity) * (1.0F / given->time_to_target);
    return accelerate(limit(change, given->max_accel));
}

/* `goal` is the offset to the target, if there is one. */
ALWAYS_INLINE steering navigate(global const rules *scene, atlas all, const agent *self,
                                global const behaviour *rule, vec goal, ulong step, vec *memory) {
    global const parameters *given = &rule->parameters;
    uint count = rule->destination_count;
    bool has_target = rule->targets[0].kind != TARGET_NONE;
    global const route_map *maps = maps_for(scene, self, rule, scene->door_layout);
    float noted = Y(*memory);
    uint destination = noted >= 1.0F && noted <= (float)count ? (uint)noted - 1 : count;
    bool is_own = rule->targets[0].kind == TARGET_OWN;
    if (is_own) {
        destination =
            find_destination(maps, count, destination, self->memories[rule->targets[0].index]);
    }
    if (count == 0 || (is_own && destination == count)) {
        *memory = make_vec(norm(goal), 1.0F, 0.0F);
        steering straight = walk_along(self, unit(goal), X(*memory), true, given);
        straight.goal = with_w(goal, 1.0F);
        return aiming_at(goal, straight);
    }

    /* If closed doors leave no route, it walks as if they were open, and so waits at one. */
    route_choice made;
    bool is_shut_in = false;
    for (;;) {
        made = choose_way(scene, all, self, rule, maps, destination, step);
        if (made.way.length < INFINITY || is_shut_in || scene->door_layout == 0) {
            break;
        }
        is_shut_in = true;
        maps = maps_for(scene, self, rule, 0);
    }
    if (made.way.length == INFINITY) {
        *memory = make_vec(-1.0F, 0.0F, 0.0F);
        return walk_along(self, zero(), 0.0F, false, given);
    }

    global const route_map *map = maps + made.destination;
    vec heading = heading_along(all, map, made.way, self);
    float held_up = 1.0F - dot3(self->velocity, heading) / top_speed(self, given);
    float blend = smaller(1.0F, scene->dt / SECONDS_TO_FEEL_HELD_UP);
    float felt = Z(*memory) + blend * (held_up - Z(*memory));
    *memory = make_vec(is_shut_in ? -1.0F - made.way.length : made.way.length,
                       (float)(made.destination + 1), fabs(felt) >= DUST ? felt : 0.0F);

    steering result = walk_along(self, heading, made.way.length, has_target, given);
    vec middle = make_vec(map->point[0], map->point[1], 0.0F) - self->position;
    result.goal = with_w(has_target ? goal : short_way(&scene->space, middle), 1.0F);
    return aiming_at(make_vec(made.way.x, made.way.y, 0.0F), result);
}

/* Arrive at a point a little further along a path. */

/* A polyline, which a patrol reads backwards on its way home. */
typedef struct route {
    global const space *world;
    global const path_node *nodes;
    uint segments;
    bool reversed;
    vec viewpoint; /* offsets are from here */
} route;

typedef struct route_point {
    uint segment;
    float along; /* from the segment's start */
} route_point;

static inline global const path_node *node_of(const route *path, uint index) {
    return path->nodes + (path->reversed ? path->segments - index : index);
}

static inline vec node_offset(const route *path, uint index) {
    return offset_to(path->viewpoint, node_of(path, index)->point);
}

static inline vec segment_vector(const route *path, uint segment) {
    landmark from = node_of(path, segment)->point;
    landmark to = node_of(path, segment + 1)->point;
    return (to.high - from.high) + (to.low - from.low);
}

/* The latest segment wins a tie. */
static inline route_point nearest_on_route(const route *path) {
    route_point best = {0, 0.0F};
    float best_gap2 = INFINITY;
    for (uint segment = 0; segment < path->segments; segment++) {
        vec span = segment_vector(path, segment);
        vec detour = detour_in(path->world, node_offset(path, segment) + 0.5F * span);
        vec start = node_offset(path, segment) - detour;
        float size2 = norm2(span);
        float part = size2 > 0.0F ? clamped(-dot3(start, span) / size2, 0.0F, 1.0F) : 0.0F;
        /* Segments that share a node must find it at the very same distance. */
        vec closest = part < 1.0F ? start + part * span : node_offset(path, segment + 1) - detour;
        if (norm2(closest) <= best_gap2) {
            best_gap2 = norm2(closest);
            best.segment = segment;
            best.along = part * sqrt(size2);
        }
    }
    return best;
}

static inline route route_of(global const rules *scene, const agent *self,
                             global const behaviour *rule, vec memory) {
    route path = {&scene->space, path_nodes_of(scene) + rule->first_node, rule->node_count - 1,
                  X(memory) != 0.0F, self->position};
    return path;
}

static inline vec end_of_route(const route *path, global const parameters *given) {
    return short_way(path->world, node_offset(path, given->direction > 0.0F ? path->segments : 0));
}

static inline bool at_end_of(const route *path, route_point here, global const parameters *given) {
    if (norm(end_of_route(path, given)) >= given->stop_radius) {
        return false;
    }
    if (given->direction > 0.0F) {
        return here.segment == path->segments - 1;
    }
    return here.segment == 0 ||
           (here.along == 0.0F && node_of(path, here.segment)->arc == node_of(path, 1)->arc);
}

/* The offset of the point that lies `onward` further along, which is at most the path's length.
 * Going segment by segment keeps the precision that a long arc length would lose. */
static inline vec further_along_route(const route *path, route_point here, float onward,
                                      bool loop) {
    uint last = path->segments - 1;
    uint segment = here.segment;
    float along = here.along + onward;
    float size = norm(segment_vector(path, segment));
    for (uint hops = 0; hops <= last && along > size && (loop || segment < last); hops++) {
        along -= size;
        segment = segment < last ? segment + 1 : 0;
        size = norm(segment_vector(path, segment));
    }
    for (uint hops = 0; hops <= last && along < 0.0F && (loop || segment > 0); hops++) {
        segment = segment > 0 ? segment - 1 : last;
        size = norm(segment_vector(path, segment));
        along += size;
    }
    if (along >= size) {
        return node_offset(path, segment + 1);
    }
    float part = along > 0.0F ? along / size : 0.0F;
    return node_offset(path, segment) + part * segment_vector(path, segment);
}

/* The memory is 1 while a patrol is reversed. */
static inline steering follow_path(global const rules *scene, const agent *self,
                                   global const behaviour *rule, vec *memory) {
    global const parameters *given = &rule->parameters;
    route path = route_of(scene, self, rule, *memory);
    if (path.nodes[path.segments].arc == 0.0F) {
        return arrive(self, short_way(path.world, node_offset(&path, 0)), given);
    }

    route_point here = nearest_on_route(&path);
    if (given->patrol != 0.0F && at_end_of(&path, here, given)) {
        path.reversed = !path.reversed;
        *memory = make_vec(path.reversed ? 1.0F : 0.0F, 0.0F, 0.0F);
        here = nearest_on_route(&path);
    }
    bool loop = given->loop != 0.0F;
    if (!loop && at_end_of(&path, here, given)) {
        return stop();
    }
    vec aim = further_along_route(&path, here, given->direction * given->look_ahead, loop);
    return arrive(self, short_way(path.world, aim), given);
}

static inline vec end_of_path(global const rules *scene, const agent *self,
                              global const behaviour *rule, vec memory) {
    route path = route_of(scene, self, rule, memory);
    return end_of_route(&path, &rule->parameters);
}

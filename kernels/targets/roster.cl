/* Indexes a group for nearest-member queries, anew in each step.
 *
 * The members are counting-sorted into a grid of their own, whose lines pass through a sample of
 * them, so that it fits however they are spread. Cells are numbered along a Z curve, which keeps
 * members that are close in the list close in space, and a tree of boxes goes over the list.
 *
 * Where few will search, the list is instead the slots as the main grid left them, with gaps. */

static inline float coordinate(vec v, uint axis) {
    if (axis == 0) {
        return X(v);
    }
    return axis == 1 ? Y(v) : Z(v);
}

static inline uint sampled_id(global const roster *team, uint sample) {
    return team->first_id + (uint)(((ulong)sample * team->count) >> team->bits);
}

/* A work-item for each line of each axis: its sample's rank among the samples is its place. */
kernel void draw_roster_lines(global const rules *scene, ulong which, global const float4 *bodies,
                              global const uint *slot_of_id, global float *lines) {
    global const roster *team = rosters_of(scene) + which;
    uint samples = 1U << team->bits;
    uint axis = (uint)get_global_id(0) / samples;
    uint own = (uint)get_global_id(0) % samples;
    if (axis >= DIMS) {
        return;
    }
    float here = coordinate(bodies[slot_of_id[sampled_id(team, own)]], axis);
    uint rank = 0;
    for (uint other = 0; other < samples; other++) {
        float there = coordinate(bodies[slot_of_id[sampled_id(team, other)]], axis);
        rank += (there < here) | ((there == here) & (other < own)) ? 1 : 0;
    }
    lines[axis * samples + rank] = here;
}

/* A binary search on each axis, in turn, yields the bits of the Z curve from the top. */
static inline uint roster_cell(global const roster *team, global const float *lines, vec position) {
    uint samples = 1U << team->bits;
    uint found[3] = {0, 0, 0};
    uint cell = 0;
    for (uint hop = samples / 2; hop > 0; hop /= 2) {
        for (uint axis = 0; axis < DIMS; axis++) {
            float line = lines[axis * samples + found[axis] + hop];
            uint beyond = coordinate(position, axis) >= line ? 1 : 0;
            found[axis] += beyond * hop;
            cell = 2 * cell + beyond;
        }
    }
    return cell;
}

static inline bool is_on(global const roster *team, uint id) {
    return id - team->first_id < team->count;
}

/* Going through all slots reads the columns in order, which beats finding each member by its id. */
kernel void bin_members(global const rules *scene, ulong which, global const float4 *bodies,
                        global const identity *identities, global const float *lines,
                        global uint *counts, global placing *placings) {
    size_t slot = get_global_id(0);
    global const roster *team = rosters_of(scene) + which;
    if (slot < scene->agent_count && is_on(team, identities[slot].id)) {
        uint cell = roster_cell(team, lines, bodies[slot]);
        placing place = {cell, atomic_inc(&counts[cell])};
        placings[slot] = place;
    }
}

kernel void place_members(global const rules *scene, ulong which, global const float4 *bodies,
                          global const identity *identities, global const placing *placings,
                          global const uint *bounds, global member *members) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    global const roster *team = rosters_of(scene) + which;
    global member *list = members + team->members.first_item;
    uint id = identities[slot].id;
    if (is_on(team, id)) {
        size_t place =
            team->bits == 0 ? slot : cell_start(bounds, placings[slot].cell) + placings[slot].rank;
        list[place].position = xyz(bodies[slot]);
        list[place].id = id;
    } else if (team->bits == 0) {
        list[slot].position = all_axes(NAN); /* which no comparison picks */
        list[slot].id = NOBODY;
    }
}

static inline box bound_node(tree shape, global const member *members, global const box *boxes,
                             uint node) {
    if (node < shape.leaves) {
        box left = boxes[2 * node];
        box right = boxes[2 * node + 1];
        box both = {lower(left.low, right.low), upper(left.high, right.high)};
        return both;
    }
    box bounds = {all_axes(INFINITY), all_axes(-INFINITY)};
    uint first = (node - shape.leaves) * LEAF_SIZE;
    for (uint k = first; k < first + LEAF_SIZE && k < shape.item_count; k++) {
        bounds.low = lower(members[shape.first_item + k].position, bounds.low);
        bounds.high = upper(members[shape.first_item + k].position, bounds.high);
    }
    return bounds;
}

/* Bounds the level of the tree that is `width` nodes wide, and those above it up to the one that
 * has a node for each work-item. */
kernel void bound_members(global const rules *scene, ulong which, ulong width, ulong items,
                          global const member *members, global box *boxes) {
    tree shape = rosters_of(scene)[which].members;
    if (get_global_id(0) >= items) {
        return;
    }
    uint top = (uint)(items + get_global_id(0));
    for (uint span = (uint)(width / items); span > 0; span /= 2) {
        for (uint node = top * span; node < (top + 1) * span; node++) {
            boxes[shape.first_box + node] =
                bound_node(shape, members, boxes + shape.first_box, node);
        }
    }
}

/* Indexes a group for nearest-member queries, anew in each step.
 *
 * The members are counting-sorted into a grid of their own, whose lines pass through a sample of
 * them, so that it fits however they are spread. Cells are numbered along a Z curve, which keeps
 * members that are close in the list close in space, and a tree of boxes goes over the list.
 *
 * Where few will search, the list stays in about the order that the main grid left it in. */

/* Lists the members of every roster. `sizes` starts as zeros. A work-item claims room for all of
 * its agents of one roster at once, since on a CPU the atomics would cost more than the rest. */
kernel void enlist_members(global const rules *scene, global const float4 *bodies,
                           global const identity *identities, global uint *sizes,
                           global member *members) {
    share work = share_of(scene->agent_count);
    uint count = work.next < work.end ? work.end - work.next : 0;
    uint teams[LANES == 1 ? 1 : BLOCK_SIZE];
    for (uint k = 0; k < count; k++) {
        teams[k] = groups_of(scene)[identities[work.next + k].group].roster;
    }
    for (uint first = 0; first < count; first++) {
        uint which = teams[first];
        if (which == NOBODY) {
            continue;
        }
        uint joining = 0;
        for (uint k = first; k < count; k++) {
            joining += teams[k] == which ? 1 : 0;
        }
        uint place = rosters_of(scene)[which].first_recruit + atomic_add(&sizes[which], joining);
        for (uint k = first; k < count; k++) {
            if (teams[k] == which) {
                uint slot = work.next + k;
                member recruit = {xyz(bodies[slot]), identities[slot].id, slot};
                members[place++] = recruit;
                teams[k] = NOBODY;
            }
        }
    }
}

static inline tree roster_tree(global const rules *scene, global const uint *sizes, uint which) {
    tree shape = rosters_of(scene)[which].members;
    shape.item_count = sizes[which];
    return shape;
}

static inline float coordinate(vec v, uint axis) {
    if (axis == 0) {
        return X(v);
    }
    return axis == 1 ? Y(v) : Z(v);
}

static inline float sampled(global const roster *team, uint size, global const member *members,
                            uint sample, uint axis) {
    uint place = team->first_recruit + (uint)(((ulong)sample * size) >> team->bits);
    return coordinate(members[place].position, axis);
}

/* A work-item for each line of each axis: its sample's rank among the samples is its place. */
kernel void draw_roster_lines(global const rules *scene, ulong which, global const uint *sizes,
                              global const member *members, global float *lines) {
    global const roster *team = rosters_of(scene) + which;
    uint samples = 1U << team->bits;
    uint axis = (uint)get_global_id(0) / samples;
    uint own = (uint)get_global_id(0) % samples;
    if (axis >= DIMS || sizes[which] == 0) {
        return;
    }
    float here = sampled(team, sizes[which], members, own, axis);
    uint rank = 0;
    for (uint other = 0; other < samples; other++) {
        float there = sampled(team, sizes[which], members, other, axis);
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

kernel void bin_members(global const rules *scene, ulong which, global const uint *sizes,
                        global const member *members, global const float *lines,
                        global uint *counts, global placing *placings) {
    size_t k = get_global_id(0);
    global const roster *team = rosters_of(scene) + which;
    if (k < sizes[which]) {
        uint cell = roster_cell(team, lines, members[team->first_recruit + k].position);
        placing place = {cell, atomic_inc(&counts[cell])};
        placings[k] = place;
    }
}

kernel void place_members(global const rules *scene, ulong which, global const uint *sizes,
                          global const placing *placings, global const uint *bounds,
                          global member *members) {
    size_t k = get_global_id(0);
    global const roster *team = rosters_of(scene) + which;
    if (k < sizes[which]) {
        uint place = cell_start(bounds, placings[k].cell) + placings[k].rank;
        members[team->members.first_item + place] = members[team->first_recruit + k];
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
                          global const uint *sizes, global const member *members,
                          global box *boxes) {
    tree shape = roster_tree(scene, sizes, (uint)which);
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

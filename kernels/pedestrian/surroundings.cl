/* What walls mean to a pedestrian: the room on either side, and screens that hide people. */

/* A packet keeps this many screens at hand. With more, it finds them again for each neighbour. */
#define SCREENS_AT_HAND 32

/* A stretch of wall that each lane sees from a anticlockwise to b. */
typedef struct screen {
    vec2n a, b;
    floatn area; /* a x b, or NaN in the lanes that it is out of range of */
} screen;

typedef struct surroundings {
    floatn left, right; /* the room from the centre, across the course */
    screen screens[SCREENS_AT_HAND];
    uint screen_count;
    box region; /* within range of somebody */
} surroundings;

/* Goes through the pieces of wall whose leaf of the tree touches a region. */
typedef struct region_walk {
    uint node; /* the next to look at, or 0 */
    uint next, end;
} region_walk;

static inline region_walk walk_region(global const rules *scene) {
    region_walk walk = {scene->walls.leaves > 0 ? 1 : 0, 0, scene->edge_count};
    return walk;
}

static inline uint node_after(uint node) {
    while ((node & 1) != 0) {
        node >>= 1;
    }
    return node == 0 ? 0 : node + 1;
}

/* Null when there are no more. */
static inline global const piece *next_in_region(global const rules *scene, box region,
                                                 region_walk *walk) {
    tree shape = scene->walls;
    while (walk->next >= walk->end && walk->node != 0) {
        box bounds = boxes_of(scene)[shape.first_box + walk->node];
        bool touches = !any_axis((bounds.low > region.high) | (bounds.high < region.low));
        if (touches && walk->node >= shape.leaves) {
            uint first = (walk->node - shape.leaves) * LEAF_SIZE;
            uint end = first + LEAF_SIZE < shape.item_count ? first + LEAF_SIZE : shape.item_count;
            walk->next = shape.first_item + first;
            walk->end = shape.first_item + end;
        }
        walk->node = touches && walk->node < shape.leaves ? 2 * walk->node : node_after(walk->node);
    }
    return walk->next < walk->end ? pieces_of(scene) + walk->next++ : 0;
}

/* A piece as each lane sees it. */
typedef struct seen_piece {
    vec2n a, b, nearest;
    floatn distance2; /* to the nearest point; NaN where that is out of range */
} seen_piece;

ALWAYS_INLINE vec2n offsets_to(const packet *agents, landmark to) {
    return make2((X(to.high) - agents->position.x) + X(to.low),
                 (Y(to.high) - agents->position.y) + Y(to.low));
}

/* Beside the segment, the point comes from its normal, and so holds however long it is. */
ALWAYS_INLINE vec2n nearest_on_segment(vec2n a, vec2n b) {
    vec2n span = minus(b, a);
    vec2n nearer_end = choose2(dot2(a, a) < dot2(b, b), a, b);
    vec2n beside = times(cross2(span, nearer_end) / dot2(span, span), left_of(span));
    intn is_beside = (dot2(a, span) < spread(0.0F)) & (dot2(b, span) > spread(0.0F));
    return choose2(is_beside, beside, nearer_end);
}

ALWAYS_INLINE vec2n nearest_point(global const piece *part, vec2n a, vec2n b) {
    switch (part->kind) {
    case PIECE_SEGMENT:
        return nearest_on_segment(a, b);
    case PIECE_BOX:
        return make2(lanes_clamp(spread(0.0F), a.x, b.x), lanes_clamp(spread(0.0F), a.y, b.y));
    case PIECE_SPHERE:
        return times(1.0F - part->radius / lanes_sqrt(dot2(a, a)), a);
    default: {
        vec2n normal = make2(spread(X(part->b.high)), spread(Y(part->b.high)));
        return times(dot2(a, normal), normal);
    }
    }
}

ALWAYS_INLINE seen_piece see_piece(const packet *agents, floatn range, global const piece *part) {
    seen_piece seen;
    seen.a = offsets_to(agents, part->a);
    seen.b = offsets_to(agents, part->b);
    seen.nearest = nearest_point(part, seen.a, seen.b);
    floatn distance2 = dot2(seen.nearest, seen.nearest);
    seen.distance2 = not_a_number_where(distance2 >= range * range, distance2);
    return seen;
}

ALWAYS_INLINE intn is_in_range(const seen_piece *seen) {
    return seen->distance2 > spread(NEGLIGIBLE * NEGLIGIBLE);
}

/* A line through a box crosses one of its diagonals, so those are its screens. */
static inline uint screen_count_of(global const piece *part) {
    if (part->kind == PIECE_BOX) {
        return 2;
    }
    return part->kind == PIECE_SEGMENT ? 1 : 0;
}

ALWAYS_INLINE screen screen_of(const seen_piece *seen, uint which) {
    vec2n a = which == 0 ? seen->a : make2(seen->a.x, seen->b.y);
    vec2n b = which == 0 ? seen->b : make2(seen->b.x, seen->a.y);
    floatn area = cross2(a, b);
    intn clockwise = area < spread(0.0F);
    screen made = {choose2(clockwise, b, a), choose2(clockwise, a, b),
                   not_a_number_where(unless(is_in_range(seen)), lanes_abs(area))};
    return made;
}

ALWAYS_INLINE intn hides(const screen *wall, vec2n offset) {
    floatn from_a = cross2(wall->a, offset);
    floatn to_b = cross2(offset, wall->b);
    return (lanes_min(from_a, to_b) >= spread(0.0F)) & (from_a + to_b > wall->area);
}

ALWAYS_INLINE void take_in_piece(surroundings *walls, const seen_piece *seen, vec2n course,
                                 uint screens) {
    /* How far to the left the piece's tangent crosses the line through the shoulders. */
    floatn across = seen->distance2 / cross2(course, seen->nearest);
    intn counts = is_in_range(seen);
    walls->left =
        choose(counts & (across > spread(0.0F)), lanes_min(across, walls->left), walls->left);
    walls->right =
        choose(counts & (across < spread(0.0F)), lanes_min(-across, walls->right), walls->right);
    for (uint which = 0; which < screens; which++) {
        if (walls->screen_count < SCREENS_AT_HAND) {
            walls->screens[walls->screen_count] = screen_of(seen, which);
        }
        walls->screen_count++;
    }
}

ALWAYS_INLINE void survey_walls(global const rules *scene, const packet *agents, floatn range,
                                float reach, vec2n course, surroundings *walls) {
    walls->left = range;
    walls->right = range;
    walls->screen_count = 0;
    vec padding = all_axes(1.001F * reach + 0x1p-20F * largest(absolute(agents->bounds.high)));
    walls->region.low = agents->bounds.low - padding;
    walls->region.high = agents->bounds.high + padding;
    if (!has_walls(scene) || !any_lane(near_walls(scene, agents->position, range))) {
        return;
    }
    region_walk walk = walk_region(scene);
    for (global const piece *part; (part = next_in_region(scene, walls->region, &walk)) != 0;) {
        seen_piece seen = see_piece(agents, range, part);
        if (any_lane(is_in_range(&seen))) {
            take_in_piece(walls, &seen, course, screen_count_of(part));
        }
    }
}

OUT_OF_LINE intn is_hidden_among_many(global const rules *scene, const packet *agents, floatn range,
                                      box region, vec2n offset) {
    intn hidden = spread_int(0);
    region_walk walk = walk_region(scene);
    for (global const piece *part; (part = next_in_region(scene, region, &walk)) != 0;) {
        seen_piece seen = see_piece(agents, range, part);
        for (uint which = 0; which < screen_count_of(part); which++) {
            screen wall = screen_of(&seen, which);
            hidden |= hides(&wall, offset);
        }
    }
    return hidden;
}

ALWAYS_INLINE intn is_hidden(global const rules *scene, const packet *agents, floatn range,
                             const surroundings *walls, vec2n offset) {
    if (walls->screen_count > SCREENS_AT_HAND) {
        return is_hidden_among_many(scene, agents, range, walls->region, offset);
    }
    intn hidden = spread_int(0);
    for (uint k = 0; k < walls->screen_count; k++) {
        hidden |= hides(&walls->screens[k], offset);
    }
    return hidden;
}

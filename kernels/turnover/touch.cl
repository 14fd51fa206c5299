/* Whether a straight move touches a zone or crosses a line. Zones are measured from the move's
 * start, and a move of zero asks whether that point is inside. */

static inline float cross_z(vec a, vec b) {
    return X(a) * Y(b) - Y(a) * X(b);
}

static inline bool same_sign(float a, float b) {
    return (a > 0.0F && b > 0.0F) || (a < 0.0F && b < 0.0F);
}

/* The squared distance from a point to the segment from zero to `path`. */
static inline float miss2(vec point, vec path) {
    float size2 = norm2(path);
    float part = size2 > 0.0F ? clamped(dot3(point, path) / size2, 0.0F, 1.0F) : 0.0F;
    return norm2(point - part * path);
}

static inline bool spans_overlap(vec low, vec high, vec path) {
    return !any_axis((low > upper(path, zero())) | (high < lower(path, zero())));
}

/* The part of a move that lies between two planes, cut down axis by axis. */
typedef struct stretch {
    float first, last;
} stretch;

static inline stretch between_planes(stretch part, float low, float high, float path) {
    if (path != 0.0F) {
        part.first = larger(part.first, smaller(low / path, high / path));
        part.last = smaller(part.last, larger(low / path, high / path));
    }
    return part;
}

static inline bool touches_box(vec low, vec high, vec path) {
    if (!spans_overlap(low, high, path)) {
        return false;
    }
    stretch part = {0.0F, 1.0F};
    part = between_planes(part, X(low), X(high), X(path));
    part = between_planes(part, Y(low), Y(high), Y(path));
    part = between_planes(part, Z(low), Z(high), Z(path));
    return part.first <= part.last;
}

static inline bool touches_edge(vec a, vec b, vec path) {
    return spans_overlap(lower(a, b), upper(a, b), path) &&
           !same_sign(cross_z(path, a), cross_z(path, b)) &&
           !same_sign(cross_z(a, b), cross_z(a - path, b - path));
}

/* Counts the edges that a ray along +x passes through. */
static inline bool touches_polygon(global const zone_edge *edges, uint count, vec from, vec path) {
    bool inside = false;
    for (uint k = 0; k < count; k++) {
        vec a = offset_to(from, edges[k].a);
        vec b = offset_to(from, edges[k].b);
        if (touches_edge(a, b, path)) {
            return true;
        }
        bool straddles = (Y(a) > 0.0F) != (Y(b) > 0.0F);
        inside = inside != (straddles && (cross_z(a, b) > 0.0F) == (Y(b) > 0.0F));
    }
    return inside;
}

OUT_OF_LINE bool touches_zone(const books *all, global const piece *shape,
                              global const place_rules *zone, vec from, vec path) {
    if (shape->kind == PIECE_SPHERE) {
        return miss2(offset_to(from, shape->a), path) <= shape->radius * shape->radius;
    }
    if (!touches_box(offset_to(from, shape->a), offset_to(from, shape->b), path)) {
        return false;
    }
    global const zone_edge *edges = listed_at(all, all->places->edges);
    return zone->edge_count == 0 ||
           touches_polygon(edges + zone->first_edge, zone->edge_count, from, path);
}

/* A position gets the same answer at the end of one step and the start of the next, so no crossing
 * is lost or counted twice. */
static inline bool is_left_of(global const piece *line, vec position) {
    vec span = (line->b.high - line->a.high) + (line->b.low - line->a.low);
    return cross_z(offset_to(position, line->a), span) > 0.0F;
}

/* 1 for forward, -1 for backward and 0 for neither. */
static inline int crossing_of(global const piece *line, vec from, vec to) {
    bool starts_left = is_left_of(line, from);
    if (starts_left == is_left_of(line, to) ||
        same_sign(cross_z(to - from, offset_to(from, line->a)),
                  cross_z(to - from, offset_to(from, line->b)))) {
        return 0;
    }
    return starts_left ? 1 : -1;
}

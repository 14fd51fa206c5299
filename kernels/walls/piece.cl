/* Distances to the convex pieces that walls are made of. */

/* A piece with its points measured from an agent. */
typedef struct near_piece {
    vec a, b;
    float radius;
    uint kind;
} near_piece;

typedef struct clearance {
    vec normal; /* away from the piece; zero where there is no telling */
    float distance;
} clearance;

static inline near_piece piece_from(vec viewpoint, global const piece *part) {
    vec b = part->kind == PIECE_EDGE ? part->b.high : offset_to(viewpoint, part->b);
    near_piece seen = {offset_to(viewpoint, part->a), b, part->radius, part->kind};
    return seen;
}

static inline clearance clearance_along(vec away, float radius) {
    clearance result = {unit(away), norm(away) - radius};
    return result;
}

/* Beside the segment, the normal comes from its direction, and so holds however close the point. */
static inline clearance segment_clearance(vec a, vec b, vec point) {
    vec span = b - a;
    if (dot3(point - a, span) <= 0.0F) {
        return clearance_along(point - a, 0.0F);
    }
    if (dot3(point - b, span) >= 0.0F) {
        return clearance_along(point - b, 0.0F);
    }
    vec left = side_of(span) / norm(span);
    float height = dot3(norm2(point - a) < norm2(point - b) ? point - a : point - b, left);
    clearance result = {height < 0.0F ? -left : left, fabs(height)};
    return result;
}

static inline clearance clearance_from(const near_piece *part, vec point) {
    switch (part->kind) {
    case PIECE_SPHERE:
        return clearance_along(point - part->a, part->radius);
    case PIECE_BOX:
        return clearance_along(point - lower(upper(point, part->a), part->b), 0.0F);
    case PIECE_SEGMENT:
        return segment_clearance(part->a, part->b, point);
    default: {
        clearance result = {part->b, dot3(point - part->a, part->b)};
        return result;
    }
    }
}

static inline clearance clearance_at(vec point, global const piece *part) {
    near_piece seen = piece_from(point, part);
    return clearance_from(&seen, zero());
}

/* Carrying a ball along a line until it meets a wall. */

#define MOST_ADVANCES 32

typedef struct sweep {
    vec from;
    vec direction;
    float reach;
    float radius;
    float grain; /* of a body's position; 0 for a whisker */
    bool ignores_overlaps;
} sweep;

typedef struct meeting {
    vec normal;
    float travel;
    uint number; /* of the piece, or NOBODY */
    bool is_edge;
} meeting;

/* A body thinner than the rounding of its way to a piece could land inside it. */
static inline float radius_against(const sweep *ball, const near_piece *part) {
    if (ball->ignores_overlaps || part->kind == PIECE_EDGE) {
        return ball->radius;
    }
    float farthest = largest(upper(absolute(part->a), absolute(part->b))) + part->radius;
    return larger(ball->radius, 0x1p-20F * smaller(ball->reach, farthest));
}

/* A body that runs along a slanted wall can be rounded towards it in step after step. Once it has
 * sunk in, only a move that leaves by more than rounding is free. */
static inline bool is_creeping(const sweep *ball, const near_piece *part, clearance start) {
    return start.distance < ball->radius - ball->grain && part->kind != PIECE_EDGE &&
           !is_zero(start.normal) &&
           ball->reach * dot3(start.normal, ball->direction) < 0.5F * ball->grain;
}

/* A convex piece lies wholly behind the plane that touches it at its nearest point, so the ball can
 * safely advance to that plane. Doing so again and again is Newton's method: it closes on the
 * meeting fast, never passes it, and serves every shape. */
static inline void sweep_piece(meeting *first, const sweep *ball, global const piece *part) {
    near_piece seen = piece_from(ball->from, part);
    clearance now = clearance_from(&seen, zero());
    if (ball->ignores_overlaps && now.distance <= ball->radius) {
        return;
    }
    float radius = radius_against(ball, &seen);
    /* A gap that a body's position is too coarse to close would draw it on for ever. */
    float touching = 1e-6F * radius + 1e-7F + 0.5F * ball->grain;
    bool creeps = is_creeping(ball, &seen, now);
    float travel = 0.0F;
    for (int advances = 0; !creeps && advances < MOST_ADVANCES; advances++) {
        float closing = -dot3(now.normal, ball->direction);
        if (closing <= 0.0F) {
            return;
        }
        if (now.distance - radius <= touching) {
            break;
        }
        travel += (now.distance - radius) / closing;
        if (travel > first->travel) {
            return;
        }
        clearance next = clearance_from(&seen, travel * ball->direction);
        /* A thin ray has landed on the surface, or by rounding just behind it. */
        if (is_zero(next.normal) || dot3(next.normal, now.normal) < -0.5F) {
            break;
        }
        now = next;
    }
    if (travel < first->travel || part->number < first->number) {
        meeting found = {now.normal, travel, part->number, part->kind == PIECE_EDGE};
        *first = found;
    }
}

static inline meeting first_meeting(global const rules *scene, sweep ball) {
    meeting first = {zero(), ball.reach, NOBODY, false};
    wall_walk walls = walk_walls(scene, ball.from);
    while (next_walls(&walls, first.travel + ball.radius)) {
        for (uint k = walls.first; k < walls.end; k++) {
            sweep_piece(&first, &ball, pieces_of(scene) + k);
        }
    }
    return first;
}

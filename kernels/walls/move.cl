/* Moving a body so that it never enters a wall: "Moving among walls" in
 * docs/mathematics/steering.md. */

#define MOST_MEETINGS 8
#define THINNEST_BODY 1e-4F
#define SHALLOWEST_CORNER 1e-3F

typedef struct mover {
    vec start;
    vec moved; /* kept apart, since a difference of positions is coarse far from the origin */
    vec velocity;
    float radius;
    bool solid;
} mover;

/* More than rounding can shift the body. */
static inline float grain_of(const mover *body) {
    return 0x1p-22F * largest(upper(absolute(body->start), absolute(body->start + body->moved)));
}

/* A body thinner than its grain could be rounded into a wall. */
static inline sweep sweep_of(const mover *body, vec direction, float reach) {
    float grain = grain_of(body);
    float radius = larger(body->radius, larger(THINNEST_BODY, 4.0F * grain));
    sweep ball = {body->start + body->moved, direction, reach, radius, grain, false};
    return ball;
}

/* More than rounding can take a body into a wall that it slides along. */
static inline float skin_of(const mover *body) {
    return 1e-4F * body->radius + grain_of(body);
}

/* Takes from v a multiple of its part against the normal: once slides and twice reflects. */
static inline vec deflected(vec v, vec normal, float multiple) {
    return v - multiple * smaller(0.0F, dot3(v, normal)) * normal;
}

/* Whether a body that slid along one wall is held by it and the next: either its slide leads back
 * into the first, or the move that it set out on would. */
static inline bool is_cornered(vec rest, vec intended, vec normal, vec slid_along) {
    return dot3(rest, slid_along) < 0.0F ||
           dot3(deflected(intended, normal, 1.0F), slid_along) < 0.0F;
}

/* A move in any other lane is sure to be made whole, and needs no sweep. */
ALWAYS_INLINE intn may_meet_walls(global const rules *scene, vecn start, floatn radius, vecn move) {
    floatn length = lanes_sqrt(vecn_dot(move, move));
    floatn grains = 0x1p-19F * (lanes_abs(start.x) + lanes_abs(start.y) + lanes_abs(start.z));
    return near_walls(scene, start, length + radius + THINNEST_BODY + grains) |
           (length > spread(scene->longest_sweep));
}

static inline void move_among_walls(global const rules *scene, mover *body, vec rest) {
    rest = limit(rest, scene->longest_sweep);
    vec intended = rest;
    vec slid_along = zero();
    for (int meetings = 0; meetings < MOST_MEETINGS; meetings++) {
        float reach = norm(rest);
        if (reach == 0.0F) {
            return;
        }
        sweep ball = sweep_of(body, rest / reach, reach);
        meeting wall = first_meeting(scene, ball);
        if (wall.number == NOBODY) {
            body->moved += rest;
            return;
        }
        body->moved += wall.travel * ball.direction;
        rest = (reach - wall.travel) * ball.direction;

        bool reflects = wall.is_edge && !body->solid;
        rest = deflected(rest, wall.normal, reflects ? 2.0F : 1.0F);
        body->velocity = deflected(body->velocity, wall.normal, reflects ? 2.0F : 1.0F);
        if (reflects) {
            intended = rest;
            continue;
        }

        vec crease = cross3(wall.normal, slid_along);
        float sine = sqrt(X(crease) * X(crease) + Y(crease) * Y(crease) + Z(crease) * Z(crease));
        if (sine > SHALLOWEST_CORNER && is_cornered(rest, intended, wall.normal, slid_along)) {
            if (DIMS == 2) {
                body->velocity = zero();
                return;
            }
            crease /= sine;
            rest = dot3(rest, crease) * crease + skin_of(body) * slid_along;
            body->velocity = dot3(body->velocity, crease) * crease;
        }
        rest += skin_of(body) * wall.normal;
        slid_along = wall.normal;
    }
}

/* Cuts short the moves of those `lanes` that meet a wall, and leaves them the velocity it allows.
 */
ALWAYS_INLINE void meet_walls(global const rules *scene, float4n body, intn lanes, intn solid,
                              vecn *moved, vecn *velocity) {
    uint bits = lane_bits(lanes & may_meet_walls(scene, body.xyz, body.w, *moved));
    for (; bits != 0; bits &= bits - 1) {
        uint lane = lowest_bit(bits);
        mover one = {vec_in_lane(body.xyz, lane), zero(), vec_in_lane(*velocity, lane),
                     lane_of(body.w, lane), is_in(solid, lane)};
        move_among_walls(scene, &one, vec_in_lane(*moved, lane));
        *moved = with_lane(*moved, lane, one.moved);
        *velocity = with_lane(*velocity, lane, one.velocity);
    }
}

/* A body's entry in the next state's column. */
static inline float4 body_after(global const space *world, float4 body, vec moved) {
    return with_w(storable(world, wrapped(world, xyz(body) + moved)), W(body));
}

/* Whether a coordinate is more than a plain sum: it must wrap, or is too small to store. */
ALWAYS_INLINE intn needs_care(floatn x, float low, float high, float finest) {
    return (x < spread(low)) | (x >= spread(high)) | (lanes_abs(x) < spread(finest));
}

/* body_after, in lanes. */
ALWAYS_INLINE float4n bodies_after(global const space *world, float4n body, vecn moved) {
    vecn sum = vecn_add(body.xyz, moved);
    vec finest = upper(world->finest, all_axes(DUST));
    intn awkward = needs_care(sum.x, X(world->low), X(world->high), X(finest)) |
                   needs_care(sum.y, Y(world->low), Y(world->high), Y(finest));
    if (DIMS == 3) {
        awkward |= needs_care(sum.z, Z(world->low), Z(world->high), Z(finest));
    }
    for (uint bits = lane_bits(awkward); bits != 0; bits &= bits - 1) {
        uint lane = lowest_bit(bits);
        float4 after = body_after(world, vec_in_lane(body.xyz, lane), vec_in_lane(moved, lane));
        sum = with_lane(sum, lane, after);
    }
    body.xyz = sum;
    return body;
}

/* Moving a body so that it never enters a wall: "Moving among walls" in docs/mathematics.md. */

#define MOST_MEETINGS 8
#define THINNEST_BODY 1e-4F
#define SHALLOWEST_CORNER 1e-3F

typedef struct mover {
    vec position;
    vec velocity;
    float radius;
    bool solid;
} mover;

/* More than rounding can take a body into a wall that it slides along. */
static inline float skin_of(const mover *body) {
    return 1e-4F * body->radius + 0x1p-22F * largest(absolute(body->position));
}

/* Takes from v `times` its part against the normal: once slides and twice reflects. */
static inline vec deflected(vec v, vec normal, float times) {
    return v - times * smaller(0.0F, dot3(v, normal)) * normal;
}

static inline void move_among_walls(global const rules *scene, mover *body, vec rest) {
    rest = limit(rest, scene->longest_sweep);
    vec slid_along = zero();
    for (int meetings = 0; meetings < MOST_MEETINGS; meetings++) {
        float reach = norm(rest);
        if (reach == 0.0F) {
            return;
        }
        sweep ball = {body->position, rest / reach, reach, larger(body->radius, THINNEST_BODY),
                      false};
        meeting wall = first_meeting(scene, ball);
        if (wall.number == NOBODY) {
            body->position += rest;
            return;
        }
        body->position += wall.travel * ball.direction;
        rest = (reach - wall.travel) * ball.direction;

        bool reflects = wall.is_edge && !body->solid;
        rest = deflected(rest, wall.normal, reflects ? 2.0F : 1.0F);
        body->velocity = deflected(body->velocity, wall.normal, reflects ? 2.0F : 1.0F);
        if (reflects) {
            continue;
        }

        vec crease = cross3(wall.normal, slid_along);
        float sine = sqrt(X(crease) * X(crease) + Y(crease) * Y(crease) + Z(crease) * Z(crease));
        if (dot3(rest, slid_along) < 0.0F && sine > SHALLOWEST_CORNER) {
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

static inline void move_body(global const rules *scene, mover *body, vec displacement) {
    if (scene->edge_count == 0 && scene->walls.leaves == 0) {
        body->position += displacement;
    } else {
        move_among_walls(scene, body, displacement);
    }
    body->position = wrapped(&scene->space, body->position);
}

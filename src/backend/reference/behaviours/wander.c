/* `wander_angle` and `wander_jitter`. */
#include "backend/reference/behaviours/behaviours.h"

#include "shared/random.h"

static void draw_uniforms(const situation *at, const scene_behaviour *behaviour, double u[4]) {
    uint32_t place = (uint32_t)(behaviour - at->group->behaviours);
    random_draw draw = draw_random(at->scene->seed, at->id, at->everyone->step, place);
    for (int i = 0; i < 4; i++) {
        u[i] = uniform_from(draw.word[i]);
    }
}

/* Adds `change` to an angle, and reduces the sum by whole turns to [−π, π]. */
static double drift(situation *at, double angle, double change) {
    double sum = fmod(angle + change, 2 * M_PI);
    if (is_below(&at->calls, M_PI, fabs(sum), rounding_of(change))) {
        sum -= copysign(2 * M_PI, sum);
    }
    return sum;
}

/* Seeks the point `round` from the spot `distance` ahead. */
static steering seek_ahead(situation *at, const scene_parameters *with, vec round) {
    note_size(&at->calls, fabs(with->distance) + with->radius);
    return seek_offset(at, with, add_times(round, with->distance, at->self.facing));
}

steering steer_wander_angle(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    vec f = at->self.facing;
    double *omega = &at->memories[behaviour->memory].x;
    double *psi = &at->memories[behaviour->memory].y;
    double u[4];
    draw_uniforms(at, behaviour, u);
    double rate = radians(with->rate_deg) * sqrt(at->scene->dt / NOMINAL_DT);

    *omega = drift(at, *omega, (u[0] - u[1]) * rate);
    vec heading = dir(at->scene, yaw(at, f) + *omega);
    if (at->scene->dims == 3) {
        *psi = drift(at, *psi, (u[2] - u[3]) * rate);
        double pitch = atan2(f.y, hypot(f.x, f.z)) + *psi;
        heading = add_times(vec_of(0, sin(pitch), 0), cos(pitch), heading);
    }
    return seek_ahead(at, with, times(with->radius, heading));
}

steering steer_wander_jitter(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    vec *c = &at->memories[behaviour->memory];
    double u[4];
    draw_uniforms(at, behaviour, u);
    vec xi = vec_of(2 * u[0] - 1, 2 * u[1] - 1, at->scene->dims == 3 ? 2 * u[2] - 1 : 0);

    vec moved = add_times(*c, with->jitter * sqrt(NOMINAL_DT * at->scene->dt), xi);
    *c = times(with->radius, unit_among(&at->calls, moved, with->radius));
    return seek_ahead(at, with, *c);
}

#include "backend/reference/pedestrian/pedestrian.h"

#include "backend/reference/crowd/pair.h"

/* In seconds: how long a pedestrian takes to follow a change of mind. */
#define RESPONSE 0.1

/* z⁺ */
static double positive(double z) {
    return fmax(z, 0);
}

static double square(double z) {
    return z * z;
}

static double blend(const situation *at, double time) {
    return fmin(at->scene->dt / time, 1);
}

/* ---- Courses --------------------------------------------------------------------------------- */

typedef struct desire {
    vec course;   /* e */
    double speed; /* S */
} desire;

/* τ */
static double desire_time(const throng_scene *scene, const scene_group *group) {
    double least = RESPONSE;
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_behaviour *behaviour = &group->behaviours[place];
        if (behaviour->kind == BEHAVIOUR_MOVE) {
            return scene->dt;
        }
        double own = behaviour->parameters.time_to_target;
        least = own > 0 ? fmin(least, own) : least;
    }
    return fmax(least, scene->dt);
}

static desire desire_of(situation *at, const scene_group *group, const body *agent,
                        const agent_passage *passage) {
    vec u = agent->velocity;
    if (group->pedestrian.enabled) {
        vec w = vec_load(passage->wish);
        double steps = desire_time(at->scene, group) / at->scene->dt;
        u = is_zero(w) ? w : add_times(u, steps, subtract(w, u));
    }
    vec course = unit_among(&at->calls, u, length(agent->velocity));
    return (desire){course, is_zero(course) ? 0 : fmin(length(u), agent->max_speed)};
}

/* ---- Neighbours ------------------------------------------------------------------------------ */

typedef struct walker {
    const scene_pedestrian *model;
    desire wants;
    pedestrian_view seen;
    vec heading; /* h */
} walker;

typedef struct neighbour {
    pair with;
    desire wants;
    double nearness, ahead, across, lead; /* q, a, y and ℓ */
    double blur;                          /* of the last three */
} neighbour;

static neighbour meet(situation *at, const walker *self, const agent_state *other) {
    pair with = pair_with(at, other);
    desire wants = desire_of(at, with.group, &with.other, with.passage);
    double ahead = dot(with.x, self->wants.course);
    return (neighbour){
        .with = with,
        .wants = wants,
        .nearness = 1 - square(with.d / self->model->range),
        .ahead = ahead,
        .across = cross_2d(self->wants.course, with.x),
        .lead = (ahead + 0.95 * dot(with.x, wants.course)) / 1.95,
        .blur = with.blur + rounding_of(with.d),
    };
}

static double crowding_from(const neighbour *other) {
    return square(other->nearness) * positive(fmin(other->ahead, other->lead)) / other->with.d;
}

/* (−e·e_j)⁺ */
static double opposition(const walker *self, const neighbour *other) {
    return positive(-dot(self->wants.course, other->wants.course));
}

/* (e·e_j)⁺·clamp(δ_j, −8, 8) */
static double example_of(const situation *at, const walker *self, const neighbour *other) {
    const scene_pedestrian *model = &other->with.group->pedestrian;
    double swerve =
        model->enabled ? memories_at(at->everyone, other->with.index)[model->memory].value[0] : 0;
    return positive(dot(self->wants.course, other->wants.course)) * clamp(swerve, -8, 8);
}

static double gap_left_by(situation *at, const walker *self, const neighbour *other) {
    double reach = other->with.reach;
    double along = dot(other->with.x, self->heading);
    double aside = fabs(cross_2d(self->heading, other->with.x));
    bool is_in_the_way = is_below(&at->calls, aside, reach, other->blur) &&
                         is_below(&at->calls, 0, along, other->blur) &&
                         is_below(&at->calls, 0, other->lead, other->blur);
    if (!is_in_the_way) {
        return INFINITY;
    }
    return along - sqrt(positive(square(reach) - square(aside))) + reach * opposition(self, other);
}

/* m */
static double miss_at(const walker *self, const neighbour *other, double across) {
    return across / other->with.reach + (self->model->keeps_left ? -0.2 : 0.2);
}

static bool counts_as_left(situation *at, const neighbour *other, double miss) {
    return !is_below(&at->calls, miss, 0, other->blur / other->with.reach);
}

/* y, moved so that somebody who stands by a wall is passed on the other side. */
static double across_for_push(situation *at, const walker *self, const neighbour *other) {
    close_calls *calls = &at->calls;
    double y = other->across;
    if (!is_below(calls, other->wants.speed, self->model->creep_speed, 0) ||
        !is_below(calls, 0, other->ahead, other->blur)) {
        return y;
    }
    double needed = other->with.reach + at->self.radius;
    bool left_fits = !is_below(calls, self->seen.left - y, needed, other->blur + calls->grain);
    bool right_fits = !is_below(calls, self->seen.right + y, needed, other->blur + calls->grain);
    if (left_fits == right_fits ||
        left_fits != counts_as_left(at, other, miss_at(self, other, y))) {
        return y;
    }
    return (left_fits ? -1 : 1) * fmin(fabs(y) + 0.4 * other->with.reach, other->with.d);
}

/* Spacing and dodge, which push to the right. */
static double push_from(situation *at, const walker *self, const neighbour *other) {
    vec e = self->wants.course;
    double s = at->self.max_speed;
    double d = other->with.d;
    double q = other->nearness;
    double y = across_for_push(at, self, other);

    double intrusion = clamp(2 - d / other->with.reach, 0, 1);
    double delay = clamp((self->wants.speed - dot(other->with.other.velocity, e)) / s, 0, 2);
    double spacing = (1.1 * square(intrusion) + square(q) * (0.15 + 2.1 * delay)) * (y / d) *
                     (other->ahead / d + 0.25);

    double others_speed = other->wants.speed * dot(other->wants.course, e);
    double closing = clamp((self->wants.speed - others_speed) / s, 0, 2);
    double miss = miss_at(self, other, y);
    double dodge = 1.2 * closing * (1 + 4 * opposition(self, other)) * q *
                   positive(other->ahead / d) * positive(1 - fabs(miss) / 1.4);
    return spacing + (dodge > 0 && counts_as_left(at, other, miss) ? dodge : -dodge);
}

/* W */
static double push_from_wall(const situation *at, double room) {
    return 0.7 * square(positive(1 - (room / at->self.radius - 1) / 2));
}

typedef struct crowd {
    double crowding, example, headway, push; /* C, E, H and P */
} crowd;

static crowd feel_crowd(situation *at, const walker *self) {
    crowd felt = {
        .headway = INFINITY,
        .push = push_from_wall(at, self->seen.right) - push_from_wall(at, self->seen.left),
    };
    for (uint32_t i = 0; i < self->seen.count; i++) {
        neighbour other = meet(at, self, at->around->in_view[i]);
        felt.crowding += crowding_from(&other);
        felt.example += crowding_from(&other) * example_of(at, self, &other);
        felt.headway = fmin(felt.headway, gap_left_by(at, self, &other));
        felt.push -= push_from(at, self, &other);
    }
    felt.example /= felt.crowding + 0.025;
    return felt;
}

/* ---- Heading and speed ----------------------------------------------------------------------- */

static double fit_between_walls(const situation *at, const pedestrian_view *seen, double swerve) {
    double high = (seen->left / at->self.radius - 1.15) / 2.3;
    double low = -(seen->right / at->self.radius - 1.15) / 2.3;
    return low > high ? (low + high) / 2 : clamp(swerve, low, high);
}

/* ρ */
static double density_ahead(const walker *self, double crowding) {
    double range = self->model->range;
    double open =
        1 - pow(1 - self->seen.left / range, 3) / 2 - pow(1 - self->seen.right / range, 3) / 2;
    return 3 * (crowding + fmin(0.5 * crowding, 1 / M_PI)) / (square(range) * fmax(open, 0.1));
}

static double choose_speed(const situation *at, const walker *self, double density,
                           double usual_density, double headway) {
    const scene_pedestrian *model = self->model;
    double jam = model->jam_density;
    double relief = model->relief * positive(usual_density - density - 0.09 * jam);
    double felt = fmax(density - relief, 1e-6 * jam);
    double comfortable = (1 / sqrt(felt) - 1 / sqrt(jam)) / model->comfort_time;
    double tightness = positive(7 - (self->seen.left + self->seen.right) / at->self.radius);
    double time_gap = model->time_gap * (1 + 0.038 * square(tightness));
    double allowed = fmin(comfortable, headway / time_gap);
    double reachable =
        length(at->self.velocity) + model->acceleration * fmax(RESPONSE, at->scene->dt);
    return fmin(self->wants.speed, fmin(fmax(allowed, model->creep_speed), reachable));
}

static double get_used_to(const situation *at, double usual, double density) {
    return usual + (density - usual) * blend(at, density > usual ? 1.1 : 15);
}

static bool gives_way(situation *at, const walker *self) {
    close_calls *calls = &at->calls;
    vec e = self->wants.course;
    double blur = rounding_of(1);
    if (!is_below(calls, self->seen.left + self->seen.right, 7 * at->self.radius, calls->grain) ||
        !is_below(calls, dot(at->self.velocity, e), 0.1 * self->wants.speed, blur)) {
        return false;
    }
    for (uint32_t i = 0; i < self->seen.count; i++) {
        neighbour other = meet(at, self, at->around->in_view[i]);
        vec theirs = other.wants.course;
        if (is_below(calls, dot(e, theirs), -0.8, blur) &&
            is_below(calls, other.with.d, 1.4 * other.with.reach, other.blur) &&
            is_below(calls, 0, other.ahead, other.blur) &&
            is_below(calls, 2 * e.x + e.y, 2 * theirs.x + theirs.y, blur)) {
            return true;
        }
    }
    return false;
}

gait walk_among_others(situation *at) {
    walker self = {
        .model = &at->group->pedestrian,
        .wants = desire_of(at, at->group, &at->self, own_passage(at)),
    };
    vec e = self.wants.course;
    vec memory = at->memories[self.model->memory];
    double usual = memory.y;
    if (is_zero(e)) {
        /* With no course, nobody is ahead. */
        return (gait){.usual_density = get_used_to(at, usual, 0)};
    }
    self.seen = look_along_course(at, e);
    double swerve = fit_between_walls(at, &self.seen, memory.x);
    self.heading = normalise(add_times(e, swerve, perpendicular(e)));

    crowd felt = feel_crowd(at, &self);
    double density = density_ahead(&self, felt.crowding);
    vec v = at->self.velocity;
    vec aim = times(choose_speed(at, &self, density, usual, felt.headway), self.heading);
    if (gives_way(at, &self)) {
        aim = times(-self.wants.speed / 2, e);
    }
    swerve += (felt.push + 0.98 * felt.example - swerve) * blend(at, 0.15);
    return (gait){
        .velocity = limit(add_times(v, blend(at, RESPONSE), subtract(aim, v)), at->self.max_speed),
        .swerve = fit_between_walls(at, &self.seen, swerve),
        .usual_density = get_used_to(at, usual, density),
    };
}

/* Packs a group's neighbour behaviours into passes, and scales their sums for fixed point. */
#include "backend/pipeline/plan/plan.h"

#include "scene/scene_limits.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The errors in an acceleration that rounding may cause: of a mean, and of each push. */
#define MEAN_ERROR 2e-4
#define PUSH_ERROR 4e-5

/* Covers what rounding may add to a bound. */
#define MARGIN 1.01

/* The greatest power of two that takes `largest` to at most 2^TERM_BITS. */
static double scale_for(double largest) {
    int exponent = 0;
    double fraction = frexp(fmin(fmax(largest, 1e-9), 1e12), &exponent);
    return ldexp(fraction == 0.5 ? 2 : 1, TERM_BITS - exponent);
}

/* The longer a tally, the fewer bits each of its terms can have. `gain` turns an error in the mean
 * into one in the acceleration. */
static double scale_of_mean(plan *self, double largest_term, double gain) {
    uint32_t size = LONGEST_TALLY;
    while (size > 0 && gain * 0.5 / scale_for(size * largest_term) > MEAN_ERROR) {
        size /= 2;
    }
    if (size < self->rules.tally_size) {
        self->rules.tally_size = size;
    }
    return scale_for(fmax(size, 1) * largest_term);
}

static double scale_of_terms(plan *self, const scene_behaviour *source) {
    const scene_parameters *given = &source->parameters;
    double weight = fmax(fabs(source->weight), 1);
    double time = fmax(given->time_to_target, self->scene->dt);
    if (source->kind == BEHAVIOUR_COHESION) {
        double speed = given->max_speed == FROM_AGENT ? self->extremes.speed : given->max_speed;
        return scale_of_mean(self, (float)given->range, weight * speed / given->slow_radius / time);
    }
    if (source->kind == BEHAVIOUR_VELOCITY_MATCH) {
        return scale_of_mean(self, MARGIN * self->extremes.speed, weight / time);
    }
    if (source->kind != BEHAVIOUR_SEPARATION) {
        return 1;
    }
    /* This margin covers the kernel's rounding of the room that it divides by. */
    double room = given->range * (1 - 1e-6) - 2 * self->extremes.radius;
    double scale = scale_for(MARGIN * given->range / fmax(room, (double)LEAST_ROOM));
    if (weight * given->max_accel / scale > PUSH_ERROR) {
        self->rules.fine_pushes = true;
    }
    return scale;
}

static float view_of(double half_angle_deg) {
    if (half_angle_deg >= 180) {
        return -2; /* beyond any rounding */
    }
    double cosine = half_angle_deg == 90 ? 0 : cos(half_angle_deg * M_PI / 180);
    return (float)(cosine * fabs(cosine));
}

static uint32_t plan_among(plan *self, const scene_behaviour *source) {
    uint32_t words[MAX_GROUPS / 32 + 1];
    size_t size = (self->scene->group_count / 32 + 1) * sizeof *words;
    memset(words, source->among ? 0 : 0xFF, size);
    for (uint32_t k = 0; source->among && k < source->among_count; k++) {
        words[source->among[k] / 32] |= 1U << (source->among[k] % 32);
    }
    uint32_t first = (uint32_t)(self->group_bits.size / sizeof *words);
    table_append(&self->group_bits, words, size);
    if (source->among && self->scene->group_count > 1) {
        self->rules.picks_groups = true;
    }
    return first;
}

static sensor sensor_from(plan *self, const scene_behaviour *source, uint32_t column) {
    const scene_parameters *given = &source->parameters;
    return (sensor){
        .range = fmaxf((float)given->range, FLT_MIN), /* 0 would leave the column unwritten */
        .view = view_of(given->half_angle_deg),
        .scale = (float)scale_of_terms(self, source),
        .margin = (float)given->distance_between,
        .among = plan_among(self, source),
        .sensed = column,
    };
}

void plan_senses(plan *self, const scene_group *source, group *out, behaviour *behaviours) {
    sense_pass passes[MOST_BEHAVIOURS] = {0};
    uint32_t seen[SENSE_KIND_COUNT] = {0};
    uint32_t columns = 0;
    for (uint32_t place = 0; place < source->behaviour_count; place++) {
        const scene_behaviour *given = &source->behaviours[place];
        if (given->kind >= SENSE_KIND_COUNT) {
            continue;
        }
        behaviours[place].sensed = columns;
        passes[seen[given->kind]++].sensors[given->kind] = sensor_from(self, given, columns++);
        if (seen[given->kind] > out->pass_count) {
            out->pass_count = seen[given->kind];
        }
    }

    out->first_pass = self->passes.count;
    for (uint32_t pass = 0; pass < out->pass_count; pass++) {
        table_append(&self->passes, &passes[pass], sizeof *passes);
    }
    if (out->pass_count > self->rules.most_passes) {
        self->rules.most_passes = out->pass_count;
    }
    if (columns > self->sensed_columns) {
        self->sensed_columns = columns;
    }
}

/* The best velocity is the wish itself or lies on the boundary of a limit, so every boundary is
 * tried. The fall-back is the same search with the neighbours' limits eased just enough. */
#include "backend/reference/crowd/linear_program.h"

/* Enough to narrow an interval to the last bit of a double. */
#define BISECTIONS 56

void add_limit(linear_program *program, half_space bound) {
    for (uint32_t i = 0; i < program->count; i++) {
        vec m = program->limits[i].m;
        if (fabs(cross_2d(m, bound.m)) <= PARALLEL_SINE) {
            bound.m = times(dot(m, bound.m) > 0 ? 1 : -1, m);
            break;
        }
    }
    program->limits[program->count++] = bound;
}

static half_space eased(const linear_program *program, uint32_t i, double easing) {
    half_space bound = program->limits[i];
    bound.b += i < program->wall_count ? 0 : easing;
    return bound;
}

static bool meets_all(const linear_program *program, double easing, vec u) {
    for (uint32_t i = 0; i < program->count; i++) {
        half_space bound = eased(program, i, easing);
        if (excess(&bound, u) > 0) {
            return false;
        }
    }
    return true;
}

/* The points foot + t·along of a boundary, for t from low to high. */
typedef struct chord {
    vec foot, along;
    double low, high;
} chord;

static void cut_chord(chord *part, const half_space *own, const half_space *other) {
    double sine = dot(part->along, other->m);
    if (sine > PARALLEL_SINE) {
        part->high = fmin(part->high, -excess(other, part->foot) / sine);
    } else if (sine < -PARALLEL_SINE) {
        part->low = fmax(part->low, -excess(other, part->foot) / sine);
    } else if ((dot(own->m, other->m) > 0 ? own->b : -own->b) > other->b) {
        part->low = INFINITY;
    }
}

/* False if no point of limit i's boundary meets the speed limit and all the others. */
static bool best_on_boundary(const linear_program *program, uint32_t i, double easing, vec *best) {
    half_space own = eased(program, i, easing);
    double s = program->max_speed;
    if (fabs(own.b) > s) {
        return false;
    }
    double half = sqrt(s * s - own.b * own.b);
    chord part = {times(own.b, own.m), perpendicular(own.m), -half, half};
    for (uint32_t j = 0; j < program->count && part.low <= part.high; j++) {
        half_space other = eased(program, j, easing);
        cut_chord(&part, &own, &other);
    }
    double t = clamp(dot(program->wish, part.along), part.low, part.high);
    *best = add_times(part.foot, t, part.along);
    return part.low <= part.high;
}

/* False if no velocity meets the limits. */
static bool best_within(const linear_program *program, double easing, vec *best) {
    *best = limit(program->wish, program->max_speed);
    if (meets_all(program, easing, *best)) {
        return true;
    }
    double least = INFINITY;
    for (uint32_t i = 0; i < program->count; i++) {
        vec candidate;
        if (best_on_boundary(program, i, easing, &candidate) &&
            length(subtract(candidate, program->wish)) < least) {
            least = length(subtract(candidate, program->wish));
            *best = candidate;
        }
    }
    return least < INFINITY;
}

double least_excess(const linear_program *program) {
    if (program->count == program->wall_count) {
        return -INFINITY;
    }
    double at_rest = -INFINITY;
    for (uint32_t i = program->wall_count; i < program->count; i++) {
        at_rest = fmax(at_rest, -program->limits[i].b);
    }
    /* No velocity changes an excess by more than its length. */
    double too_little = at_rest - 2 * program->max_speed;
    double enough = at_rest + 2 * program->max_speed;
    for (int i = 0; i < BISECTIONS; i++) {
        double easing = (too_little + enough) / 2;
        vec best;
        if (best_within(program, easing, &best)) {
            enough = easing;
        } else {
            too_little = easing;
        }
    }
    return enough;
}

vec choose_velocity(const linear_program *program) {
    vec best;
    if (best_within(program, 0, &best) || best_within(program, least_excess(program), &best)) {
        return best;
    }
    /* Only rounding can lose standing still, where walls allow nothing else. */
    return vec_zero();
}

#include "backend/reference/crowd/nearest.h"

#include "backend/reference/walls.h"

#define MAX_IN_HAND 12

/* ---- Finding a broken limit ------------------------------------------------------------------ */

/* The limit that `u` exceeds most, of those seen so far. */
typedef struct breach {
    vec u;
    half_space bound;
    double excess;
} breach;

static void consider(breach *worst, half_space bound) {
    if (excess(&bound, worst->u) > worst->excess) {
        worst->bound = bound;
        worst->excess = excess(&bound, worst->u);
    }
}

static double stride(const situation *at) {
    return at->self.max_speed * at->scene->dt;
}

static void consider_wall(situation *at, clearance wall, const piece *shape, void *context) {
    (void)shape;
    double gap = wall.distance - at->self.radius;
    if (gap < stride(at)) {
        double blur = at->calls.grain * (1 + stride(at) / wall.distance);
        consider(context,
                 (half_space){.m = times(-1, wall.normal), .b = fmax(gap, 0), .blur = blur});
    }
}

static breach worst_contact(const confines *within, vec u) {
    breach worst = {.u = u, .excess = -INFINITY};
    for (uint32_t i = 0; i < within->count; i++) {
        consider(&worst, within->limits[i]);
    }
    return worst;
}

static bool is_broken(situation *at, const breach *worst, double blur) {
    return is_below(&at->calls, 1e-5 * stride(at), worst->excess, blur + worst->bound.blur);
}

bool breaks_a_contact(situation *at, const confines *within, vec u) {
    breach worst = worst_contact(within, u);
    return is_broken(at, &worst, 0);
}

/* ---- Solving within the limits in hand ------------------------------------------------------- */

/* All of space, a plane, a line or a point. */
typedef struct flat {
    vec point;      /* the one nearest to u */
    vec normals[3]; /* at right angles to each other */
    uint32_t normal_count;
} flat;

/* Narrows a flat to where it meets a boundary. False if the two are parallel. */
static bool narrow(flat *part, const half_space *bound) {
    vec across = bound->m;
    for (uint32_t i = 0; i < part->normal_count; i++) {
        across = add_times(across, -dot(across, part->normals[i]), part->normals[i]);
    }
    if (part->normal_count == 3 || length(across) <= PARALLEL_SINE) {
        return false;
    }
    part->point = add_times(part->point, -excess(bound, part->point) / dot(across, across), across);
    part->normals[part->normal_count++] = normalise(across);
    return true;
}

/* The point of a flat that is nearest to u within `count` limits. If one more limit rules out the
 * best point so far, the new best lies on its boundary. */
static vec solve_on(const flat *part, const half_space *limits, uint32_t count) {
    vec best = part->point;
    for (uint32_t i = 0; i < count; i++) {
        flat boundary = *part;
        if (excess(&limits[i], best) > 0 && narrow(&boundary, &limits[i])) {
            best = solve_on(&boundary, limits, i);
        }
    }
    return best;
}

static bool is_in_hand(const half_space *in_hand, uint32_t count, const half_space *bound) {
    for (uint32_t i = 0; i < count; i++) {
        if (in_hand[i].b == bound->b && is_zero(subtract(in_hand[i].m, bound->m))) {
            return true;
        }
    }
    return false;
}

vec nearest(situation *at, confines *within, vec u) {
    half_space in_hand[MAX_IN_HAND];
    vec best = u;
    for (uint32_t count = 0;; count++) {
        breach worst = worst_contact(within, best);
        visit_walls(at, at->self.radius + stride(at), consider_wall, &worst);
        if (is_in_hand(in_hand, count, &worst.bound) || !is_broken(at, &worst, within->blur)) {
            return best;
        }
        if (count == MAX_IN_HAND) {
            return vec_zero();
        }
        in_hand[count] = worst.bound;
        within->blur = fmax(within->blur, worst.bound.blur);
        flat boundary = {.point = u};
        narrow(&boundary, &worst.bound);
        best = solve_on(&boundary, in_hand, count);
    }
}

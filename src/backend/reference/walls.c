#include "backend/reference/walls.h"

#include "backend/reference/space.h"
#include "scene/doors.h"

/* A ray is swept as a ball this small, which gives it the normal just before contact. */
#define THINNEST 1e-9

/* A single-precision sweep cannot close the last hair of a gap, so a ball that comes within this
 * share of its radius, plus this length, may fairly count as touching. */
#define TOUCH_SHARE 1e-6
#define TOUCH_LENGTH 1e-7

/* Enough to narrow [0, 1] to the last bit of a double. */
#define BISECTIONS 56

/* ---- Sweeping one piece ---------------------------------------------------------------------- */

/* One image of a piece, placed so that the sweep starts at zero. A piece is convex, so along the
 * sweep the distance to it falls and then rises, and bisection finds all that we need. */
typedef struct approach {
    uint32_t dims;
    piece wall;
    vec travel;
} approach;

static clearance clear_at(const approach *line, double t) {
    return clear_of(line->dims, &line->wall, times(t, line->travel));
}

static double closest_fraction(const approach *line) {
    double closing = 0;
    double receding = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double t = (closing + receding) / 2;
        if (dot(clear_at(line, t).normal, line->travel) < 0) {
            closing = t;
        } else {
            receding = t;
        }
    }
    return closing;
}

/* Where the distance falls to `level`, given that it has by `inside`. */
static double crossing_fraction(const approach *line, double level, double inside) {
    double outside = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        double t = (outside + inside) / 2;
        if (clear_at(line, t).distance > level) {
            outside = t;
        } else {
            inside = t;
        }
    }
    return outside;
}

static contact contact_at(const approach *line, double t) {
    clearance there = clear_at(line, t);
    return (contact){
        .fraction = t,
        .point = add_times(times(t, line->travel), -there.distance, there.normal),
        .normal = there.normal,
        .is_edge = line->wall.kind == PIECE_EDGE,
    };
}

static bool meet_piece(close_calls *calls, const approach *line, const sweep *ball, contact *met) {
    double radius = fmax(ball->radius, THINNEST);
    double reach = length(ball->travel);
    clearance start = clear_at(line, 0);
    if (start.distance > 2 * (radius + reach)) {
        return false;
    }
    if (line->wall.kind == PIECE_SPHERE || line->wall.kind == PIECE_SEGMENT) {
        note_size(calls, line->wall.radius + length(line->wall.run));
    }

    double blur = reach * (rounding_of(1) + calls->grain / fmax(start.distance, radius));
    bool has_sunk = line->wall.kind != PIECE_EDGE && start.distance < radius - ball->grain;
    double least_retreat = has_sunk ? ball->grain / 2 : 0;
    if (!is_below(calls, dot(start.normal, line->travel), least_retreat,
                  blur + ball->travel_blur + least_retreat)) {
        return false;
    }
    double touch_blur = calls->grain + TOUCH_SHARE * radius + TOUCH_LENGTH;
    if (!is_below(calls, radius, start.distance, touch_blur)) {
        *met = contact_at(line, 0);
        return !ball->ignores_touching;
    }
    double closest = closest_fraction(line);
    double least = clear_at(line, closest).distance;
    if (is_below(calls, radius, least, touch_blur)) {
        return false;
    }
    /* This is the radius, unless a near miss is being tried as an equally narrow hit. */
    double level = least + fabs(radius - least);
    *met = contact_at(line, crossing_fraction(line, level, closest));
    return true;
}

/* ---- Sweeping them all ----------------------------------------------------------------------- */

static size_t first_door(const situation *at) {
    return at->around->piece_count - at->scene->door_count;
}

static bool is_open_door(const situation *at, size_t number) {
    return number >= first_door(at) &&
           scene_door_is_open(at->scene, (uint32_t)(number - first_door(at)), at->everyone->step);
}

/* In widths. Only a body or a wall that is far larger than its world could reach more. */
#define FARTHEST_IMAGE 4

/* The images of a piece that a sweep could reach: each is shifted by a whole number of widths,
 * from `first` to `last`, on each axis. */
typedef struct images {
    vec width;
    long first[3], last[3];
} images;

static images images_near(vec widths, const piece *wall, const sweep *ball) {
    images near = {0};
    double reach = 1.001 * (length(ball->travel) + ball->radius + wall->radius);
    for (int axis = 0; axis < 3; axis++) {
        if (wall->kind != PIECE_EDGE && isfinite(widths.at[axis])) {
            double start = wall->start.at[axis] - ball->start.at[axis];
            double end = start + wall->run.at[axis];
            near.width.at[axis] = widths.at[axis];
            double first = ceil((-reach - fmax(start, end)) / widths.at[axis]);
            double last = floor((reach - fmin(start, end)) / widths.at[axis]);
            double nearest = round((first + last) / 2);
            near.first[axis] = lround(fmax(first, nearest - FARTHEST_IMAGE));
            near.last[axis] = lround(fmin(last, nearest + FARTHEST_IMAGE));
        }
    }
    return near;
}

static long count_on_axis(const images *near, int axis) {
    return near->last[axis] < near->first[axis] ? 0 : near->last[axis] - near->first[axis] + 1;
}

/* False past the last image. */
static bool find_shift(const images *near, long index, vec *shift) {
    for (int axis = 2; axis >= 0; axis--) {
        long count = count_on_axis(near, axis);
        if (count == 0) {
            return false;
        }
        shift->at[axis] = (double)(near->first[axis] + index % count) * near->width.at[axis];
        index /= count;
    }
    return index == 0;
}

/* How far along its travel rounding may have moved a contact: further, the more it glances. */
static double blur_of(const situation *at, const sweep *ball, const contact *met) {
    double incidence = fabs(dot(met->normal, normalise(ball->travel)));
    return at->calls.grain / fmax(incidence, 1e-3);
}

static void sweep_image(situation *at, const sweep *ball, const piece *wall, vec shift,
                        contact *first) {
    approach line = {at->scene->dims, *wall, ball->travel};
    line.wall.start = add(subtract(wall->start, ball->start), shift);
    contact met;
    if (!meet_piece(&at->calls, &line, ball, &met)) {
        return;
    }
    if (!is_zero(shift)) {
        note_size(&at->calls, fmax(largest_coordinate(shift), wrap_size(at->scene)));
    }
    double reach = length(ball->travel);
    if (first->fraction == INFINITY ||
        is_below(&at->calls, met.fraction * reach, first->fraction * reach,
                 blur_of(at, ball, &met) + blur_of(at, ball, first))) {
        *first = met;
    }
}

bool first_contact(situation *at, const sweep *ball, contact *first) {
    *first = (contact){.fraction = INFINITY};
    if (is_zero(ball->travel)) {
        return false;
    }
    vec widths = wrap_widths(at->scene);
    for (size_t i = 0; i < at->around->piece_count; i++) {
        const piece *wall = &at->around->pieces[i];
        images near = images_near(widths, wall, ball);
        vec shift;
        for (long image = 0; find_shift(&near, image, &shift) && !is_open_door(at, i); image++) {
            sweep_image(at, ball, wall, shift, first);
        }
    }
    return first->fraction < INFINITY;
}

double longest_sweep(const throng_scene *scene) {
    if (!scene_has_walls(scene)) {
        return INFINITY;
    }
    vec widths = wrap_widths(scene);
    return fmin(widths.x, fmin(widths.y, widths.z)) / 2;
}

/* ---- The walls round an agent ---------------------------------------------------------------- */

void visit_walls(situation *at, double range, wall_visitor *visitor, void *context) {
    vec widths = wrap_widths(at->scene);
    /* However vast the range, nearer images hide those that are more than two widths away. */
    double widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        widest = isfinite(widths.at[axis]) ? fmax(widest, widths.at[axis]) : widest;
    }
    sweep ball = {.start = at->self.position, .radius = fmin(range, 2 * widest)};
    double size = size_from_origin(at->scene, ball.start) + range;
    for (size_t i = 0; i < at->around->piece_count; i++) {
        const piece *wall = &at->around->pieces[i];
        images near = images_near(widths, wall, &ball);
        vec shift;
        for (long image = 0; find_shift(&near, image, &shift) && !is_open_door(at, i); image++) {
            clearance found = clear_of(at->scene->dims, wall, subtract(ball.start, shift));
            if (found.distance > TINY_LENGTH && found.distance < 1.001 * range + grain_of(size)) {
                double extent = wall->kind == PIECE_BOX ? 0 : wall->radius + length(wall->run);
                note_size(&at->calls, fmax(size, fmax(extent, largest_coordinate(shift))));
                piece seen = *wall;
                seen.start = add(subtract(wall->start, ball.start), shift);
                visitor(at, found, &seen, context);
            }
        }
    }
}

bool is_near_a_door(const situation *at, double range) {
    sweep ball = {.start = at->self.position, .radius = fmin(range, longest_sweep(at->scene))};
    for (size_t i = first_door(at); i < at->around->piece_count; i++) {
        const piece *door = &at->around->pieces[i];
        images near = images_near(wrap_widths(at->scene), door, &ball);
        vec shift;
        for (long image = 0; find_shift(&near, image, &shift); image++) {
            if (clear_of(at->scene->dims, door, subtract(ball.start, shift)).distance <= range) {
                return true;
            }
        }
    }
    return false;
}

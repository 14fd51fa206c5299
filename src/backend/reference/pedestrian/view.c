/* The room that walls leave a pedestrian, and the neighbours that they do not hide. */
#include "backend/reference/pedestrian/pedestrian.h"

#include "backend/reference/crowd/pair.h"
#include "backend/reference/walls.h"

static bool hides(close_calls *calls, vec a, vec b, vec x) {
    if (cross_2d(a, b) < 0) {
        return hides(calls, b, a, x);
    }
    double past_first = cross_2d(a, x);
    double before_second = cross_2d(x, b);
    double behind = past_first + before_second - cross_2d(a, b);
    double margin = fmin(fmin(past_first / length(a), before_second / length(b)),
                         behind / length(subtract(b, a)));
    double blur = calls->grain * (1 + length(x) / fmin(length(a), length(b)));
    bool is_hidden = past_first >= 0 && before_second >= 0 && behind > 0;
    return call(calls, (finding){is_hidden, fabs(margin) <= blur});
}

static void look_past_screen(situation *at, vec start, vec run, pedestrian_view *seen) {
    const agent_state **in_view = at->around->in_view;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < seen->count; i++) {
        if (!hides(&at->calls, start, add(start, run), pair_with(at, in_view[i]).x)) {
            in_view[kept++] = in_view[i];
        }
    }
    seen->count = kept;
}

/* A piece at the very end of the range takes no room and hides nobody, so that is no close call. */
static void look_at_wall(situation *at, clearance wall, const piece *shape, void *context) {
    pedestrian_view *seen = context;
    if (wall.distance >= at->group->pedestrian.range) {
        return;
    }
    double leftwards = cross_2d(seen->course, times(-1, wall.normal));
    if (leftwards > 0) {
        seen->left = fmin(seen->left, wall.distance / leftwards);
    } else if (leftwards < 0) {
        seen->right = fmin(seen->right, wall.distance / -leftwards);
    }
    if (shape->kind == PIECE_SEGMENT || shape->kind == PIECE_BOX) {
        look_past_screen(at, shape->start, shape->run, seen);
    }
    if (shape->kind == PIECE_BOX) {
        look_past_screen(at, add(shape->start, vec_of(shape->run.x, 0, 0)),
                         vec_of(-shape->run.x, shape->run.y, 0), seen);
    }
}

pedestrian_view look_along_course(situation *at, vec course) {
    double range = at->group->pedestrian.range;
    pedestrian_view seen = {.course = course, .left = range, .right = range};
    for (uint32_t i = 0; i < at->nearby_count; i++) {
        pair with = pair_with(at, at->around->nearby[i]);
        if (is_below(&at->calls, with.d, range, with.blur) &&
            is_below(&at->calls, TINY_LENGTH, with.d, with.blur) &&
            is_below(&at->calls, -with.d / 4, dot(with.x, course), with.blur)) {
            at->around->in_view[seen.count++] = at->around->nearby[i];
        }
    }
    visit_walls(at, range, look_at_wall, &seen);
    return seen;
}

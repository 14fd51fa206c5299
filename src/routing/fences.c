#include "routing/fences.h"

#include "routing/gaps.h"
#include "support/memory.h"

/* A passage wider than this counts as open ground. */
#define WIDEST_ROOM_IN_RADII 60

/* Directions whose sine is below this are parallel. */
#define PARALLEL 1e-12

enum {
    DISC_SIDES = 16
};

/* The directions in which walls leave a vertex. */
typedef struct spokes {
    xy right, left;
    bool any, surround;
    uint32_t post;
} spokes;

typedef struct vertex_survey {
    const barriers *walls;
    barrier_list vertices;
    spokes *of; /* by vertex */
    fences *out;
} vertex_survey;

static void add_spoke(spokes *known, xy direction) {
    if (!known->any) {
        *known = (spokes){.right = direction, .left = direction, .any = true};
        return;
    }
    double past_right = xy_cross(known->right, direction);
    double short_of_left = xy_cross(direction, known->left);
    if (past_right >= -PARALLEL && short_of_left >= -PARALLEL &&
        xy_dot(direction, xy_add(known->right, known->left)) > 0) {
        return;
    }
    if (past_right > PARALLEL) {
        known->left = direction;
    } else if (short_of_left > PARALLEL) {
        known->right = direction;
    } else {
        known->surround = true;
    }
}

static void add_spokes(void *context, uint32_t point, const barrier *wall, xy nearest) {
    vertex_survey *survey = context;
    double tolerance = survey->walls->tolerance;
    if (wall->radius > 0) {
        return;
    }
    xy forward = xy_unit(xy_subtract(wall->b, wall->a));
    if (xy_distance(nearest, wall->b) > tolerance) {
        add_spoke(&survey->of[point], forward);
    }
    if (xy_distance(nearest, wall->a) > tolerance) {
        add_spoke(&survey->of[point], xy_scale(forward, -1));
    }
}

static xy inward_of(const spokes *known) {
    /* Near half a turn, the sum of the two has no direction to speak of. */
    xy across = xy_left(xy_subtract(known->right, known->left));
    return xy_unit(xy_add(xy_add(known->right, known->left), across));
}

static bool juts_out(const vertex_survey *survey, uint32_t point) {
    const spokes *known = &survey->of[point];
    xy step = xy_scale(inward_of(known), 1024 * survey->walls->tolerance);
    return known->any && !known->surround &&
           barriers_face(survey->walls, xy_subtract(survey->vertices.at[point].a, step));
}

static bool survey_vertices(const barriers *walls, const barrier_list *among, fences *out,
                            vertex_survey *survey) {
    bool failed = false;
    *survey = (vertex_survey){walls, list_vertices(among, &failed), NULL, out};
    survey->of = memory_zeroed(survey->vertices.count + 1, sizeof *survey->of);
    if (failed || !survey->of) {
        return false;
    }
    return visit_near_pairs(&survey->vertices, among, walls->tolerance, walls->effort, add_spokes,
                            survey);
}

static void survey_destroy(vertex_survey *survey) {
    memory_release(survey->vertices.at);
    memory_release(survey->of);
}

/* ---- Posts ----------------------------------------------------------------------------------- */

/* A wall narrows the way round a post if it lies across that way, and not beside the post. */
static void narrow_room(void *context, uint32_t point, const barrier *wall, xy nearest) {
    vertex_survey *survey = context;
    const barrier *vertex = &survey->vertices.at[point];
    const spokes *known = &survey->of[point];
    double span = xy_distance(nearest, vertex->a);
    if (known->post == NO_POST || span <= survey->walls->tolerance) {
        return;
    }
    xy towards = xy_scale(xy_subtract(nearest, vertex->a), 1 / span);
    bool is_across = vertex->radius > 0 || xy_dot(towards, inward_of(known)) < -0.5 ||
                     greater(xy_dot(towards, known->right), xy_dot(towards, known->left)) < 1e-6;
    double width = span - vertex->radius - wall->radius;
    route_post *post = &survey->out->posts.at[known->post];
    if (is_across && width < (double)post->room) {
        post->room = (float)greater(width, 0);
    }
}

static bool find_posts(vertex_survey *survey, double radius) {
    bool failed = false;
    fences *out = survey->out;
    double widest = WIDEST_ROOM_IN_RADII * radius;
    for (uint32_t i = 0; i < survey->vertices.count; i++) {
        const barrier *vertex = &survey->vertices.at[i];
        survey->of[i].post = NO_POST;
        if (vertex->radius > 0 || juts_out(survey, i)) {
            xy inward = vertex->radius > 0 ? (xy){0, 0} : inward_of(&survey->of[i]);
            route_post post = {{(float)vertex->a.x, (float)vertex->a.y},
                               {(float)inward.x, (float)inward.y},
                               (float)vertex->radius,
                               (float)widest};
            survey->of[i].post = out->posts.count;
            APPEND(out->posts, post, &failed);
        }
    }
    return !failed && visit_near_pairs(&survey->vertices, &survey->walls->all, widest,
                                       survey->walls->effort, narrow_room, survey);
}

/* ---- Segments and corners -------------------------------------------------------------------- */

static xy disc_vertex(const barrier *disc, int index) {
    static const xy first_quarter[DISC_SIDES / 4] = {{1, 0},
                                                     {0.9238795325112867, 0.3826834323650898},
                                                     {0.7071067811865476, 0.7071067811865476},
                                                     {0.3826834323650898, 0.9238795325112867}};
    xy direction = first_quarter[index % (DISC_SIDES / 4)];
    for (int quarter = 0; quarter < index / (DISC_SIDES / 4) % 4; quarter++) {
        direction = xy_left(direction);
    }
    return xy_add(disc->a, xy_scale(direction, disc->radius));
}

static bool list_segments(const barriers *walls, double radius, barrier_list *segments) {
    gap_list gaps = {0};
    bool failed = !find_gaps(walls, radius, &gaps);
    for (uint32_t i = 0; i < gaps.count; i++) {
        APPEND(*segments, gaps.at[i].bar, &failed);
    }
    memory_release(gaps.at);
    for (uint32_t i = 0; i < walls->all.count; i++) {
        const barrier *wall = &walls->all.at[i];
        if (wall->radius == 0) {
            APPEND(*segments, *wall, &failed);
        }
        for (int side = 0; wall->radius > 0 && side < DISC_SIDES; side++) {
            barrier chord = {disc_vertex(wall, side), disc_vertex(wall, side + 1), 0};
            APPEND(*segments, chord, &failed);
        }
    }
    return !failed;
}

typedef struct post_match {
    vertex_survey *corners;
    const vertex_survey *posts;
} post_match;

/* A corner belongs to the post that it stands on, or on whose rim it is. */
static void match_post(void *context, uint32_t point, const barrier *post, xy nearest) {
    const post_match *match = context;
    uint32_t number = match->posts->of[post - match->posts->vertices.at].post;
    double depth = post->radius - xy_distance(nearest, match->corners->vertices.at[point].a);
    if (number != NO_POST && depth <= match->posts->walls->tolerance) {
        match->corners->of[point].post = number;
    }
}

static bool find_corners(vertex_survey *survey, const vertex_survey *posts) {
    for (uint32_t i = 0; i < survey->vertices.count; i++) {
        survey->of[i].post = NO_POST;
    }
    post_match match = {survey, posts};
    bool failed = !visit_near_pairs(&survey->vertices, &posts->vertices, survey->walls->tolerance,
                                    survey->walls->effort, match_post, &match);
    for (uint32_t i = 0; i < survey->vertices.count; i++) {
        const spokes *known = &survey->of[i];
        if (known->post != NO_POST && known->any && !known->surround) {
            corner found = {survey->vertices.at[i].a, known->right, known->left, known->post};
            APPEND(survey->out->corners, found, &failed);
        }
    }
    return !failed;
}

bool fences_create(const barriers *walls, double radius, fences *out) {
    *out = (fences){0};
    vertex_survey posts = {0};
    vertex_survey corners = {0};
    bool done = survey_vertices(walls, &walls->all, out, &posts) && find_posts(&posts, radius) &&
                list_segments(walls, radius, &out->segments) &&
                survey_vertices(walls, &out->segments, out, &corners) &&
                find_corners(&corners, &posts);
    survey_destroy(&posts);
    survey_destroy(&corners);
    return done;
}

void fences_destroy(fences *self) {
    memory_release(self->segments.at);
    memory_release(self->corners.at);
    memory_release(self->posts.at);
}

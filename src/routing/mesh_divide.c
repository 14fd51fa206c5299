/* Cutting the plane: in halves while a part is crowded, and then along its fences. */
#include "routing/mesh.h"
#include "support/memory.h"

/* Beyond any coordinate that a scene may have. */
#define FAR_AWAY 4e9

/* Plans are drawn on round numbers, and a line that all but met a corner would leave slivers. */
#define NEARLY_HALF 0.4886025119029199

enum {
    MOST_FENCES_TO_CUT_ALONG = 4,
    MOST_POSTS_IN_CELL = 4,
    DEEPEST_CUT = 1000,      /* which bounds the stack */
    JOINT_IN_TOLERANCES = 16 /* a narrower opening is only rounding where fences meet */
};

typedef LIST(stretch) stretch_list;

/* A convex part of the plane that is still to be divided. */
typedef struct region {
    LIST(xy) outline; /* anticlockwise */
    stretch_list fences;
    LIST(uint32_t) posts;
    bool is_known_free;
} region;

typedef struct divider {
    mesh *mesh;
    const barriers *walls;
    double reach;
    double largest_cell; /* few windows shine into a small cell */
    uint32_t depth;
    uint32_t left_cell; /* while portals are found */
    uint32_t right_branch;
    bool failed;
} divider;

static void region_destroy(region *part) {
    memory_release(part->outline.at);
    memory_release(part->fences.at);
    memory_release(part->posts.at);
}

static rectangle region_box(const region *part) {
    rectangle box = rectangle_round(part->outline.at[0]);
    for (uint32_t i = 1; i < part->outline.count; i++) {
        box = rectangle_with(box, part->outline.at[i]);
    }
    return box;
}

static xy region_middle(const region *part) {
    xy sum = {0, 0};
    for (uint32_t i = 0; i < part->outline.count; i++) {
        sum = xy_add(sum, part->outline.at[i]);
    }
    return xy_scale(sum, 1.0 / part->outline.count);
}

/* ---- Sharing a region between the two sides of a line ---------------------------------------- */

/* Also sets the line's ends to where it crosses the outline. */
static void share_outline(divider *work, const region *whole, stretch *line, region sides[2]) {
    line->low = INFINITY;
    line->high = -INFINITY;
    for (uint32_t i = 0; i < whole->outline.count; i++) {
        xy from = whole->outline.at[i];
        xy to = whole->outline.at[(i + 1) % whole->outline.count];
        double here = stretch_height(line, from);
        double there = stretch_height(line, to);
        APPEND(sides[here > 0].outline, from, &work->failed);
        if ((here > 0) != (there > 0)) {
            double t = stretch_place(line, xy_between(from, to, here / (here - there)));
            line->low = lesser(line->low, t);
            line->high = greater(line->high, t);
            APPEND(sides[0].outline, stretch_at(line, t), &work->failed);
            APPEND(sides[1].outline, stretch_at(line, t), &work->failed);
        }
    }
}

/* Fences that lie on the line go into `blocked`, as stretches of it. */
static void share_fences(divider *work, const region *whole, const stretch *line, region sides[2],
                         stretch_list *blocked) {
    double tolerance = work->mesh->tolerance;
    for (uint32_t i = 0; i < whole->fences.count; i++) {
        const stretch *fence = &whole->fences.at[i];
        const xy ends[2] = {stretch_at(fence, fence->low), stretch_at(fence, fence->high)};
        const double heights[2] = {stretch_height(line, ends[0]), stretch_height(line, ends[1])};
        const bool reaches[2] = {lesser(heights[0], heights[1]) < -tolerance,
                                 greater(heights[0], heights[1]) > tolerance};
        if (!reaches[0] && !reaches[1]) {
            const double places[2] = {stretch_place(line, ends[0]), stretch_place(line, ends[1])};
            stretch covered = *line;
            covered.low = lesser(places[0], places[1]);
            covered.high = greater(places[0], places[1]);
            APPEND(*blocked, covered, &work->failed);
        }
        for (int side = 0; side < 2; side++) {
            stretch part = *fence;
            double sign = side ? 1 : -1;
            if (reaches[0] && reaches[1]) {
                stretch_keep(&part, sign * stretch_height(line, fence->origin),
                             sign * xy_cross(line->direction, fence->direction));
            }
            if (reaches[side]) {
                APPEND(sides[side].fences, part, &work->failed);
            }
        }
    }
}

static void share_posts(divider *work, const region *whole, const stretch *line, region sides[2]) {
    for (uint32_t i = 0; i < whole->posts.count; i++) {
        const route_post *post = &work->mesh->fences.posts.at[whole->posts.at[i]];
        double height = stretch_height(line, (xy){post->centre[0], post->centre[1]});
        double reach = 1.01 * work->reach + (double)post->radius;
        if (height < reach) {
            APPEND(sides[0].posts, whole->posts.at[i], &work->failed);
        }
        if (height > -reach) {
            APPEND(sides[1].posts, whole->posts.at[i], &work->failed);
        }
    }
}

/* ---- Portals --------------------------------------------------------------------------------- */

static void add_portal(void *context, uint32_t right_cell, stretch part) {
    divider *work = context;
    if (part.high - part.low > JOINT_IN_TOLERANCES * work->mesh->tolerance) {
        APPEND(work->mesh->portals, ((portal){part, {right_cell, work->left_cell}}), &work->failed);
    }
}

static void look_across(void *context, uint32_t left_cell, stretch part) {
    divider *work = context;
    work->left_cell = left_cell;
    mesh_visit_beside(work->mesh, work->right_branch, part, -1, add_portal, work);
}

static int compare_starts(const void *left, const void *right) {
    const stretch *a = left;
    const stretch *b = right;
    return a->low != b->low ? compare_numbers(a->low, b->low) : compare_numbers(a->high, b->high);
}

static void find_portals(divider *work, const split *cut, stretch_list *blocked) {
    list_sort(blocked->at, blocked->count, sizeof *blocked->at, compare_starts);
    work->right_branch = cut->branches[0];
    stretch open = cut->line;
    for (uint32_t i = 0; i <= blocked->count; i++) {
        bool is_last = i == blocked->count;
        open.high = is_last ? cut->line.high : lesser(cut->line.high, blocked->at[i].low);
        if (open.high > open.low) {
            mesh_visit_beside(work->mesh, cut->branches[1], open, 1, look_across, work);
        }
        open.low = is_last ? open.low : greater(open.low, blocked->at[i].high);
    }
}

/* ---- Dividing -------------------------------------------------------------------------------- */

static uint32_t add_cell(divider *work, const region *part, bool is_free, uint32_t parent) {
    mesh *out = work->mesh;
    cell made = {.parent = parent,
                 .first_vertex = out->vertices.count,
                 .vertex_count = is_free ? part->outline.count : 0,
                 .first_post = out->near_posts.count,
                 .post_count = is_free ? part->posts.count : 0,
                 .is_free = is_free};
    for (uint32_t i = 0; i < made.vertex_count; i++) {
        APPEND(out->vertices, part->outline.at[i], &work->failed);
    }
    for (uint32_t i = 0; i < made.post_count; i++) {
        APPEND(out->near_posts, part->posts.at[i], &work->failed);
    }
    APPEND(out->cells, made, &work->failed);
    return ROUTE_CELL | (out->cells.count - 1);
}

static stretch halving_line(rectangle box) {
    bool is_wide = box.high.x - box.low.x >= box.high.y - box.low.y;
    return (stretch){.origin = xy_between(box.low, box.high, NEARLY_HALF),
                     .direction = is_wide ? (xy){0, 1} : (xy){1, 0}};
}

static stretch longest_fence(const region *part) {
    stretch longest = part->fences.at[0];
    for (uint32_t i = 1; i < part->fences.count; i++) {
        const stretch *fence = &part->fences.at[i];
        longest = fence->high - fence->low > longest.high - longest.low ? *fence : longest;
    }
    return longest;
}

static uint32_t divide(divider *work, region *part, uint32_t parent, const stretch *frame,
                       int frame_sides);

/* With sides of the frame still to cut, what is on the right of the line is outside it. */
static uint32_t cut_region(divider *work, const region *whole, uint32_t parent, stretch line,
                           const stretch *frame, int frame_sides) {
    region sides[2] = {{.is_known_free = whole->is_known_free},
                       {.is_known_free = whole->is_known_free}};
    stretch_list blocked = {0};
    uint64_t effort = (uint64_t)whole->fences.count * EFFORT_OF_FENCE +
                      (uint64_t)whole->posts.count * EFFORT_OF_POST;
    if (++work->depth > DEEPEST_CUT) {
        allowance_give_up(work->walls->effort);
    }
    work->failed |= !allowance_spend(work->walls->effort, effort);
    share_outline(work, whole, &line, sides);
    share_fences(work, whole, &line, sides, &blocked);
    share_posts(work, whole, &line, sides);

    uint32_t number = work->mesh->splits.count;
    split cut = {.line = line, .parent = parent};
    APPEND(work->mesh->splits, cut, &work->failed);
    cut.branches[0] = divide(work, &sides[0], number, NULL, frame_sides > 0 ? -1 : 0);
    cut.branches[1] = frame_sides > 0 ? divide(work, &sides[1], number, frame + 1, frame_sides - 1)
                                      : divide(work, &sides[1], number, NULL, 0);
    if (!work->failed) {
        work->mesh->splits.at[number] = cut;
        find_portals(work, &cut, &blocked);
    }
    memory_release(blocked.at);
    region_destroy(&sides[0]);
    region_destroy(&sides[1]);
    work->depth--;
    return number;
}

/* Outside the frame, where `frame_sides` is negative, there are no walls but endless edges. */
static uint32_t divide(divider *work, region *part, uint32_t parent, const stretch *frame,
                       int frame_sides) {
    if (work->failed || part->outline.count < 3) {
        return add_cell(work, part, false, parent);
    }
    if (frame_sides > 0) {
        return cut_region(work, part, parent, *frame, frame, frame_sides);
    }
    if (frame_sides < 0) {
        return add_cell(work, part, work->walls->scene->walkable.count == 0, parent);
    }
    rectangle box = region_box(part);
    double size = rectangle_size(box);
    if (part->fences.count > 0) {
        bool is_crowded = part->fences.count > MOST_FENCES_TO_CUT_ALONG && size > work->reach / 4;
        stretch line = is_crowded ? halving_line(box) : longest_fence(part);
        return cut_region(work, part, parent, line, NULL, 0);
    }
    part->is_known_free = part->is_known_free || barriers_face(work->walls, region_middle(part));
    bool is_crowded = part->posts.count > MOST_POSTS_IN_CELL && size > 2 * work->reach;
    if (part->is_known_free && (is_crowded || size > work->largest_cell)) {
        return cut_region(work, part, parent, halving_line(box), NULL, 0);
    }
    return add_cell(work, part, part->is_known_free, parent);
}

bool mesh_divide(mesh *self, const barriers *walls, double reach) {
    const fences *all = &self->fences;
    rectangle box = rectangle_grown(walls->box, 1.5 * reach);
    divider work = {.mesh = self,
                    .walls = walls,
                    .reach = reach,
                    .largest_cell = 2 * rectangle_size(box) / sqrt(1.0 + all->corners.count)};
    const xy far_corners[4] = {
        {-FAR_AWAY, -FAR_AWAY}, {FAR_AWAY, -FAR_AWAY}, {FAR_AWAY, FAR_AWAY}, {-FAR_AWAY, FAR_AWAY}};
    allowance_earn(walls->effort, (uint64_t)all->segments.count * EFFORT_EARNED_BY_WALL);
    region plane = {0};
    for (int i = 0; i < 4; i++) {
        APPEND(plane.outline, far_corners[i], &work.failed);
    }
    for (uint32_t i = 0; i < all->segments.count; i++) {
        const barrier *segment = &all->segments.at[i];
        if (xy_distance(segment->a, segment->b) > 0) {
            APPEND(plane.fences, stretch_between(segment->a, segment->b), &work.failed);
        }
    }
    for (uint32_t i = 0; i < all->posts.count; i++) {
        APPEND(plane.posts, i, &work.failed);
    }
    const stretch frame[4] = {{.origin = box.low, .direction = {1, 0}},
                              {.origin = box.high, .direction = {-1, 0}},
                              {.origin = box.high, .direction = {0, 1}},
                              {.origin = box.low, .direction = {0, -1}}};
    self->top = divide(&work, &plane, NONE, frame, plane.fences.count > 0 ? 4 : -1);
    region_destroy(&plane);
    return !work.failed;
}

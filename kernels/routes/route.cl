/* Reading a route: see docs/route-mathematics.md. */

/* Standing outside a window counts as this many times further to go. */
#define OUTSIDE_PENALTY 4096.0F

/* A walker keeps this many radii from a post, if the passage has room. */
#define BERTH_IN_RADII 1.25F

/* What a walker reads routes with. */
typedef struct atlas {
    global const char *routes; /* see route_map */
    global const uint *ledger;
} atlas;

typedef struct route_way {
    float length; /* all the way to the destination; infinite if there is no route */
    float x, y;   /* to the end of the first straight stretch */
    uint root, cell;
} route_way;

static inline global const void *route_data(atlas all, uint offset) {
    return all.routes + offset;
}

ALWAYS_INLINE uint route_cell_at(atlas all, global const route_map *map, vec position) {
    global const route_split *splits = route_data(all, map->splits);
    uint branch = map->top;
    while ((branch & ROUTE_CELL) == 0) {
        global const route_split *cut = splits + branch;
        float height = (X(position) - cut->point[0]) * cut->normal[0] +
                       (Y(position) - cut->point[1]) * cut->normal[1];
        /* Walkers in neighbouring slots go the same way, so a branch is quicker than an index. */
        if (height > 0.0F) {
            branch = cut->branches[1];
        } else {
            branch = cut->branches[0];
        }
    }
    return branch & ~ROUTE_CELL;
}

/* How far a point is to the left of one of a root's rays, in the root's own axes. */
ALWAYS_INLINE float left_of_ray(float ray, float along, float across, bool is_beam) {
    return is_beam ? across - ray : across * (1.0F - fabs(ray)) - along * ray;
}

/* The shortest way through any of the cell's windows. */
ALWAYS_INLINE route_way way_from(atlas all, global const route_map *map, uint cell, vec position) {
    global const uint *first_window = route_data(all, map->first_window);
    global const route_window *windows = route_data(all, map->windows);
    global const route_root *roots = route_data(all, map->roots);
    route_way best = {INFINITY, 0.0F, 0.0F, 0, cell};
    float least_cost = INFINITY;
    for (uint k = first_window[cell]; k < first_window[cell + 1]; k++) {
        global const route_root *root = roots + windows[k].root;
        bool is_beam = root->is_beam != 0;
        float x = X(position) - root->origin[0];
        float y = Y(position) - root->origin[1];
        float along = x * root->axis[0] + y * root->axis[1];
        float across = y * root->axis[0] - x * root->axis[1];
        float outside = larger(larger(-left_of_ray(windows[k].low, along, across, is_beam),
                                      left_of_ray(windows[k].high, along, across, is_beam)),
                               0.0F);
        float length = root->length + (is_beam ? fabs(along) : sqrt(x * x + y * y));
        float cost = length + OUTSIDE_PENALTY * outside;
        if (cost < least_cost) {
            least_cost = cost;
            best.length = length;
            best.x = is_beam ? -along * root->axis[0] : -x;
            best.y = is_beam ? -along * root->axis[1] : -y;
            best.root = windows[k].root;
        }
    }
    return best;
}

/* The turns that keep clear of posts, as sines: at least `least` to the left and at most `most`. */
typedef struct leeway {
    float least, most;
    float least_distance2, most_distance2; /* to the posts that set them */
} leeway;

/* `side` is 1 to pass with the post on the left, and -1 with it on the right. */
ALWAYS_INLINE void keep_clear(leeway *free, float berth, float ahead, float leftward, float side) {
    float distance2 = ahead * ahead + leftward * leftward;
    float tangent2 = distance2 - berth * berth;
    float sine = tangent2 > 0.0F ? (leftward * sqrt(tangent2) - side * ahead * berth) / distance2
                                 : -side * ahead / sqrt(distance2);
    if (side > 0.0F && sine < free->most) {
        free->most = sine;
        free->most_distance2 = distance2;
    } else if (side < 0.0F && sine > free->least) {
        free->least = sine;
        free->least_distance2 = distance2;
    }
}

ALWAYS_INLINE float berth_of(global const route_post *post, float radius) {
    return post->radius + clamped(0.5F * post->room, radius, BERTH_IN_RADII * radius);
}

/* The direction of a way, turned just enough for the body to clear the posts on it. */
ALWAYS_INLINE vec heading_along(atlas all, global const route_map *map, route_way chosen,
                                const agent *self) {
    global const route_root *root =
        (global const route_root *)route_data(all, map->roots) + chosen.root;
    global const route_post *posts = route_data(all, map->posts);
    global const uint *first_near = route_data(all, map->first_near_post);
    global const uint *near = route_data(all, map->near_posts);
    float distance = sqrt(chosen.x * chosen.x + chosen.y * chosen.y);
    vec straight = distance > NEGLIGIBLE ? make_vec(chosen.x, chosen.y, 0.0F) / distance
                                         : -make_vec(root->axis[0], root->axis[1], 0.0F);
    vec left = side_of(straight);
    leeway free = {-1.0F, 1.0F, INFINITY, INFINITY};
    if (root->post != NO_POST) {
        global const route_post *post = posts + root->post;
        vec offset = make_vec(post->centre[0], post->centre[1], 0.0F) - self->position;
        keep_clear(&free, berth_of(post, self->radius), dot3(offset, straight), dot3(offset, left),
                   root->side);
    }
    for (uint k = first_near[chosen.cell]; k < first_near[chosen.cell + 1]; k++) {
        global const route_post *post = posts + near[k];
        vec offset = make_vec(post->centre[0], post->centre[1], 0.0F) - self->position;
        float ahead = dot3(offset, straight);
        float reach = map->reach + post->radius;
        if (ahead > 0.0F && ahead < distance && norm2(offset) < reach * reach &&
            near[k] != root->post) {
            float leftward = dot3(offset, left);
            float lean = post->inward[0] * X(left) + post->inward[1] * Y(left);
            float side = leftward + 0.01F * self->radius * lean > 0.0F ? 1.0F : -1.0F;
            keep_clear(&free, berth_of(post, self->radius), ahead, leftward, side);
        }
    }
    float sine = clamped(0.0F, free.least, free.most);
    if (free.least > free.most && free.least_distance2 < free.most_distance2) {
        sine = free.least;
    }
    return sqrt(larger(1.0F - sine * sine, 0.0F)) * straight + sine * left;
}

static inline uint jam_bin(global const rules *scene, float length) {
    return (uint)clamped(sqrt(length / scene->jam_unit), 0.0F, JAM_BINS - 1);
}

/* How much further the way to an exit seems, for the jams on it. */
static inline float jam_ahead(global const rules *scene, atlas all, uint exit, float length) {
    return (float)all.ledger[scene->jam_ledger + exit * JAM_BINS + jam_bin(scene, length)] *
           scene->jam_unit;
}

/* The walls and the neighbours that an agent with ORCA avoids. */
#include "backend/reference/crowd/orca.h"

#include "backend/reference/walls.h"

/* ---- Walls ----------------------------------------------------------------------------------- */

/* A square of three by three, by the sign of m on each axis. The middle is never used. */
#define SECTOR_PLACES 9

typedef struct sectors {
    double range; /* of D − r */
    clearance nearest[SECTOR_PLACES];
} sectors;

/* 0, 1 or 2 for a component that is negative, too small to count, or positive. */
static int sector_place(close_calls *calls, double component, double other, double blur) {
    if (is_below(calls, fabs(component), (M_SQRT2 - 1) * fabs(other), blur)) {
        return 1;
    }
    return component < 0 ? 0 : 2;
}

static void sort_into_sector(situation *at, clearance wall, const piece *shape, void *context) {
    (void)shape;
    sectors *found = context;
    close_calls *calls = &at->calls;
    if (!is_shorter(calls, wall.distance - at->self.radius, found->range)) {
        return;
    }
    vec m = times(-1, wall.normal);
    double blur = 2 * calls->grain / wall.distance;
    int row = sector_place(calls, m.y, m.x, blur);
    int column = row == 1 ? 2 * (m.x > 0) : sector_place(calls, m.x, m.y, blur);
    clearance *nearest = &found->nearest[3 * row + column];
    /* Outside a corner two segments offer the same point, which is no choice at all. */
    bool same_way = length(subtract(wall.normal, nearest->normal)) < FLT_EPSILON;
    if (same_way ? wall.distance < nearest->distance
                 : is_shorter(calls, wall.distance, nearest->distance)) {
        *nearest = wall;
    }
}

static void find_walls(situation *at, outlook *seen) {
    double r = at->self.radius;
    double s = at->self.max_speed;
    double horizon = fmax(at->group->orca.wall_time_horizon, at->scene->dt);
    sectors found = {.range = fmax(s * horizon, 6 * r)};
    for (int i = 0; i < SECTOR_PLACES; i++) {
        found.nearest[i].distance = INFINITY;
    }
    visit_walls(at, r + found.range, sort_into_sector, &found);

    seen->wall_horizon = horizon;
    seen->wall_count = 0;
    for (int i = 0; i < SECTOR_PLACES; i++) {
        clearance wall = found.nearest[i];
        if (wall.distance < INFINITY) {
            seen->walls[seen->wall_count++] = (half_space){
                .m = times(-1, wall.normal),
                .b = fmax(wall.distance - r, 0) / horizon,
                .blur = at->calls.grain * (1 / horizon + s / wall.distance),
                .m_blur = at->calls.grain / wall.distance,
            };
        }
    }
}

/* ---- Neighbours ------------------------------------------------------------------------------ */

typedef struct candidate {
    const agent_state *agent;
    double d, blur;
} candidate;

/* The nearest so far, nearest first. */
typedef struct shortlist {
    candidate places[MAX_ORCA_NEIGHBOURS + 1];
    uint32_t count;
} shortlist;

/* False if the agent is out of range beyond doubt. */
static bool find_candidate(const situation *at, uint32_t index, candidate *found) {
    const agent_state *other = at->around->nearby[index];
    vec widths = wrap_widths(at->scene);
    double d = sqrt(squared_short_way(widths, at->self.position, vec_load(other->position)));
    *found = (candidate){other, d, blur_between(at, other)};
    return d <= at->group->orca.range + rounding_of(d) + found->blur;
}

/* Candidates come in id order, so the lowest id wins a tie. */
static void insert(shortlist *list, uint32_t room, candidate newcomer) {
    uint32_t place = list->count;
    for (; place > 0 && newcomer.d < list->places[place - 1].d; place--) {
        list->places[place] = list->places[place - 1];
    }
    list->places[place] = newcomer;
    list->count += list->count < room;
}

static bool ranks_after(const candidate *a, const candidate *b) {
    return a->d > b->d || (a->d == b->d && a->agent->id > b->agent->id);
}

/* The order within the list changes nothing, so the only close calls are those between an agent
 * that is in it and one that was left out. */
static void review_last_places(situation *at, shortlist *list) {
    candidate last = list->places[list->count - 1];
    for (uint32_t i = 0; i < at->nearby_count; i++) {
        candidate left_out;
        if (!find_candidate(at, i, &left_out) || !ranks_after(&left_out, &last)) {
            continue;
        }
        for (uint32_t place = list->count; place-- > 0;) {
            candidate *holder = &list->places[place];
            if (!ranks_after(holder, &last) &&
                is_below(&at->calls, left_out.d, holder->d, left_out.blur + holder->blur)) {
                *holder = left_out;
                break;
            }
        }
    }
}

static void find_neighbours(situation *at, outlook *seen) {
    const scene_orca *orca = &at->group->orca;
    shortlist list;
    list.count = 0;
    for (uint32_t i = 0; i < at->nearby_count; i++) {
        candidate newcomer;
        if (find_candidate(at, i, &newcomer)) {
            insert(&list, orca->max_neighbours, newcomer);
        }
    }
    if (list.count > 0) {
        review_last_places(at, &list);
    }
    seen->neighbour_count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (is_below(&at->calls, list.places[i].d, orca->range, list.places[i].blur)) {
            seen->neighbours[seen->neighbour_count++] = pair_with(at, list.places[i].agent);
        }
    }
}

void look_around(situation *at, outlook *seen) {
    find_walls(at, seen);
    find_neighbours(at, seen);
}

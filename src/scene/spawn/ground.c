#include "scene/spawn/ground.h"

#include "routing/routes.h"
#include "scene/input/messages.h"
#include "support/memory.h"

#include <string.h>

enum {
    FEWEST_CELLS = 64,
    MOST_CELLS = 65536,
    MOST_DIVISIONS = 1 << 24,
    SURVEY_DRAWS = 1024,
    MOST_DRAWS = 200000, /* for one body */
    SPARE_DRAWS = 5000000,
    DRAWS_EARNED = 100 /* by each body that is placed */
};

allowance allowance_for_draws(void) {
    return (allowance){SPARE_DRAWS};
}

static void find_box(ground *on) {
    const throng_scene *scene = on->space->scene;
    bounds walkable = index_bounds(&on->space->walkable);
    on->box = on->region->box;
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double width = wrap_width(scene, axis);
        double low = -INFINITY;
        double high = INFINITY;
        if (scene->edges[axis] == THRONG_EDGE_BOUNCE) {
            low = scene->min[axis];
            high = scene->max[axis];
        }
        if (width == 0 && !bounds_are_empty(&walkable)) {
            low = greater(low, walkable.min[axis]);
            high = lesser(high, walkable.max[axis]);
        }
        on->outer_walls.min[axis] = low;
        on->outer_walls.max[axis] = high;
        double *min = &on->box.min[axis];
        double *max = &on->box.max[axis];
        *min = greater(*min, low);
        *max = lesser(*max, high);
        on->goes_round[axis] = width > 0 && *max - *min >= width;
        if (on->goes_round[axis]) {
            *min += (*max - *min - width) / 2;
            *max = *min + width;
        }
    }
}

double ground_cell_width(const ground *on, uint32_t axis) {
    return (on->box.max[axis] - on->box.min[axis]) / on->divisions[axis];
}

static bool cell_is_ruled_out(const ground *on, const uint32_t cell[3]) {
    double centre[3];
    double half[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        half[axis] = ground_cell_width(on, axis) / 2;
        centre[axis] = on->box.min[axis] + (2.0 * cell[axis] + 1) * half[axis];
    }
    double reach = sqrt(squared_length(half));
    if (on->region->kind == REGION_AREA && !index_is_near(&on->area, centre, reach) &&
        !index_encloses(&on->area, centre, 0)) {
        return true;
    }
    wrap_point(on->space->scene, centre);
    return free_space_rules_out(on->space, centre, reach);
}

/* Halves every cell along an axis, and keeps the halves that may hold ground. */
static void halve_cells(ground *on, uint32_t axis, uint32_t (*halves)[3]) {
    size_t kept = 0;
    on->divisions[axis] *= 2;
    for (size_t i = 0; i < on->cell_count; i++) {
        for (uint32_t half = 0; half < 2; half++) {
            memcpy(halves[kept], on->cells[i], sizeof halves[kept]);
            halves[kept][axis] = 2 * on->cells[i][axis] + half;
            kept += !cell_is_ruled_out(on, halves[kept]);
        }
    }
    memcpy(on->cells, halves, kept * sizeof *halves);
    on->cell_count = kept;
}

static throng_status find_cells(ground *on, size_t wanted, arena *storage, throng_error *error) {
    on->cells = arena_allocate(storage, 2 * wanted, sizeof *on->cells);
    uint32_t(*halves)[3] = memory_allocate(2 * wanted * sizeof *halves);
    if (!on->cells || !halves) {
        memory_release(halves);
        return fail_memory(error);
    }
    on->cell_count = bounds_are_empty(&on->box) ? 0 : 1;
    while (on->cell_count > 0 && on->cell_count < wanted) {
        bounds cell = {
            .max = {ground_cell_width(on, 0), ground_cell_width(on, 1), ground_cell_width(on, 2)}};
        uint32_t axis = (uint32_t)bounds_longest_axis(&cell);
        if (cell.max[axis] == 0 || on->divisions[axis] == MOST_DIVISIONS) {
            break;
        }
        halve_cells(on, axis, halves);
    }
    memory_release(halves);
    return THRONG_OK;
}

throng_status ground_survey(const free_space *space, const spawn_region *region, uint32_t agents,
                            allowance *draws, arena *storage, ground *out, throng_error *error) {
    *out = (ground){.space = space, .draws = draws, .region = region, .divisions = {1, 1, 1}};
    TRY(index_outlines(&region->area, storage, &out->area, error));
    find_box(out);
    bool is_plain = out->area.count + space->walkable.count + space->obstacles.count == 0;
    size_t wanted = is_plain ? 1 : (size_t)clamped(agents, FEWEST_CELLS, MOST_CELLS);
    return find_cells(out, wanted, storage, error);
}

bounds ground_box_for(const ground *on, double radius) {
    const throng_scene *scene = on->space->scene;
    bounds box = on->box;
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double origin = scene->origin[axis];
        double size = greater(fabs(box.min[axis] - origin), fabs(box.max[axis] - origin));
        double gap = radius + size * 0x1p-23; /* so that rounding cannot close it */
        box.min[axis] = greater(box.min[axis], on->outer_walls.min[axis] + gap);
        box.max[axis] = lesser(box.max[axis], on->outer_walls.max[axis] - gap);
    }
    return box;
}

static bool region_holds(const ground *on, const double point[3]) {
    const spawn_region *region = on->region;
    if (region->kind == REGION_SPHERE) {
        return squared_distance(point, region->centre) <= region->radius * region->radius;
    }
    return region->kind == REGION_BOX || index_encloses(&on->area, point, 0);
}

bool ground_holds(const ground *on, const double point[3]) {
    bounds spot = bounds_of_ball(point, 0, on->space->scene->dims);
    return bounds_meet(&spot, &on->box) && region_holds(on, point);
}

/* To the nearest float from the origin, without leaving a world that wraps. */
static void round_position(const throng_scene *scene, double position[3]) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double origin = scene->origin[axis];
        float rounded = as_float(position[axis] - origin);
        if (scene->edges[axis] == THRONG_EDGE_WRAP) {
            if (rounded >= as_float(scene->max[axis] - origin)) {
                rounded = nextafterf(rounded, -INFINITY);
            } else if (origin + rounded < scene->min[axis]) {
                rounded = nextafterf(rounded, INFINITY);
            }
        }
        position[axis] = origin + rounded;
    }
}

bool ground_admits(const ground *on, const double wish[3], double radius, double position[3]) {
    if (!region_holds(on, wish)) {
        return false;
    }
    double point[3] = {wish[0], wish[1], wish[2]};
    wrap_point(on->space->scene, point);
    round_position(on->space->scene, point);
    if (free_space_hindrance(on->space, point, radius) != HINDRANCE_NONE ||
        !routes_serve(on->space->scene, on->routes, point, radius)) {
        return false;
    }
    memcpy(position, point, sizeof point);
    return true;
}

/* One attempt at a uniformly random position. */
static bool try_place(const ground *on, dice *from, double radius, double position[3]) {
    if (on->cell_count == 0) {
        return false;
    }
    double numbers[4];
    roll_uniform(from, numbers);
    const uint32_t *cell = on->cells[(size_t)(numbers[3] * (double)on->cell_count)];
    double wish[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        wish[axis] = on->box.min[axis] + (cell[axis] + numbers[axis]) * ground_cell_width(on, axis);
    }
    return ground_admits(on, wish, radius, position);
}

bool ground_place(const ground *on, dice *from, double radius, double position[3]) {
    for (int draws = 0; draws < MOST_DRAWS && allowance_spend(on->draws, 1); draws++) {
        if (try_place(on, from, radius, position)) {
            allowance_earn(on->draws, DRAWS_EARNED);
            return true;
        }
    }
    return false;
}

throng_status ground_fail(const ground *on, const char *place, double radius, throng_error *error) {
    const char *and_reach = on->routes ? " and can reach its goal" : "";
    if (is_spent(on->draws)) {
        return FAIL_INPUT(error,
                          "%s: a body of radius %g fits among the walls%s in under 1 part in %d of "
                          "the region, which is the limit for so many; draw the region closer "
                          "round that part",
                          place, radius, and_reach, DRAWS_EARNED);
    }
    return FAIL_INPUT(error,
                      "%s: found no place in the region where a body of radius %g fits among the "
                      "walls%s",
                      place, radius, and_reach);
}

double ground_yield(const ground *on, double radius) {
    dice from = dice_for(on->space->scene, 0, DICE_SURVEY);
    double hits = 0;
    for (int i = 0; i < SURVEY_DRAWS; i++) {
        double position[3];
        hits += try_place(on, &from, radius, position);
    }
    return hits / SURVEY_DRAWS;
}

bool ground_can_afford(const ground *on, double count, double yield) {
    if (count * (1 / yield - DRAWS_EARNED) > (double)on->draws->left) {
        allowance_give_up(on->draws);
    }
    return !is_spent(on->draws);
}

double ground_volume(const ground *on, double radius, double yield) {
    const throng_scene *scene = on->space->scene;
    double volume = (double)on->cell_count * yield;
    for (uint32_t axis = 0; axis < scene->dims && volume > 0; axis++) {
        double overhang = on->goes_round[axis] ? 0 : 2 * radius;
        volume *= (on->box.max[axis] - on->box.min[axis] + overhang) / on->divisions[axis];
    }
    return volume;
}

bool ground_nudge(const ground *on, const agent_state *agent, const double shift[3],
                  double position[3]) {
    const throng_scene *scene = on->space->scene;
    bounds box = ground_box_for(on, agent->radius);
    double wish[3] = {0};
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        wish[axis] = agent->position[axis] + shift[axis];
        double width = wrap_width(scene, axis);
        if (width > 0) {
            /* The region may reach past an edge that wraps. */
            double middle = (box.min[axis] + box.max[axis]) / 2;
            wish[axis] -= width * floor((wish[axis] - middle) / width + 0.5);
        }
        wish[axis] = clamped(wish[axis], box.min[axis], box.max[axis]);
    }
    return ground_admits(on, wish, agent->radius, position);
}

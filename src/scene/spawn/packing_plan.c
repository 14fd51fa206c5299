/* Sorts the solid groups into batches, and works out how full each one's ground will be. */
#include "scene/spawn/batch.h"

#include "routing/routes.h"
#include "scene/input/messages.h"

#include <stdlib.h>
#include <string.h>

/* Bodies cannot be packed closer than this, and fewer than so many are soon placed or jammed. */
#define DENSEST_SHARE 0.95
#define LEAST_TO_WEIGH 10000

#define MOST_TO_SQUEEZE 50000

static double typical_radius(const distribution *radii) {
    double mean = (radii->low + radii->high) / 2;
    double spread = (radii->high - radii->low) / sqrt(12);
    spread = radii->sd > 0 ? lesser(spread, radii->sd) : spread;
    return sqrt(mean * mean + spread * spread);
}

static bool same_region(const spawn_region *a, const spawn_region *b) {
    if (a->kind != b->kind || squared_distance(a->box.min, b->box.min) > 0 ||
        squared_distance(a->box.max, b->box.max) > 0 || a->area.count != b->area.count) {
        return false;
    }
    for (size_t i = 0; i < a->area.count; i++) {
        const scene_points *ring = &a->area.rings[i];
        const scene_points *other = &b->area.rings[i];
        if (ring->count != other->count ||
            memcmp(ring->at, other->at, ring->count * sizeof *ring->at) != 0) {
            return false;
        }
    }
    return true;
}

static void join_batch(packing *plan, uint32_t g) {
    const scene_group *group = &plan->space->scene->groups[g];
    double radius = typical_radius(&group->origin->radius);
    batch *into = plan->batches;
    while (into < plan->batches + plan->batch_count &&
           !(greater(radius, into->radius) < 1.5 * lesser(radius, into->radius) &&
             same_region(into->on.region, &group->origin->region) &&
             routes_agree(group_routes(&plan->space->scene->groups[into->first_group]),
                          group_routes(group)))) {
        into++;
    }
    if (into->count == 0) {
        *into = (batch){.first_group = g, .last_group = g, .on.region = &group->origin->region};
        plan->batch_count++;
    }
    plan->next_in_batch[into->last_group] = g;
    plan->next_in_batch[g] = NO_GROUP;
    into->last_group = g;
    double squares = into->radius * into->radius * into->count + radius * radius * group->count;
    into->count += group->count;
    into->radius = sqrt(squares / into->count);
    into->largest_radius = greater(into->largest_radius, as_float(group->origin->radius.high));
}

lattice batch_lattice(const packing *plan, const batch *crowd) {
    const double *origin = plan->space->scene->origin;
    const bounds *box = &crowd->on.box;
    double size = greater(squared_distance(box->min, origin), squared_distance(box->max, origin));
    double rounding = lesser(sqrt(size) * 0x1p-22, crowd->radius / 16);
    return (lattice){.on = &crowd->on,
                     .spacing = 2 * crowd->radius * APART * APART + rounding,
                     .radius = crowd->largest_radius};
}

throng_status batch_fail_to_fit(const packing *plan, const batch *crowd, double would_fit) {
    const scene_group *group = &plan->space->scene->groups[crowd->last_group];
    double most = clamped(floor(would_fit), 0, crowd->count - 1);
    if (crowd->first_group == crowd->last_group) {
        return FAIL_INPUT(plan->error,
                          "%s: %u solid agents do not fit in the spawn region; about %.0f would",
                          group->origin->place, crowd->count, most);
    }
    return FAIL_INPUT(plan->error,
                      "%s: %u solid agents and the %u of other groups, %u in all, do not fit in "
                      "their spawn region; about %.0f would",
                      group->origin->place, group->count, crowd->count - group->count, crowd->count,
                      most);
}

static bool is_mixed(const batch *crowd) {
    return crowd->largest_radius > 1.01 * crowd->radius;
}

/* Bodies of mixed sizes jam before they are as dense as the lattice. */
double batch_capacity(const packing *plan, const batch *crowd) {
    lattice sites = batch_lattice(plan, crowd);
    return (double)lattice_estimate(&sites) * (is_mixed(crowd) ? 0.88 : 1);
}

/* Relaxation can make room for a few more. Among very many alike it takes long, and seldom does. */
static double most_extra(const batch *crowd, double capacity) {
    if (capacity > MOST_TO_SQUEEZE && !is_mixed(crowd)) {
        return 0;
    }
    return lesser(capacity / 2 + 4, MOST_EXTRA_BODIES + capacity / 50);
}

static throng_status survey_batch(packing *plan, batch *crowd) {
    uint32_t dims = plan->space->scene->dims;
    TRY(ground_survey(plan->space, crowd->on.region, crowd->count, &plan->draws, plan->scratch,
                      &crowd->on, plan->error));
    crowd->on.routes = group_routes(&plan->space->scene->groups[crowd->first_group]);
    crowd->yield = ground_yield(&crowd->on, crowd->radius);
    crowd->volume = ground_volume(&crowd->on, crowd->radius, crowd->yield);
    if (crowd->volume == 0) {
        return THRONG_OK; /* throwing will find the little ground that there is, or say so */
    }
    double ratio = 2 * crowd->radius / lattice_spacing_for(crowd->volume, crowd->count, dims);
    crowd->fill = volume_ratio(ratio, dims);
    if (crowd->fill > 0.8) {
        double capacity = batch_capacity(plan, crowd);
        if (crowd->count > capacity + most_extra(crowd, capacity)) {
            return batch_fail_to_fit(plan, crowd, capacity);
        }
    }
    const char *place = plan->space->scene->groups[crowd->first_group].origin->place;
    return ground_can_afford(&crowd->on, crowd->count, crowd->yield)
               ? THRONG_OK
               : ground_fail(&crowd->on, place, crowd->radius, plan->error);
}

static double bulk_of(const batch *crowd, uint32_t dims) {
    return crowd->count * (dims == 2 ? M_PI : 4 * M_PI / 3) * volume_ratio(crowd->radius, dims);
}

static bool bounds_hold(const bounds *outer, const bounds *inner) {
    for (int axis = 0; axis < 3; axis++) {
        if (inner->min[axis] < outer->min[axis] || inner->max[axis] > outer->max[axis]) {
            return false;
        }
    }
    return true;
}

/* Batches that each fit may still be more than a box round them holds, were they poured in. */
static throng_status check_bulk_in(const packing *plan, bounds box) {
    uint32_t dims = plan->space->scene->dims;
    const batch *last = NULL;
    double bulk = 0;
    double count = 0;
    double overhang = 0;
    for (const batch *crowd = plan->batches; crowd < plan->batches + plan->batch_count; crowd++) {
        if (crowd->volume > 0 && bounds_hold(&box, &crowd->on.box)) {
            last = crowd;
            bulk += bulk_of(crowd, dims);
            count += crowd->count;
            overhang = greater(overhang, 2 * crowd->largest_radius);
        }
    }
    double room = 1;
    for (uint32_t axis = 0; axis < dims; axis++) {
        room *= box.max[axis] - box.min[axis] + overhang;
    }
    if (!last || count < LEAST_TO_WEIGH || bulk <= DENSEST_SHARE * room) {
        return THRONG_OK;
    }
    return FAIL_INPUT(plan->error,
                      "%s: %.0f solid agents do not fit in the ground that their groups share; "
                      "their bodies would fill %.0f%% of it",
                      plan->space->scene->groups[last->last_group].origin->place, count,
                      100 * bulk / room);
}

static throng_status check_bulk(const packing *plan) {
    bounds all = bounds_empty();
    for (uint32_t i = 0; i < plan->batch_count && plan->batch_count > 1; i++) {
        TRY(check_bulk_in(plan, plan->batches[i].on.box));
        bounds_join(&all, &plan->batches[i].on.box);
    }
    return check_bulk_in(plan, all);
}

/* Large bodies and dense crowds go first, since the others find room more easily. */
static int compare_batches(const void *left, const void *right) {
    const batch *a = left;
    const batch *b = right;
    if (ilogb(a->radius) != ilogb(b->radius)) {
        return a->radius > b->radius ? -1 : 1;
    }
    if (a->fill != b->fill) {
        return a->fill > b->fill ? -1 : 1;
    }
    return (a->first_group > b->first_group) - (a->first_group < b->first_group);
}

throng_status packing_plan(const free_space *space, arena *scratch, packing *plan,
                           throng_error *error) {
    const throng_scene *scene = space->scene;
    *plan = (packing){
        .space = space,
        .batches = arena_allocate(scratch, scene->group_count, sizeof(batch)),
        .next_in_batch = arena_allocate(scratch, scene->group_count, sizeof(uint32_t)),
        .draws = allowance_for_draws(),
        .scratch = scratch,
        .error = error,
    };
    if (!plan->batches || !plan->next_in_batch) {
        return fail_memory(error);
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        if (group->solid && !group->origin->listed && group->count > 0) {
            join_batch(plan, g);
        }
    }
    for (uint32_t i = 0; i < plan->batch_count; i++) {
        TRY(survey_batch(plan, &plan->batches[i]));
    }
    qsort(plan->batches, plan->batch_count, sizeof(batch), compare_batches);
    return check_bulk(plan);
}

#include "scene/spawn/packing.h"

#include "scene/input/text.h"
#include "scene/spawn/lattice.h"

#include <stdlib.h>
#include <string.h>

#define NO_GROUP UINT32_MAX

enum {
    THROWS = 48,
    LARGE_CROWD = 250000,
    MOST_EXTRA_BODIES = 300 /* that relaxation may find room for beyond the lattice's */
};

/* Groups with one region and like radii share a lattice, so that they mingle. */
typedef struct batch {
    uint32_t first_group, last_group;
    uint32_t count;
    double radius; /* the root of the mean square */
    double largest_radius;
    double volume;
    double fill; /* the share of a full lattice's sites that it would take */
    ground on;
} batch;

/* ---- Planning -------------------------------------------------------------------------------- */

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
             same_region(into->on.region, &group->origin->region))) {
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

/* The closest lattice whose bodies are still apart once their positions are rounded. */
static lattice tight_lattice(const packing *plan, const batch *crowd) {
    const double *origin = plan->space->scene->origin;
    const bounds *box = &crowd->on.box;
    double size = greater(squared_distance(box->min, origin), squared_distance(box->max, origin));
    double rounding = lesser(sqrt(size) * 0x1p-22, crowd->radius / 16);
    return (lattice){.on = &crowd->on,
                     .spacing = 2 * crowd->radius * APART * APART + rounding,
                     .radius = crowd->largest_radius};
}

static throng_status fail_to_fit(const packing *plan, const batch *crowd, double would_fit) {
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

/* Bodies of mixed sizes jam before they are as dense as the lattice. */
static double capacity_of(const packing *plan, const batch *crowd) {
    lattice sites = tight_lattice(plan, crowd);
    bool is_mixed = crowd->largest_radius > 1.01 * crowd->radius;
    return (double)lattice_count(&sites) * (is_mixed ? 0.88 : 1);
}

static throng_status survey_batch(const packing *plan, batch *crowd) {
    uint32_t dims = plan->space->scene->dims;
    TRY(ground_survey(plan->space, crowd->on.region, crowd->count, plan->scratch, &crowd->on,
                      plan->error));
    crowd->volume = ground_volume(&crowd->on, crowd->radius);
    if (crowd->volume == 0) {
        return THRONG_OK; /* throwing will find the little ground that there is, or say so */
    }
    double ratio = 2 * crowd->radius / lattice_spacing_for(crowd->volume, crowd->count, dims);
    crowd->fill = ratio * ratio * (dims == 3 ? ratio : 1);
    if (crowd->fill > 0.8) {
        double capacity = capacity_of(plan, crowd);
        if (crowd->count > capacity + lesser(capacity / 2 + 4, MOST_EXTRA_BODIES + capacity / 50)) {
            return fail_to_fit(plan, crowd, capacity);
        }
    }
    return THRONG_OK;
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
    return THRONG_OK;
}

/* ---- Placing --------------------------------------------------------------------------------- */

/* An agent that finds no gap stays where it last fell, for relaxation to make room. */
static throng_status throw_agent(packing *plan, const batch *crowd, agent_state *agent) {
    dice from = dice_for(plan->space->scene, agent->id, DICE_POSITION);
    bool is_clear = false;
    for (int i = 0; i < THROWS && !is_clear; i++) {
        TRY(ground_place(&crowd->on, &from, agent, plan->error));
        is_clear = body_grid_is_clear(&plan->grid, agent->position, agent->radius);
    }
    plan->bodies.unsettled[agent->id] = !is_clear;
    body_grid_add(&plan->grid, agent->id);
    return THRONG_OK;
}

static throng_status throw_batch(packing *plan, const batch *crowd) {
    for (uint32_t g = crowd->first_group; g != NO_GROUP; g = plan->next_in_batch[g]) {
        const scene_group *group = &plan->space->scene->groups[g];
        for (uint32_t i = 0; i < group->count; i++) {
            TRY(throw_agent(plan, crowd, &plan->grid.agents[group->first_id + i]));
        }
    }
    return THRONG_OK;
}

/* Narrows the spacing until there are enough sites. Returns how many, or 0 if there never are. */
static size_t fit_lattice(const packing *plan, const batch *crowd, lattice *sites) {
    uint32_t dims = plan->space->scene->dims;
    double tight = sites->spacing;
    sites->spacing = greater(lattice_spacing_for(crowd->volume, crowd->count, dims), tight);
    while (sites->spacing > 0.7 * tight) {
        size_t count = lattice_count(sites);
        if (count >= crowd->count) {
            return count;
        }
        double factor = side_of_volume((double)count / crowd->count, dims);
        double narrower = sites->spacing * clamped(factor, 0.8, 0.995);
        sites->spacing = sites->spacing > tight ? greater(narrower, tight) : narrower;
    }
    return 0;
}

/* Gives each site a group, or NO_GROUP, at random. */
static void deal_sites(const packing *plan, const batch *crowd, uint32_t *owners, size_t count) {
    const throng_scene *scene = plan->space->scene;
    memset(owners, 0xFF, count * sizeof *owners);
    size_t dealt = 0;
    for (uint32_t g = crowd->first_group; g != NO_GROUP; g = plan->next_in_batch[g]) {
        for (uint32_t i = 0; i < scene->groups[g].count; i++) {
            owners[dealt++] = g;
        }
    }
    dice from = dice_for(scene, scene->groups[crowd->first_group].first_id, DICE_SHUFFLE);
    for (size_t left = count; left > 1; left--) {
        double numbers[4];
        roll_uniform(&from, numbers);
        size_t chosen = (size_t)(numbers[0] * (double)left);
        uint32_t held = owners[chosen];
        owners[chosen] = owners[left - 1];
        owners[left - 1] = held;
    }
}

static void seat_agent(packing *plan, const lattice *sites, const double site[3], uint32_t id) {
    const throng_scene *scene = plan->space->scene;
    agent_state *agent = &plan->grid.agents[id];
    memcpy(agent->position, site, sizeof agent->position);
    dice from = dice_for(scene, id, DICE_POSITION);
    double shift[3];
    double numbers[4];
    roll_direction(&from, scene->dims, shift);
    roll_uniform(&from, numbers);
    double slack = greater(sites->spacing / 2 - agent->radius * APART, 0);
    for (int axis = 0; axis < 3; axis++) {
        shift[axis] *= 0.9 * slack * sqrt(numbers[0]);
    }
    (void)ground_nudge(sites->on, agent, shift, agent->position);
    plan->bodies.unsettled[id] = true;
    body_grid_add(&plan->grid, id);
}

static throng_status seat_batch(packing *plan, const batch *crowd, uint32_t *seated) {
    lattice sites = tight_lattice(plan, crowd);
    sites.avoid = &plan->grid;
    size_t count = fit_lattice(plan, crowd, &sites);
    if (count == 0) {
        return throw_batch(plan, crowd);
    }
    double(*positions)[3] = arena_allocate(plan->scratch, count, sizeof *positions);
    uint32_t *owners = arena_allocate(plan->scratch, count, sizeof *owners);
    if (!positions || !owners) {
        return fail_memory(plan->error);
    }
    lattice_list(&sites, positions);
    deal_sites(plan, crowd, owners, count);
    for (size_t i = 0; i < count; i++) {
        if (owners[i] != NO_GROUP) {
            uint32_t first_id = plan->space->scene->groups[owners[i]].first_id;
            seat_agent(plan, &sites, positions[i], first_id + seated[owners[i]]++);
        }
    }
    return THRONG_OK;
}

/* How many of a batch's bodies would take up the room that others take on its ground. */
static double room_taken(const packing *plan, const batch *crowd) {
    const throng_scene *scene = plan->space->scene;
    double taken = 0;
    for (uint32_t id = 0; id < scene->agent_count; id++) {
        const agent_state *agent = &plan->grid.agents[id];
        bounds centre = bounds_of_ball(agent->position, 0, scene->dims);
        if (scene->groups[agent->group].solid && plan->bodies.grounds[agent->group] != &crowd->on &&
            bounds_meet(&centre, &crowd->on.box)) {
            double ratio = agent->radius / crowd->radius;
            taken += ratio * ratio * (scene->dims == 3 ? ratio : 1);
        }
    }
    return taken;
}

static bool is_in_jam(const packing *plan, const batch *crowd) {
    for (uint32_t g = crowd->first_group; g != NO_GROUP; g = plan->next_in_batch[g]) {
        const scene_group *group = &plan->space->scene->groups[g];
        if (memchr(plan->bodies.unsettled + group->first_id, true, group->count)) {
            return true;
        }
    }
    return false;
}

/* Blames the last batch to be placed that has bodies in the jam. */
static throng_status fail_jammed(const packing *plan) {
    const batch *crowd = plan->batches + plan->batch_count - 1;
    while (crowd > plan->batches && !is_in_jam(plan, crowd)) {
        crowd--;
    }
    double taken = room_taken(plan, crowd);
    double capacity = capacity_of(plan, crowd) * (taken > 0 ? 0.85 : 1) - taken;
    return fail_to_fit(plan, crowd, capacity < crowd->count ? capacity : 0.9 * crowd->count);
}

/* Throwing cannot pass a fill of about 0.6 in 2D and 0.5 in 3D, and it slows well before that,
 * most of all once the crowd has outgrown the processor's cache. */
static bool is_loose(const batch *crowd, uint32_t dims) {
    double limit = dims == 2 ? 0.5 : 0.4;
    return crowd->fill <= (crowd->count > LARGE_CROWD ? 0.6 * limit : limit);
}

static void add_listed_bodies(packing *plan) {
    const throng_scene *scene = plan->space->scene;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        for (uint32_t i = 0; group->solid && group->origin->listed && i < group->count; i++) {
            body_grid_add(&plan->grid, group->first_id + i);
        }
    }
}

throng_status packing_place(packing *plan, agent_state *agents) {
    const throng_scene *scene = plan->space->scene;
    if (plan->batch_count == 0) {
        return THRONG_OK;
    }
    TRY(body_grid_create(scene, agents, plan->scratch, &plan->grid, plan->error));
    plan->bodies = (relaxation){
        .grid = &plan->grid,
        .grounds = arena_allocate(plan->scratch, scene->group_count, sizeof(ground *)),
        .unsettled = arena_allocate(plan->scratch, scene->agent_count, sizeof(bool)),
    };
    uint32_t *seated = arena_allocate(plan->scratch, scene->group_count, sizeof *seated);
    if (!plan->bodies.grounds || !plan->bodies.unsettled || !seated) {
        return fail_memory(plan->error);
    }
    add_listed_bodies(plan);
    for (const batch *crowd = plan->batches; crowd < plan->batches + plan->batch_count; crowd++) {
        for (uint32_t g = crowd->first_group; g != NO_GROUP; g = plan->next_in_batch[g]) {
            plan->bodies.grounds[g] = &crowd->on;
        }
        TRY(is_loose(crowd, scene->dims) ? throw_batch(plan, crowd)
                                         : seat_batch(plan, crowd, seated));
    }
    return relax_bodies(&plan->bodies) ? THRONG_OK : fail_jammed(plan);
}

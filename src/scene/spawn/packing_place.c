/* Places the batches one after another, then relaxes them together. */
#include "scene/spawn/batch.h"

#include "support/error.h"

#include <string.h>

enum {
    THROWS = 48,
    GIANT_RATIO = 16,
    LARGE_CROWD = 250000
};

/* An agent that finds no gap stays where it last fell, for relaxation to make room. */
static throng_status throw_agent(packing *plan, const batch *crowd, agent_state *agent) {
    dice from = dice_for(plan->space->scene, agent->id, DICE_POSITION);
    bool is_clear = false;
    for (int i = 0; i < THROWS && !is_clear; i++) {
        if (!ground_place(&crowd->on, &from, agent->radius, agent->position)) {
            const char *place = plan->space->scene->groups[agent->group].origin->place;
            return ground_fail(&crowd->on, place, agent->radius, plan->error);
        }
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
    lattice sites = batch_lattice(plan, crowd);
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

/* How many of a batch's bodies would take up the room that others have taken on its ground. */
static double room_taken(const packing *plan, const batch *crowd) {
    const throng_scene *scene = plan->space->scene;
    double taken = 0;
    for (uint32_t id = 0; id < scene->agent_count; id++) {
        const agent_state *agent = &plan->grid.agents[id];
        const scene_group *group = &scene->groups[agent->group];
        const ground *on = plan->bodies.grounds[agent->group];
        bool is_placed = on || (group->solid && group->origin->listed);
        if (is_placed && on != &crowd->on && ground_holds(&crowd->on, agent->position)) {
            taken += volume_ratio(agent->radius / crowd->radius, scene->dims);
        }
    }
    return taken;
}

static uint32_t count_unsettled(const packing *plan, const batch *crowd) {
    uint32_t count = 0;
    for (uint32_t g = crowd->first_group; g != NO_GROUP; g = plan->next_in_batch[g]) {
        const scene_group *group = &plan->space->scene->groups[g];
        for (uint32_t i = 0; i < group->count; i++) {
            count += plan->bodies.unsettled[group->first_id + i];
        }
    }
    return count;
}

static throng_status fail_crowded(const packing *plan, const batch *crowd) {
    double taken = room_taken(plan, crowd);
    double capacity = batch_capacity(plan, crowd) * (taken > 0 ? 0.85 : 1) - taken;
    return batch_fail_to_fit(plan, crowd, capacity < crowd->count ? capacity : 0.9 * crowd->count);
}

/* Relaxing a large crowd takes long, so do not try on ground that others have overfilled. */
static throng_status check_shared_room(const packing *plan, const batch *crowd) {
    if (count_unsettled(plan, crowd) < plan->space->scene->agent_count / 100 + MOST_EXTRA_BODIES) {
        return THRONG_OK;
    }
    double taken = room_taken(plan, crowd);
    bool is_hopeless = taken > 0 && taken + crowd->count > 1.1 * batch_capacity(plan, crowd);
    return is_hopeless ? fail_crowded(plan, crowd) : THRONG_OK;
}

/* Blames the last batch to be placed that has bodies in the jam. */
static throng_status fail_jammed(const packing *plan) {
    const batch *crowd = plan->batches + plan->batch_count - 1;
    while (crowd > plan->batches && count_unsettled(plan, crowd) == 0) {
        crowd--;
    }
    return fail_crowded(plan, crowd);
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
        /* Giants settle before far smaller bodies come, among which each look would take long. */
        if (crowd > plan->batches && crowd[-1].radius > GIANT_RATIO * crowd->radius &&
            !relax_bodies(&plan->bodies)) {
            return fail_jammed(plan);
        }
        for (uint32_t g = crowd->first_group; g != NO_GROUP; g = plan->next_in_batch[g]) {
            plan->bodies.grounds[g] = &crowd->on;
        }
        TRY(is_loose(crowd, scene->dims) ? throw_batch(plan, crowd)
                                         : seat_batch(plan, crowd, seated));
        TRY(check_shared_room(plan, crowd));
    }
    return relax_bodies(&plan->bodies) ? THRONG_OK : fail_jammed(plan);
}

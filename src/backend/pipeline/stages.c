/* The step, as a list of stages. Nothing here waits for the device or reads from it. */
#include "backend/pipeline/launch.h"
#include "backend/pipeline/simulation.h"
#include "support/clock.h"
#include "support/error.h"

/* In groups of four cells. */
#define SMALLEST_TILE 1024

/* At most. Kernels go by the true number, which the device keeps. */
static size_t agent_count(const simulation *self) {
    return self->most_slots;
}

static void swap_columns(simulation *self) {
    columns was = self->now;
    self->now = self->next;
    self->next = was;
}

/* Turns `counts` into `bounds`. */
static throng_status scan(simulation *self, size_t cells, void *bounds, throng_error *error) {
    size_t fours = (cells > FEWEST_CELLS ? cells : FEWEST_CELLS) / 4;
    size_t tiles = fours > SMALLEST_TILE ? fours / SMALLEST_TILE : 1;
    tiles = tiles < MOST_TILES ? tiles : MOST_TILES;
    if (tiles > 1) {
        TRY(LAUNCH(self->device, KERNEL_SUM_TILES, tiles, error, number(fours / tiles),
                   buffer(self->counts), buffer(self->tile_sums)));
    }
    return LAUNCH(self->device, KERNEL_SCAN_TILES, tiles, error, number(fours / tiles),
                  buffer(self->counts), buffer(self->tile_sums), buffer(bounds));
}

throng_status simulation_sort(simulation *self, throng_error *error) {
    if (self->is_sorted) {
        return THRONG_OK;
    }
    const columns *from = &self->now;
    const columns *to = &self->next;
    TRY(LAUNCH(self->device, KERNEL_BIN_AGENTS, agent_count(self), error, buffer(self->rules),
               buffer(from->bodies), buffer(from->identities), buffer(self->counts),
               buffer(self->placings)));
    TRY(scan(self, self->plan.cells, self->bounds, error));
    TRY(LAUNCH(self->device, KERNEL_REORDER_AGENTS, agent_count(self), error, buffer(self->rules),
               buffer(self->placings), buffer(self->bounds), buffer(from->bodies),
               buffer(from->motions), buffer(from->facings), buffer(from->identities),
               buffer(self->memories), buffer(to->bodies), buffer(to->motions), buffer(to->facings),
               buffer(to->identities), buffer(self->spare_memories)));
    swap_columns(self);
    void *sorted = self->spare_memories;
    self->spare_memories = self->memories;
    self->memories = sorted;
    self->slots.used -= self->slots.gone;
    self->slots.gone = 0;
    self->is_sorted = true;
    return THRONG_OK;
}

throng_status simulation_locate(simulation *self, void *list, uint32_t count, throng_error *error) {
    return LAUNCH(self->device, KERNEL_LOCATE_AGENTS, count > 0 ? agent_count(self) : 0, error,
                  buffer(self->rules), buffer(self->now.identities), number(count), buffer(list));
}

static throng_status sort_members(simulation *self, uint32_t which, const roster *team,
                                  throng_error *error) {
    size_t dims = self->plan.features.dims;
    size_t room = team->members.item_count;
    kernel_argument scene = buffer(self->rules);
    kernel_argument sizes = buffer(self->roster_sizes);
    kernel_argument members = buffer(self->members);
    TRY(LAUNCH(self->device, KERNEL_DRAW_ROSTER_LINES, dims << team->bits, error, scene,
               number(which), sizes, members, buffer(self->roster_lines)));
    TRY(LAUNCH(self->device, KERNEL_BIN_MEMBERS, room, error, scene, number(which), sizes, members,
               buffer(self->roster_lines), buffer(self->counts), buffer(self->placings)));
    TRY(scan(self, (size_t)1 << (dims * team->bits), self->roster_bounds, error));
    return LAUNCH(self->device, KERNEL_PLACE_MEMBERS, room, error, scene, number(which), sizes,
                  buffer(self->placings), buffer(self->roster_bounds), members);
}

static throng_status index_roster(simulation *self, uint32_t which, throng_error *error) {
    const roster *team = (const roster *)self->plan.rosters.data + which;
    if (team->bits > 0) {
        TRY(sort_members(self, which, team, error));
    }
    for (size_t width = team->members.leaves; width > 0; width >>= LEVELS_PER_LAUNCH) {
        size_t items = width >> (LEVELS_PER_LAUNCH - 1);
        items = items > 0 ? items : 1;
        TRY(LAUNCH(self->device, KERNEL_BOUND_MEMBERS, items, error, buffer(self->rules),
                   number(which), number(width), number(items), buffer(self->roster_sizes),
                   buffer(self->members), buffer(self->member_boxes)));
    }
    return THRONG_OK;
}

static throng_status index_targets(simulation *self, throng_error *error) {
    device *where = self->device;
    uint32_t rosters = self->plan.rosters.count;
    TRY(simulation_locate(self, self->followed, self->plan.followed.count, error));
    if (rosters > 0) {
        TRY(where->ops->clear(where, self->roster_sizes, rosters * sizeof(uint), error));
        TRY(LAUNCH(where, KERNEL_ENLIST_MEMBERS, agent_count(self), error, buffer(self->rules),
                   buffer(self->now.bodies), buffer(self->now.identities),
                   buffer(self->roster_sizes), buffer(self->members)));
    }
    for (uint32_t which = 0; which < rosters; which++) {
        TRY(index_roster(self, which, error));
    }
    return THRONG_OK;
}

static throng_status sense(simulation *self, throng_error *error) {
    const columns *state = &self->now;
    return LAUNCH(self->device, KERNEL_SENSE, agent_count(self), error, buffer(self->rules),
                  buffer(self->bounds), buffer(state->bodies), buffer(state->motions),
                  buffer(state->facings), buffer(state->identities), buffer(self->sensed));
}

/* Without a crowd, wishes wait in the next state's column, which saves one of their own. */
static void *wishes_of(const simulation *self) {
    return has_crowd(&self->plan) ? self->wishes : self->next.motions;
}

throng_status simulation_steer(simulation *self, uint32_t explained, throng_error *error) {
    const columns *state = &self->now;
    return LAUNCH(self->device, KERNEL_STEER, explained > 0 ? explained : agent_count(self), error,
                  buffer(self->rules), number(self->step), buffer(state->bodies),
                  buffer(state->motions), buffer(state->facings), buffer(state->identities),
                  buffer(self->sensed), buffer(self->followed), buffer(self->roster_sizes),
                  buffer(self->members), buffer(self->member_boxes), buffer(self->memories),
                  buffer(wishes_of(self)), buffer(self->next.facings),
                  buffer(has_crowd(&self->plan) || self->keeps_events ? self->goals : NULL),
                  number(explained), buffer(self->sought), buffer(self->records),
                  buffer(self->routes), buffer(self->ledger), buffer(self->answers));
}

static throng_status steer(simulation *self, throng_error *error) {
    return simulation_steer(self, 0, error);
}

static throng_status avoid(simulation *self, throng_error *error) {
    const columns *state = &self->now;
    TRY(LAUNCH(self->device, KERNEL_ANNOUNCE, agent_count(self), error, buffer(self->rules),
               buffer(state->bodies), buffer(state->motions), buffer(state->identities),
               buffer(self->wishes), buffer(self->goals), buffer(self->intents)));
    return LAUNCH(self->device, KERNEL_AVOID, agent_count(self), error, buffer(self->rules),
                  buffer(self->bounds), buffer(state->bodies), buffer(state->identities),
                  buffer(self->wishes), buffer(self->goals), buffer(self->intents),
                  buffer(self->velocities));
}

static throng_status walk(simulation *self, throng_error *error) {
    const columns *state = &self->now;
    TRY(LAUNCH(self->device, KERNEL_DECLARE_COURSES, agent_count(self), error, buffer(self->rules),
               buffer(state->motions), buffer(state->identities), buffer(self->wishes),
               buffer(self->memories), buffer(self->courses)));
    return LAUNCH(self->device, KERNEL_WALK, agent_count(self), error, buffer(self->rules),
                  buffer(self->bounds), buffer(state->bodies), buffer(state->motions),
                  buffer(state->identities), buffer(self->courses),
                  buffer(self->plan.has_orca ? self->velocities : self->wishes),
                  buffer(self->memories), buffer(self->velocities));
}

static throng_status integrate(simulation *self, throng_error *error) {
    const columns *from = &self->now;
    const columns *to = &self->next;
    return LAUNCH(self->device, KERNEL_INTEGRATE, agent_count(self), error, buffer(self->rules),
                  buffer(from->bodies), buffer(from->facings), buffer(from->identities),
                  buffer(has_avoidance(&self->plan) ? self->velocities : wishes_of(self)),
                  buffer(to->facings), buffer(self->wishes), buffer(self->memories),
                  buffer(to->bodies), buffer(to->motions), buffer(to->facings),
                  buffer(to->identities), buffer(has_crowd(&self->plan) ? self->strides : NULL),
                  buffer(self->ledger));
}

static throng_status make_way(simulation *self, throng_error *error) {
    const columns *state = &self->now;
    return LAUNCH(self->device, KERNEL_MAKE_WAY, agent_count(self), error, buffer(self->rules),
                  buffer(self->bounds), buffer(state->bodies), buffer(state->motions),
                  buffer(state->identities), buffer(self->memories), buffer(self->strides),
                  buffer(self->ways_out));
}

static throng_status resolve_contacts(simulation *self, throng_error *error) {
    const columns *state = &self->now;
    return LAUNCH(self->device, KERNEL_RESOLVE_CONTACTS, agent_count(self), error,
                  buffer(self->rules), number(self->step), buffer(self->bounds),
                  buffer(state->bodies), buffer(state->identities), buffer(self->goals),
                  buffer(self->strides), buffer(self->plan.has_urges ? self->ways_out : NULL),
                  buffer(self->memories), buffer(self->next.bodies), buffer(self->next.motions),
                  buffer(self->worst_overlap), buffer(self->ledger));
}

static bool always(const plan *needs) {
    (void)needs;
    return true;
}

static bool has_senses(const plan *needs) {
    return needs->rules.most_passes > 0;
}

static bool has_jams(const plan *needs) {
    return needs->scene->jam_radius > 0;
}

static bool has_orca(const plan *needs) {
    return needs->has_orca;
}

static bool has_pedestrians(const plan *needs) {
    return needs->has_pedestrians;
}

static bool has_solids(const plan *needs) {
    return needs->has_solids;
}

static bool has_kernels(const plan *needs) {
    return needs->user.passes.count > 0;
}

static bool has_urges(const plan *needs) {
    return needs->has_urges;
}

static bool sorts(const plan *needs) {
    return has_senses(needs) || needs->user.meets || has_avoidance(needs) || has_solids(needs) ||
           needs->has_unsorted_roster || needs->has_turnover;
}

static bool follows_agents(const plan *needs) {
    return needs->followed.count > 0 || needs->rosters.count > 0;
}

typedef struct stage {
    const char *name;
    throng_status (*run)(simulation *self, throng_error *error);
    bool (*is_needed)(const plan *needs);
} stage;

static const stage STEP[] = {
    {"sort", simulation_sort, sorts},
    {"targets", index_targets, follows_agents},
    {"sense", sense, has_senses},
    {"kernels", simulation_run_kernels, has_kernels},
    {"steer", steer, always},
    {"jams", simulation_measure_jams, has_jams},
    {"avoid", avoid, has_orca},
    {"walk", walk, has_pedestrians},
    {"integrate", integrate, always},
    {"make way", make_way, has_urges},
    {"contacts", resolve_contacts, has_solids},
    {"turnover", simulation_turn_over, reviews_moves},
};

#define STEP_END (STEP + sizeof STEP / sizeof *STEP)

/* Only the sort knows what to do with the slots of agents that the host has removed. */
static bool is_due(const simulation *self, const stage *part) {
    return part->is_needed(&self->plan) || (part->run == simulation_sort && self->slots.gone > 0);
}

static throng_status run_timed(simulation *self, const stage *part, throng_profile *profile,
                               throng_error *error) {
    TRY(self->device->ops->submit(self->device, true, error));
    double start = clock_seconds();
    TRY(part->run(self, error));
    TRY(self->device->ops->submit(self->device, true, error));
    profile->stages[profile->stage_count] = part->name;
    profile->seconds[profile->stage_count++] = clock_seconds() - start;
    return THRONG_OK;
}

throng_status simulation_step(simulation *self, throng_profile *profile, throng_error *error) {
    if (self->plan.most_entrants > 0) {
        TRY(simulation_make_room(self, NULL, self->plan.most_entrants, error));
    }
    for (const stage *part = STEP; part < STEP_END; part++) {
        if (is_due(self, part)) {
            TRY(profile ? run_timed(self, part, profile, error) : part->run(self, error));
        }
    }
    swap_columns(self);
    self->is_sorted = false;
    self->slots_are_known &= !self->plan.has_turnover;
    self->most_slots += self->plan.most_entrants;
    self->step++;
    TRY(simulation_move_doors(self, error));
    if (self->plan.most_entrants > 0) {
        TRY(simulation_start_kernels(self, error));
    }
    return self->device->ops->submit(self->device, false, error);
}

throng_status simulation_perceive(simulation *self, throng_error *error) {
    for (const stage *part = STEP; part->run != steer; part++) {
        if (is_due(self, part)) {
            TRY(part->run(self, error));
        }
    }
    return THRONG_OK;
}

throng_status simulation_rehearse(simulation *self, throng_error *error) {
    simulation stand_in = *self;
    TRY(simulation_tell_slots(&stand_in, (slot_counts){0}, error));
    for (const stage *part = STEP; part < STEP_END; part++) {
        /* Turnover would act, and write in the ledger, even with no agents. */
        if (part->is_needed(&self->plan) && part->run != simulation_turn_over) {
            TRY(part->run(&stand_in, error));
        }
    }
    return simulation_tell_slots(self, self->slots, error);
}

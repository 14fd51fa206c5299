#include "backend/pipeline/simulation.h"

#include "scene/scene_limits.h"
#include "support/error.h"
#include "support/memory.h"

/* Buffers grow with room for this many steps' arrivals, so that the host seldom has to look. */
#define STEPS_BETWEEN_LOOKS 64

_Static_assert(offsetof(rules, next_id) - offsetof(rules, agent_count) ==
                   offsetof(slot_counts, next_id),
               "the counts are read and written as one");

/* ---- Buffers --------------------------------------------------------------------------------- */

/* need_buffer, or extend_buffer for what must be kept. */
typedef throng_status buffer_maker(buffers *all, void **buffer, size_t count, size_t entry_size,
                                   throng_error *error);

static throng_status allocate_columns(buffers *all, columns *state, size_t count,
                                      buffer_maker *make, throng_error *error) {
    TRY(extend_buffer(all, &state->bodies, count + MOST_LANES, sizeof(float4), error));
    TRY(make(all, &state->motions, count, sizeof(float4), error));
    TRY(make(all, &state->facings, count, sizeof(float4), error));
    return make(all, &state->identities, count, sizeof(identity), error);
}

static throng_status allocate_state(simulation *self, const plan *needs, throng_error *error) {
    buffers *all = &self->buffers;
    size_t count = needs->survey->capacity;
    size_t memories = count * needs->scene->memory_count;
    TRY(allocate_columns(all, &self->now, count, extend_buffer, error));
    /* Left untouched, these take no memory until the host has freed its own copy of the agents. */
    TRY(allocate_columns(all, &self->next, count, need_buffer, error));
    TRY(extend_buffer(all, &self->memories, memories, sizeof(vec), error));
    TRY(need_buffer(all, &self->spare_memories, memories, sizeof(vec), error));
    TRY(extend_buffer(all, &self->ledger, needs->scene->ledger_words, sizeof(uint), error));
    return extend_buffer(all, &self->worst_overlap, 1, sizeof(uint), error);
}

static throng_status allocate_scratch(simulation *self, const plan *needs, throng_error *error) {
    buffers *all = &self->buffers;
    size_t count = needs->survey->capacity;
    /* No roster has more cells than members, nor more lines than cells. */
    size_t roster_cells = needs->member_count > FEWEST_CELLS ? needs->member_count : FEWEST_CELLS;
    size_t most_cells = needs->cells > roster_cells ? needs->cells : roster_cells;

    TRY(extend_buffer(all, &self->counts, most_cells, sizeof(uint), error));
    TRY(extend_buffer(all, &self->bounds, needs->cells + 4, sizeof(uint), error));
    TRY(need_buffer(all, &self->tile_sums, MOST_TILES, sizeof(uint), error));
    TRY(need_buffer(all, &self->placings, count, sizeof(placing), error));
    TRY(need_buffer(all, &self->sensed, count * needs->sensed_columns, sizeof(float4), error));

    TRY(extend_buffer(all, &self->followed, needs->followed.count, sizeof(sought), error));
    TRY(need_buffer(all, &self->roster_sizes, needs->rosters.count, sizeof(uint), error));
    TRY(extend_buffer(all, &self->roster_bounds, roster_cells + 4, sizeof(uint), error));
    TRY(need_buffer(all, &self->roster_lines, roster_cells, sizeof(float), error));
    TRY(need_buffer(all, &self->members, needs->member_count, sizeof(member), error));
    return need_buffer(all, &self->member_boxes, needs->member_box_count, sizeof(box), error);
}

static throng_status allocate_for_crowds(simulation *self, const plan *needs, throng_error *error) {
    buffers *all = &self->buffers;
    size_t count = needs->survey->capacity;
    if (has_crowd(needs)) {
        TRY(need_buffer(all, &self->wishes, count, sizeof(float4), error));
        TRY(need_buffer(all, &self->goals, count, sizeof(float4), error));
        TRY(need_buffer(all, &self->strides, count, sizeof(stride), error));
    }
    if (needs->has_urges) {
        TRY(need_buffer(all, &self->ways_out, count, sizeof(way_out), error));
    }
    if (needs->has_orca) {
        TRY(need_buffer(all, &self->intents, count, sizeof(intent), error));
    }
    if (needs->has_pedestrians) {
        TRY(need_buffer(all, &self->courses, count, sizeof(float4), error));
    }
    if (has_avoidance(needs)) {
        TRY(need_buffer(all, &self->velocities, count, sizeof(float4), error));
    }
    return THRONG_OK;
}

static throng_status allocate_for_kernels(simulation *self, const plan *needs,
                                          throng_error *error) {
    buffers *all = &self->buffers;
    size_t answers = (size_t)needs->survey->capacity * needs->rules.answer_size;
    if (!needs->scene->kernels.files) {
        return THRONG_OK;
    }
    TRY(extend_buffer(all, &self->kernel_uses, needs->user.uses.size, 1, error));
    TRY(extend_buffer(all, &self->kernel_words, needs->user.words.size, 1, error));
    return need_buffer(all, &self->answers, answers, sizeof(float4), error);
}

throng_status simulation_allocate(simulation *self, const plan *needs, size_t rules_size,
                                  throng_error *error) {
    TRY(allocate_for_kernels(self, needs, error));
    TRY(allocate_state(self, needs, error));
    TRY(allocate_scratch(self, needs, error));
    TRY(allocate_for_crowds(self, needs, error));
    TRY(allocate_for_turnover(self, needs, error));
    TRY(simulation_allocate_routes(self, needs, error));
    return extend_buffer(&self->buffers, &self->rules, rules_size, 1, error);
}

/* ---- Planning -------------------------------------------------------------------------------- */

/* Larger buffers do the old plan no harm, so only the last calls here commit to the new one. */
static throng_status equip(simulation *self, plan *needs, throng_error *error) {
    buffers *all = &self->buffers;
    needs->rules.agent_count = self->slots.used;
    needs->rules.gone_count = self->slots.gone;
    needs->rules.next_id = self->slots.next_id;
    plan_door_state(needs, self->step);
    size_t rules_size = 0;
    TRY(plan_lay_out(needs, &rules_size, error));
    if (needs->scene->kernels.files) {
        TRY(user_passes_create(self->device, needs->scene, &needs->user, error));
    }
    TRY(simulation_check_room(self, needs, rules_size, error));
    TRY(simulation_allocate(self, needs, rules_size, error));

    needs->features.parts =
        (has_crowd(needs) ? PART_CROWDS : 0U) | (reviews_moves(needs) ? PART_TURNOVER : 0U);
    TRY(self->device->ops->prepare(self->device, needs->features, error));
    TRY(simulation_upload_routes(self, needs, error));
    TRY(fill_buffer(all, &self->followed, needs->followed.data,
                    needs->followed.count * sizeof(sought), error));
    if (needs->user.passes.count > 0) {
        const user_passes *user = &needs->user;
        TRY(fill_buffer(all, &self->kernel_uses, user->uses.data, user->uses.size, error));
        TRY(fill_buffer(all, &self->kernel_words, user->words.data, user->words.size, error));
    }
    return plan_upload(needs, self->device, self->rules, error);
}

static throng_status plan_again(simulation *self, const throng_scene *scene, const survey *agents,
                                throng_error *error) {
    plan fresh;
    plan_create(scene, agents, &self->plan, &fresh);
    fresh.keeps_events = self->keeps_events;
    throng_status status = equip(self, &fresh, error);
    if (status != THRONG_OK) {
        plan_destroy(&fresh);
        return status;
    }
    plan_replace(&self->plan, &fresh);
    self->is_sorted = false;
    return THRONG_OK;
}

static void survey_population(survey *self, const population *agents) {
    for (uint32_t i = 0; agents && i < agents->count; i++) {
        survey_agent(self, &agents->agents[i], NULL);
    }
}

throng_status simulation_plan_for(simulation *self, const throng_scene *scene,
                                  const population *agents, throng_error *error) {
    survey *fresh = survey_create(scene, agents->count);
    if (!fresh) {
        return fail_memory(error);
    }
    /* A world that is rolled back will soon want the room that it had. */
    uint32_t room = self->survey ? self->survey->capacity : 0;
    bool keeps_room = room >= agents->count && room / 2 <= agents->count;
    survey_population(fresh, agents);
    survey_finish(fresh, scene, keeps_room ? room : agents->count, agents->extremes);

    slot_counts old_slots = self->slots;
    uint64_t old_step = self->step;
    self->slots = (slot_counts){.used = agents->count, .next_id = agents->next_id};
    self->step = agents->step;
    throng_status status = plan_again(self, scene, fresh, error);
    if (status != THRONG_OK) {
        self->slots = old_slots;
        self->step = old_step;
        survey_destroy(fresh);
        return status;
    }
    survey_destroy(self->survey);
    self->survey = fresh;
    self->slots_are_known = true;
    self->most_slots = agents->count;
    self->roll.is_listed = self->roll.is_uploaded = false;
    return THRONG_OK;
}

void simulation_destroy(simulation *self) {
    release_buffers(&self->buffers);
    plan_destroy(&self->plan);
    survey_destroy(self->survey);
    memory_release(self->roll.list);
    *self = (simulation){0};
}

/* Looks at all agents afresh, with those that are about to arrive, and plans for `capacity`. */
static throng_status resurvey(simulation *self, const throng_scene *scene,
                              const population *arriving, uint32_t capacity, extremes most,
                              throng_error *error) {
    uint32_t expected = self->slots.used - self->slots.gone + (arriving ? arriving->count : 0);
    survey *fresh = survey_create(scene, expected);
    if (!fresh) {
        return fail_memory(error);
    }
    throng_status status = simulation_visit(self, false, survey_agent, fresh, error);
    if (status == THRONG_OK) {
        survey_population(fresh, arriving);
        survey_finish(fresh, scene, capacity, most);
        status = plan_again(self, scene, fresh, error);
    }
    survey_destroy(status == THRONG_OK ? self->survey : fresh);
    self->survey = status == THRONG_OK ? fresh : self->survey;
    return status;
}

static bool changes_sources(const throng_scene *old, const throng_scene *fresh) {
    for (uint32_t g = 0; g < fresh->group_count; g++) {
        if (old->groups[g].has_source != fresh->groups[g].has_source) {
            return true;
        }
    }
    return false;
}

throng_status simulation_set_rules(simulation *self, const throng_scene *scene, extremes most,
                                   throng_error *error) {
    TRY(simulation_count(self, error));
    if (changes_sources(self->plan.scene, scene)) {
        return resurvey(self, scene, NULL, self->survey->capacity, most, error);
    }
    extremes before = self->survey->extremes;
    self->survey->extremes = most;
    throng_status status = plan_again(self, scene, self->survey, error);
    self->survey->extremes = status == THRONG_OK ? most : before;
    return status;
}

/* ---- Growing --------------------------------------------------------------------------------- */

uint64_t room_with_arrivals(uint64_t agents, uint32_t each_step) {
    uint64_t needed = agents + each_step;
    uint64_t spare = (uint64_t)each_step * STEPS_BETWEEN_LOOKS;
    return needed + (spare < needed + 4096 ? spare : needed + 4096);
}

/* Counts the arrivals into their groups, and says whether each that has a roster can hold them. */
static bool fit_in_rosters(simulation *self, const population *arriving) {
    survey *known = self->survey;
    bool fit = true;
    for (uint32_t i = 0; arriving && i < arriving->count; i++) {
        uint32_t g = arriving->agents[i].group;
        fit &=
            ++known->group_sizes[g] <= known->group_room[g] || roster_of(&self->plan, g) == NOBODY;
    }
    return fit;
}

throng_status simulation_make_room(simulation *self, const population *arriving, uint32_t more,
                                   throng_error *error) {
    uint64_t capacity = self->survey->capacity;
    uint64_t count = arriving ? arriving->count : 0;
    extremes most = arriving ? arriving->extremes : self->survey->extremes;
    bool rosters_hold = fit_in_rosters(self, arriving);
    if (!rosters_hold || self->most_slots + count + more > capacity) {
        TRY(simulation_count(self, error));
        if (self->slots.used + count + more > 2 * (uint64_t)MAX_AGENTS) {
            return FAIL(error, THRONG_ERROR_MEMORY, "more agents than the limit of %d", MAX_AGENTS);
        }
        uint64_t needed = room_with_arrivals(self->slots.used + count, more);
        if (!rosters_hold || needed > capacity) {
            capacity = needed > capacity ? grown_capacity(needed) : capacity;
            log_message(self->device->log, THRONG_LOG_INFO, "making room for %u agents",
                        (uint32_t)capacity);
            return resurvey(self, self->plan.scene, arriving, (uint32_t)capacity, most, error);
        }
    }
    return same_extremes(most, self->survey->extremes)
               ? THRONG_OK
               : simulation_set_rules(self, self->plan.scene, most, error);
}

throng_status simulation_count(simulation *self, throng_error *error) {
    if (!self->slots_are_known) {
        slot_counts seen;
        TRY(self->device->ops->read(self->device, self->rules, offsetof(rules, agent_count),
                                    sizeof seen, &seen, error));
        self->slots = seen;
        self->slots_are_known = true;
    }
    self->most_slots = self->slots.used;
    return THRONG_OK;
}

throng_status simulation_tell_slots(simulation *self, slot_counts slots, throng_error *error) {
    TRY(self->device->ops->write(self->device, self->rules, offsetof(rules, agent_count),
                                 sizeof slots, &slots, error));
    self->slots = slots;
    self->slots_are_known = true;
    return THRONG_OK;
}

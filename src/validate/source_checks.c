/* The check of sources. The reference makes every try, and after each goes on from what the back
 * end did with it. */
#include "validate/turnover.h"

#include "backend/reference/space.h"
#include "support/error.h"
#include "support/memory.h"

#include <string.h>

typedef struct admission {
    const audit *review;
    const entry *tried;
    uint32_t next; /* in `after`: the first entrant that no try has accounted for */
} admission;

/* A user's kernel starts its own memories. */
static bool is_a_kernels(const scene_group *group, uint32_t memory) {
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_behaviour *behaviour = &group->behaviours[place];
        if (behaviour->kernel && memory >= behaviour->memory &&
            3 * (memory - behaviour->memory) < behaviour->kernel->file->state.number_count) {
            return true;
        }
    }
    return false;
}

/* The one that is furthest out stands for all. */
static void compare_memories(comparison *all, const scene_group *group,
                             const agent_memory *expected, const agent_memory *found) {
    quantity worst = {.scale = 1};
    for (uint32_t memory = 0; memory < group->memory_count; memory++) {
        quantity own = {NULL, vec_load(expected[memory].value), vec_load(found[memory].value), 0};
        own.scale = fmax(1, length(own.expected));
        if (!is_a_kernels(group, memory) && error_of(&own) > error_of(&worst)) {
            worst = own;
        }
    }
    compare(all, "memory", worst.expected, worst.found, worst.scale);
}

static comparison compare_entrant(situation *at, const void *context) {
    const admission *gate = context;
    const population *after = &gate->review->step->after;
    const agent_state *found = &after->agents[gate->next];
    agent_state expected;
    agent_memory memories[MOST_MEMORIES];
    make_entrant(&at->calls, at->scene, gate->tried, &expected, memories);

    comparison all = {.check = &gate->review->checks[CHECK_SOURCES]};
    compare_count(&all, "id", gate->tried->source, expected.id, found->id);
    compare_number(&all, "radius", expected.radius, found->radius, expected.radius + TINY_LENGTH);
    compare_number(&all, "max_speed", expected.max_speed, found->max_speed, expected.max_speed);
    compare(&all, "facing", vec_load(expected.facing), vec_load(found->facing), 1);
    compare(&all, "velocity", vec_load(expected.velocity), vec_load(found->velocity),
            expected.max_speed);
    compare_memories(&all, at->group, memories, memories_at(after, gate->next));
    return all;
}

static bool was_taken(const admission *gate) {
    const throng_scene *scene = gate->review->scene;
    const population *after = &gate->review->step->after;
    const agent_state *entrant = &after->agents[gate->next];
    return gate->next < after->count &&
           entrant->group == scene->sources[gate->tried->source].group &&
           sqrt(squared_short_way(wrap_widths(scene), vec_load(entrant->position),
                                  gate->tried->point)) <= 2 * gate->tried->grain;
}

static bool judge_try(const entry *tried, void *context) {
    admission *gate = context;
    gate->tried = tried;
    const observed_step *step = gate->review->step;
    bool is_taken = was_taken(gate);
    span room = span_of(has_room(gate->review->scene, tried, step->after.agents, gate->next));
    comparison all = {.check = &gate->review->checks[CHECK_SOURCES]};
    compare_count(&all, "enters", tried->source, settle(&all, room, is_taken), is_taken);
    record_comparison(&all, tried->step, tried->id);
    if (is_taken) {
        situation at;
        situate_alone(&at, &step->around, &step->after, gate->next);
        at.everyone = &step->before; /* for the step's number */
        run_trial(&at, compare_entrant, gate);
        gate->review->origins[gate->next++] = tried->source;
    }
    return is_taken;
}

throng_status check_sources(const audit *review, throng_error *error) {
    const observed_step *step = review->step;
    const throng_scene *scene = review->scene;
    uint32_t *ledger = memory_allocate(scene->ledger_words * sizeof *ledger);
    if (!ledger) {
        return fail_memory(error);
    }
    memcpy(ledger, step->before.ledger, scene->ledger_words * sizeof *ledger);
    admission gate = {.review = review, .next = review->first_entrant};
    run_sources(scene, &step->before, ledger, judge_try, &gate);
    for (uint32_t index = gate.next; index < step->after.count; index++) {
        review->origins[index] = NOT_FOUND;
    }

    for (uint32_t k = 0; k < scene->source_count; k++) {
        const source_account *expected = (source_account *)(ledger + scene->sources[k].account);
        const source_account *found = account_in(&step->after, scene->sources[k].account);
        comparison all = {.check = &review->checks[CHECK_SOURCES]};
        compare_passages(&all, k, expected->passages, found->passages);
        compare_wide(&all, "agents forgiven", k, expected->forgiven, found->forgiven);
        if (k == 0) {
            uint32_t entered = gate.next - review->first_entrant;
            compare_exactly(&all, "entrants", entered, step->after.count - review->first_entrant);
            compare_exactly(&all, "next id", step->before.next_id + entered, step->after.next_id);
        }
        record_comparison(&all, step->before.step, 0);
    }
    memory_release(ledger);
    return THRONG_OK;
}

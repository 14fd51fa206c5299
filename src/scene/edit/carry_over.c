#include "scene/edit/carry_over.h"

#include "scene/edit/carry_clock.h"
#include "scene/edit/carry_journeys.h"
#include "scene/group_origin.h"
#include "support/error.h"
#include "support/memory.h"

#include <string.h>

/* What the scene lists for an agent. One that it does not list has its target where it stands. */
static listed_agent listing_of(const throng_scene *scene, const agent_state *agent) {
    const scene_group *group = &scene->groups[agent->group];
    uint32_t place = agent->id - group->first_id;
    if (group->origin->listed && place < group->count) {
        listed_agent listed = group->origin->listed[place];
        listed.states = NULL; /* a kernel that an edit brings or changes starts afresh */
        return listed;
    }
    listed_agent plain = {0};
    memcpy(plain.target, agent->position, sizeof plain.target);
    return plain;
}

/* The agent as the scene would make it now. */
static agent_state make_anew(const throng_scene *scene, const agent_state *agent,
                             agent_memory *memories) {
    listed_agent listed = listing_of(scene, agent);
    agent_state anew = {.id = agent->id, .group = agent->group};
    memset(memories, 0, scene->memory_count * sizeof *memories);
    scene_make_agent(scene, &listed, &anew, memories);
    return anew;
}

/* ---- Layout ---------------------------------------------------------------------------------- */

static const state_move *first_move_of(const growing_array *moves, uint32_t owner) {
    const state_move *all = moves->items;
    size_t low = 0;
    for (size_t high = moves->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all[middle].owner < owner) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return all + low;
}

static void apply_moves(const growing_array *moves, uint32_t owner, const void *from, void *to,
                        size_t item_size) {
    if (moves->count == 0) {
        return;
    }
    const state_move *end = (const state_move *)moves->items + moves->count;
    for (const state_move *move = first_move_of(moves, owner); move < end && move->owner == owner;
         move++) {
        memcpy((char *)to + move->to * item_size, (const char *)from + move->from * item_size,
               move->count * item_size);
    }
}

throng_status lay_out_again(const claim_list *claims, const population *before,
                            const throng_scene *scene, population *after, throng_error *error) {
    TRY(population_create(scene, before->count, after, error));
    after->next_id = before->next_id;
    after->step = before->step;
    after->extremes = before->extremes;

    growing_array moves = {0};
    if (!match_claims(claims, &scene->claims, &moves)) {
        memory_release(moves.items);
        return fail_memory(error);
    }
    apply_moves(&moves, THE_LEDGER, before->ledger, after->ledger, sizeof *after->ledger);
    for (uint32_t i = 0; i < before->count; i++) {
        const agent_state *agent = &before->agents[i];
        after->agents[i] = *agent;
        if (claims->digest != scene->claims.digest) {
            (void)make_anew(scene, agent, memories_at(after, i));
        }
        apply_moves(&moves, agent->group, memories_at(before, i), memories_at(after, i),
                    sizeof(agent_memory));
    }
    memory_release(moves.items);
    return THRONG_OK;
}

/* ---- What a scene says of its agents --------------------------------------------------------- */

static bool same_distribution(const distribution *a, const distribution *b) {
    return a->low == b->low && a->high == b->high && a->sd == b->sd;
}

static bool same_point(const double a[3], const double b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool changes_bodies(const scene_group *old, const scene_group *fresh) {
    return old->origin->listed != fresh->origin->listed ||
           !same_distribution(&old->origin->radius, &fresh->origin->radius) ||
           !same_distribution(&old->origin->max_speed, &fresh->origin->max_speed);
}

/* An agent's own value is 0 if it takes the group's. */
static bool changes_trait(double old_own, double own, const distribution *old_values,
                          const distribution *values) {
    return own != old_own || (own == 0 && !same_distribution(old_values, values));
}

static void update_body(const throng_scene *old, const throng_scene *fresh, agent_state *agent,
                        agent_memory *memories) {
    const group_origin *old_origin = old->groups[agent->group].origin;
    const scene_group *group = &fresh->groups[agent->group];
    listed_agent was = listing_of(old, agent);
    listed_agent is = listing_of(fresh, agent);
    agent_memory unused[MOST_MEMORIES];
    agent_state anew = make_anew(fresh, agent, unused);
    if (changes_trait(was.radius, is.radius, &old_origin->radius, &group->origin->radius)) {
        agent->radius = anew.radius;
    }
    if (changes_trait(was.max_speed, is.max_speed, &old_origin->max_speed,
                      &group->origin->max_speed)) {
        agent->max_speed = anew.max_speed;
    }
    if (group->target_memory != NO_MEMORY && !same_point(was.target, is.target)) {
        change_own_target(fresh, group, is.target, memories);
    }
    if (group->offset_memory != NO_MEMORY && !same_point(was.offset, is.offset)) {
        memcpy(memories[group->offset_memory].value, is.offset, sizeof is.offset);
    }
}

static void update_agent(const throng_scene *old, const throng_scene *fresh, agent_state *agent,
                         agent_memory *memories) {
    const scene_group *old_group = &old->groups[agent->group];
    const scene_group *group = &fresh->groups[agent->group];
    bool keeps_target = old_group->target_memory != NO_MEMORY && group->target_memory != NO_MEMORY;
    if (keeps_target && !same_point(old->origin, fresh->origin)) {
        double target[3];
        load_target(old, memories + group->target_memory, target);
        store_target(fresh, target, memories + group->target_memory);
    }
    carry_delay_over(old, fresh, agent->group, memories);
    if (changes_bodies(old_group, group)) {
        update_body(old, fresh, agent, memories);
    }
}

throng_status carry_over(const throng_scene *old, const population *before,
                         const throng_scene *fresh, population *after, throng_error *error) {
    TRY(lay_out_again(&old->claims, before, fresh, after, error));
    for (uint32_t i = 0; i < after->count; i++) {
        update_agent(old, fresh, &after->agents[i], memories_at(after, i));
    }
    carry_ledger_over(old, fresh, after->step, after->ledger);
    return carry_journeys_over(old, before, fresh, after, error);
}

bool changes_state(const throng_scene *old, const throng_scene *fresh) {
    bool changes =
        old->claims.digest != fresh->claims.digest || old->group_count != fresh->group_count ||
        old->bounds_digest != fresh->bounds_digest || !same_point(old->origin, fresh->origin);
    for (uint32_t g = 0; !changes && g < old->group_count; g++) {
        changes = changes_bodies(&old->groups[g], &fresh->groups[g]) ||
                  old->groups[g].solid != fresh->groups[g].solid;
    }
    return changes || changes_journeys(old, fresh) || changes_delays(old, fresh);
}

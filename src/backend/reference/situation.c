#include "backend/reference/situation.h"

#include "backend/reference/space.h"
#include "backend/reference/walls.h"
#include "support/error.h"
#include "support/memory.h"

/* With a contact's range, this many times R is further than any demand to make way can come from.
 */
#define RADII_IN_A_LANE 6

throng_status surroundings_create(const throng_scene *scene, uint32_t room, surroundings *out,
                                  throng_error *error) {
    size_t piece_count = list_pieces(scene, NULL);
    *out = (surroundings){
        .scene = scene,
        .pieces = memory_zeroed(piece_count + 1, sizeof(piece)),
        .piece_count = piece_count,
        .passages = memory_zeroed((size_t)room + 1, sizeof(agent_passage)),
        .contact_limits = memory_zeroed((size_t)room + 1, sizeof(half_space)),
        .nearby = (const agent_state **)memory_zeroed((size_t)room + 1, sizeof(void *)),
        .in_view = (const agent_state **)memory_zeroed((size_t)room + 1, sizeof(void *)),
    };
    if (!out->pieces || !out->passages || !out->contact_limits || !out->nearby || !out->in_view) {
        surroundings_destroy(out);
        return fail_memory(error);
    }
    list_pieces(scene, out->pieces);
    return THRONG_OK;
}

uint64_t surroundings_size(const throng_scene *scene, uint32_t room) {
    size_t each = sizeof(agent_passage) + sizeof(half_space) + 2 * sizeof(void *);
    return list_pieces(scene, NULL) * sizeof(piece) + (uint64_t)room * each;
}

void surroundings_destroy(surroundings *around) {
    memory_release(around->pieces);
    memory_release(around->passages);
    memory_release(around->contact_limits);
    memory_release((void *)around->nearby);
    memory_release((void *)around->in_view);
    *around = (surroundings){0};
}

body body_of(const agent_state *agent) {
    return (body){
        .position = vec_load(agent->position),
        .velocity = vec_load(agent->velocity),
        .facing = vec_load(agent->facing),
        .radius = agent->radius,
        .max_speed = agent->max_speed,
    };
}

/* The list reaches a little too far, since each behaviour and stage makes its own range test. */
static void list_nearby(situation *at) {
    double range = scene_group_range(at->group);
    if (range == 0 && !at->group->solid) {
        return;
    }
    double wrapping = wrap_size(at->scene);
    vec widths = wrap_widths(at->scene);
    for (uint32_t index = 0; index < at->everyone->count; index++) {
        const agent_state *other = &at->everyone->agents[index];
        double needed = at->group->solid ? contact_range(at, other) : 0;
        if (at->group->urge_memory != NO_MEMORY) {
            needed += RADII_IN_A_LANE * (at->self.radius + other->radius);
        }
        needed = needed > range ? needed : range;
        double reach = needed + 4 * rounding_of(needed + wrapping);
        double squared = squared_short_way(widths, at->self.position, vec_load(other->position));
        if (squared <= reach * reach && index != at->index) {
            at->around->nearby[at->nearby_count++] = other;
        }
    }
}

void recall(situation *at, const agent_memory *memories) {
    for (uint32_t i = 0; i < at->everyone->memory_count; i++) {
        at->memories[i] = vec_load(memories[i].value);
    }
}

void situate_alone(situation *at, const surroundings *around, const population *everyone,
                   uint32_t index) {
    const agent_state *agent = &everyone->agents[index];
    *at = (situation){
        .scene = around->scene,
        .around = around,
        .everyone = everyone,
        .group = &around->scene->groups[agent->group],
        .id = agent->id,
        .index = index,
        .self = body_of(agent),
    };
    recall(at, memories_at(everyone, index));
}

void situate(situation *at, const surroundings *around, const population *everyone,
             uint32_t index) {
    situate_alone(at, around, everyone, index);
    list_nearby(at);
}

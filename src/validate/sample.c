/* Which agents to check in a step. */
#include "validate/checks.h"

#include "shared/random.h"

/* Pairs of agents that the reference looks at in about a fifth of a second. */
#define PAIRS_PER_STEP 3e7

/* What a piece of wall costs an agent, in pairs. */
#define PAIRS_PER_PIECE 10

#define SMALLEST_SAMPLE 32
#define STREAM_SAMPLE 0xC0000000U

static double affordable_sample(const surroundings *around) {
    double pairs = 1.0 + around->scene->agent_count + PAIRS_PER_PIECE * (double)around->piece_count;
    return fmax(SMALLEST_SAMPLE, PAIRS_PER_STEP / pairs);
}

/* A group's share goes by its size, but a small group is not crowded out by a large one. */
static uint32_t share_of(const throng_scene *scene, const scene_group *group, double total) {
    double by_size = total * group->count / fmax(1, scene->agent_count);
    double at_least = total / (4.0 * scene->group_count);
    return (uint32_t)fmin(group->count, ceil(fmax(by_size, at_least)));
}

/* Cuts the group into `share` runs of ids, and draws one agent from run `index`. */
static uint32_t draw_from(const throng_scene *scene, const scene_group *group, uint32_t share,
                          uint32_t index, uint64_t step) {
    uint32_t first = group->first_id + (uint32_t)((uint64_t)group->count * index / share);
    uint32_t end = group->first_id + (uint32_t)((uint64_t)group->count * (index + 1) / share);
    return first + draw_random(scene->seed, first, step, STREAM_SAMPLE).word[0] % (end - first);
}

uint32_t choose_sample(const surroundings *around, uint32_t wanted, uint64_t step, uint32_t *ids) {
    const throng_scene *scene = around->scene;
    double total = wanted ? wanted : affordable_sample(around);
    uint32_t count = 0;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        uint32_t share = share_of(scene, &scene->groups[g], total);
        for (uint32_t i = 0; ids && i < share; i++) {
            ids[count + i] = draw_from(scene, &scene->groups[g], share, i, step);
        }
        count += share;
    }
    return count;
}

/* Which agents to check in a step. */
#include "validate/checks.h"

#include "shared/random.h"
#include "support/error.h"
#include "support/memory.h"

/* Pairs of agents that the reference looks at in about a fifth of a second. */
#define PAIRS_PER_STEP 3e7

/* What a piece of wall costs an agent, in pairs. */
#define PAIRS_PER_PIECE 10

#define SMALLEST_SAMPLE 32
#define STREAM_SAMPLE 0xC0000000U

static double affordable_sample(const observed_step *step) {
    double pairs = 1.0 + step->before.count + PAIRS_PER_PIECE * (double)step->around.piece_count;
    return fmax(SMALLEST_SAMPLE, PAIRS_PER_STEP / pairs);
}

/* A group is cut into `share` runs, in id order, and one agent is drawn from each. */
typedef struct stratum {
    uint32_t size, share;
    uint32_t seen, taken;
} stratum;

/* A group's share goes by its size, but a small group is not crowded out by a large one. */
static uint32_t share_of(const observed_step *step, uint32_t size, double total) {
    double by_size = total * size / fmax(1, step->before.count);
    double at_least = total / (4.0 * step->around.scene->group_count);
    return (uint32_t)fmin(size, ceil(fmax(by_size, at_least)));
}

static bool draws_next(const observed_step *step, stratum *group) {
    uint32_t rank = group->seen++;
    if (group->taken == group->share) {
        return false;
    }
    uint32_t first = (uint32_t)((uint64_t)group->size * group->taken / group->share);
    uint32_t end = (uint32_t)((uint64_t)group->size * (group->taken + 1) / group->share);
    random_draw draw =
        draw_random(step->around.scene->seed, first, step->before.step, STREAM_SAMPLE);
    bool drawn = rank == first + draw.word[0] % (end - first);
    group->taken += drawn;
    return drawn;
}

throng_status choose_sample(observed_step *step, uint32_t wanted, throng_error *error) {
    const population *everyone = &step->before;
    uint32_t group_count = step->around.scene->group_count;
    stratum *groups = memory_zeroed((size_t)group_count + 1, sizeof *groups);
    step->ids = memory_zeroed((size_t)everyone->count + 1, sizeof *step->ids);
    if (!groups || !step->ids) {
        memory_release(groups);
        return fail_memory(error);
    }
    for (uint32_t i = 0; i < everyone->count; i++) {
        groups[everyone->agents[i].group].size++;
    }
    double total = wanted ? wanted : affordable_sample(step);
    for (uint32_t g = 0; g < group_count; g++) {
        groups[g].share = share_of(step, groups[g].size, total);
    }
    for (uint32_t i = 0; i < everyone->count; i++) {
        if (draws_next(step, &groups[everyone->agents[i].group])) {
            step->ids[step->sample_count++] = everyone->agents[i].id;
        }
    }
    memory_release(groups);
    return THRONG_OK;
}

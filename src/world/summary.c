/* A few numbers about all agents. Back ends visit agents in any order, so each is an integer sum.
 */
#include "shared/ledger.h"
#include "support/digest.h"
#include "support/error.h"
#include "support/sized.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

#define DIRECTION_SCALE 0x1p32
#define FRACTION_SCALE 0x1p30

typedef struct tally {
    uint32_t memory_count, agents;
    uint64_t hash;
    int64_t directions[3];
    uint64_t whole_speeds, speed_fractions;
} tally;

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t k = 0; k < count; k++) {
        double number = numbers[k] + 0.0; /* so that -0 is 0 */
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        hash = digest_word(hash, bits);
    }
    return hash;
}

static uint64_t hash_agent(const agent_state *agent, const agent_memory *memories, uint32_t count) {
    const double body[] = {agent->id, agent->group, agent->radius, agent->max_speed};
    uint64_t hash = hash_numbers(0, body, 4);
    hash = hash_numbers(hash, agent->position, 3);
    hash = hash_numbers(hash, agent->velocity, 3);
    hash = hash_numbers(hash, agent->facing, 3);
    for (uint32_t k = 0; k < count; k++) {
        hash = hash_numbers(hash, memories[k].value, 3);
    }
    return hash;
}

static void tally_agent(void *context, const agent_state *agent, const agent_memory *memories) {
    tally *sums = context;
    sums->agents++;
    sums->hash += hash_agent(agent, memories, sums->memory_count);

    const double *v = agent->velocity;
    double speed = sqrt(squared_length(v));
    if (!(speed < 0x1p32)) {
        return;
    }
    sums->whole_speeds += (uint64_t)speed;
    sums->speed_fractions += (uint64_t)((speed - floor(speed)) * FRACTION_SCALE);
    for (int axis = 0; axis < 3 && speed > 1e-5; axis++) {
        sums->directions[axis] += llround(v[axis] / speed * DIRECTION_SCALE);
    }
}

static throng_summary summary_from(const tally *sums) {
    uint32_t agents = sums->agents;
    double count = agents > 0 ? agents : 1;
    double length2 = 0;
    for (int axis = 0; axis < 3; axis++) {
        double mean = (double)sums->directions[axis] / DIRECTION_SCALE / count;
        length2 += mean * mean;
    }
    double speeds = (double)sums->whole_speeds + (double)sums->speed_fractions / FRACTION_SCALE;
    return (throng_summary){
        .size = sizeof(throng_summary),
        .hash = scramble(sums->hash + agents + 1),
        .polarisation = fmin(sqrt(length2), 1),
        .mean_speed = speeds / count,
    };
}

/* So that two runs that everyone has left are still told apart. Words that most runs never use
 * count only once they are used. */
static uint64_t hash_ledger(const throng_scene *scene, const uint32_t *words, uint64_t hash) {
    for (uint32_t k = 0; k < scene->ledger_words; k++) {
        if (k < scene->usual_words || words[k] != 0) {
            hash = scramble(hash ^ words[k]) + 0x9E3779B97F4A7C15U;
        }
    }
    return hash;
}

static uint64_t count_at(const uint32_t *words, uint32_t first) {
    return wide_value((wide){words[first], words[first + 1]});
}

throng_status world_worst_overlap(throng_world *world, double *overlap, throng_error *error) {
    throng_status status = world->backend->ops->worst_overlap(world->backend, overlap, error);
    *overlap = fmax(*overlap, world->overlap_before_load);
    return status;
}

throng_status throng_world_summarise(throng_world *world, throng_summary *summary,
                                     throng_error *error) {
    ENTER_WORLD(world);
    NEED(summary);
    NEED_SIZE(summary);
    tally sums = {.memory_count = world->scene->memory_count};
    TRY(world_visit(world, tally_agent, &sums, error));
    TRY(world_copy_ledger(world, error));
    const throng_scene *scene = world->scene;
    sums.hash = hash_ledger(scene, world->ledger, sums.hash);
    throng_summary found = summary_from(&sums);
    found.contained = count_at(world->ledger, scene->contained_word);
    if (scene->kernels.files) {
        found.kernel_faults = count_at(world->ledger, scene->kernels.fault_word);
    }
    TRY(world_worst_overlap(world, &found.max_overlap, error));
    sized_export(summary, &found, sizeof found);
    return THRONG_OK;
}

#include "extremes/wild.h"

#include "mathematics/kept_worlds.h"
#include "scene/scene_limits.h"
#include "validation/random_scene.h"
#include "validation/random_site.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STEPS 6
#define MOST_WORLDS 4

/* ---- Scenes ---------------------------------------------------------------------------------- */

static double wild_size(uint64_t *seed) {
    static const double sizes[] = {1e9, 1e9, 1e9, 3e8, 1e6, 1e3, 1e-5, 1e-9, 1e-9};
    return sizes[random_below(seed, COUNT_OF(sizes))];
}

/* In how many of a hundred scenes the number after a key goes wild. */
static uint32_t odds_of(const char *key, size_t length) {
    static const struct {
        const char *key;
        uint32_t odds;
    } table[] = {
        {"dt", 60},           {"weight", 50},
        {"max_accel", 50},    {"max_speed", 40},
        {"range", 30},        {"time_to_target", 30},
        {"time_horizon", 30}, {"wall_time_horizon", 30},
        {"accel_limit", 50},  {"speed", 30},
        {"turn_speed", 20},   {"radius", 5},
        {"slow_radius", 20},  {"panic_distance", 20},
        {"distance", 20},     {"main_whisker", 20},
        {"look_ahead", 20},   {"jitter", 20},
        {"rate_deg", 20},     {"creep_speed", 20},
        {"congestion", 20},   {"stall_time", 20},
    };
    for (size_t k = 0; k < COUNT_OF(table); k++) {
        if (strlen(table[k].key) == length && strncmp(table[k].key, key, length) == 0) {
            return table[k].odds;
        }
    }
    return 0;
}

static char *tame_scene(uint64_t seed) {
    uint32_t dims = seed / 3 % 4 == 3 ? 3 : 2;
    if (seed % 3 == 0) {
        return random_scene(seed, dims);
    }
    return seed % 3 == 1 ? random_crowd(seed, dims) : random_site(seed, dims);
}

static char *wild_scene(uint64_t seed) {
    char *tame = tame_scene(seed);
    text_builder wild = {0};
    append(&wild, "# seed %u\n", (unsigned)seed);
    for (char *at = tame; *at;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        char *end = at + (length > 0 ? length : 1);
        bool goes_wild = *end == ':' && end[1] == ' ' && end[2] >= '0' && end[2] <= '9' &&
                         random_below(&seed, 100) < odds_of(at, length);
        append(&wild, "%.*s", (int)(end - at), at);
        if (goes_wild) {
            append(&wild, ": %g", wild_size(&seed));
            (void)strtod(end + 2, &end);
        } else if (strncmp(at, "max_neighbours", strlen("max_neighbours")) == 0) {
            /* More would take another OpenCL program. */
            append(&wild, ": %g", fmin(strtod(end + 2, &end), 16));
        }
        at = end;
    }
    free(tame);
    return wild.data;
}

/* ---- Worlds ---------------------------------------------------------------------------------- */

typedef struct wild_run {
    char *text;
    uint64_t seed;
    throng_world *worlds[MOST_WORLDS]; /* the first is its own; the last is on the reference */
    size_t count;
} wild_run;

static void require(const wild_run *run, bool holds, size_t world, const char *what) {
    if (!holds) {
        (void)fputs(run->text, stderr);
        fail_msg("seed %u, world %zu, step %u: %s", (unsigned)run->seed, world,
                 (unsigned)info_of(run->worlds[world]).steps, what);
    }
}

/* False if the scene is refused, as one whose bodies cannot fit is. */
static bool open_worlds(wild_run *run, bool with_opencl) {
    throng_scene *scene = NULL;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, 1, .instruction_set = "portable"};
    throng_status status =
        throng_scene_parse(run->text, strlen(run->text), "wild.yaml", NULL, &scene, NULL);
    if (status == THRONG_OK) {
        status = throng_world_create(scene, &def, &run->worlds[0], NULL);
    }
    throng_scene_destroy(scene);
    if (status != THRONG_OK) {
        assert_int_equal(status, THRONG_ERROR_INPUT);
        return false;
    }
    run->count = 1;
    for (size_t k = 0; k < test_backend_count; k++) {
        if (with_opencl || test_backends[k] != THRONG_BACKEND_OPENCL) {
            run->worlds[run->count++] = start_world(run->text, test_backends[k]);
        }
    }
    return true;
}

static bool is_within(const double vector[3], double most) {
    return fabs(vector[0]) <= most && fabs(vector[1]) <= most && fabs(vector[2]) <= most;
}

static void check_state(const wild_run *run, size_t world) {
    population all = read_agents(run->worlds[world]);
    for (uint32_t i = 0; i < all.count; i++) {
        const agent_state *agent = &all.agents[i];
        require(run, is_within(agent->position, MAX_MAGNITUDE), world, "a position");
        require(run, is_within(agent->velocity, MAX_MAGNITUDE), world, "a velocity");
        require(run, fabs(length_of(agent->facing) - 1) < 1e-3, world, "a facing");
        for (uint32_t k = 0; k < all.memory_count; k++) {
            require(run, is_within(memories_at(&all, i)[k].value, FLT_MAX), world, "a memory");
        }
    }
    population_destroy(&all);
    throng_summary summary = summarise_world(run->worlds[world]);
    require(run, isfinite(summary.polarisation + summary.mean_speed + summary.max_overlap), world,
            "the summary");
    require(run, world + 1 == run->count || summary.hash == summarise_world(run->worlds[0]).hash,
            world, "the hash");
}

/* One legal but absurd value for one agent. A position in a wall, or an agent that has left, is
 * refused. */
static void meddle(const wild_run *run, uint64_t *seed) {
    throng_id id = random_below(seed, 8) * 9;
    double size = wild_size(seed);
    double vector[3] = {random_below(seed, 2) ? size : -size, random_between(seed, -size, size)};
    throng_values values = THRONG_INIT(throng_values);
    const double **fields[] = {&values.positions, &values.velocities, &values.velocities,
                               &values.radii, &values.max_speeds};
    uint32_t field = random_below(seed, COUNT_OF(fields));
    *fields[field] = field < 3 ? vector : &size;
    for (size_t k = 0; k < run->count; k++) {
        throng_status status = throng_world_write_agents(run->worlds[k], &id, 1, &values, NULL);
        require(run, status == THRONG_OK || status == THRONG_ERROR_INPUT, k, "a write");
    }
}

static void check_checkpoint(const wild_run *run, size_t world) {
    size_t size = 0;
    assert_ok(throng_world_save(run->worlds[world], NULL, 0, &size, &error));
    void *bytes = malloc(size);
    assert_ok(throng_world_save(run->worlds[world], bytes, size, &size, &error));
    throng_summary before = summarise_world(run->worlds[world]);
    step_world(run->worlds[world], 1);
    throng_error error;
    throng_status status = throng_world_restore(run->worlds[world], bytes, size, &error);
    require(run, status == THRONG_OK, world, error.message);
    throng_summary after = summarise_world(run->worlds[world]);
    require(run, after.hash == before.hash && after.contained == before.contained, world,
            "the checkpoint");
    free(bytes);
}

static void run_worlds(const wild_run *run) {
    uint64_t seed = run->seed;
    for (int step = 0; step < STEPS; step++) {
        meddle(run, &seed);
        for (size_t k = 0; k < run->count; k++) {
            step_world(run->worlds[k], 1);
            check_state(run, k);
        }
    }
    check_checkpoint(run, 1);
    check_checkpoint(run, run->count - 1);
}

wild_count run_wild_scenes(uint64_t first_seed, uint32_t count, bool with_opencl) {
    wild_count total = {0};
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++) {
        wild_run run = {.text = wild_scene(seed), .seed = seed};
        if (open_worlds(&run, with_opencl)) {
            run_worlds(&run);
            total.ran++;
            total.contained += summarise_world(run.worlds[0]).contained > 0;
        }
        throng_world_destroy(run.worlds[0]);
        free(run.text);
    }
    return total;
}

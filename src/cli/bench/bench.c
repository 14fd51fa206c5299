/* throng bench */
#include "cli/bench/plot.h"
#include "cli/bench/scoreboard.h"
#include "cli/calls.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/setup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Beyond this, the reference's search of all pairs takes more than moments. */
#define MOST_AGENTS_FOR_REFERENCE 2000

/* Its own agents, and the frame that they are copied from. */
#define COPIES_FOR_BASELINE 2

static const uint32_t usual_sizes[] = {1000, 10000, 100000, 1000000};

static const option steps_option = {
    .name = "steps",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Time N steps [100; fewer above 200,000 agents]",
    .least = 1,
    .most = 10000000,
};

static const option from_step_option = {
    .name = "from-step",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Start timing from the state after N steps [0]",
    .most = 10000000,
};

static const option also_option = {
    .name = "also",
    .kind = OPTION_TEXT,
    .placeholder = "KEY=VALUE",
    .help = "Also time cpu with threads=N, isa=NAME or agents=N; may be repeated",
};

static const option no_baseline_option = {.name = "no-baseline", .help = "Leave out the baseline"};

static const option plot_option = {
    .name = "plot",
    .kind = OPTION_TEXT,
    .placeholder = "FILE.svg",
    .help = "Draw agent-steps per second against size",
};

typedef struct benchmark {
    const arguments *given;
    setup setup;
    variant *variants;
    size_t variant_count;
    scoreboard board;
    destinations outputs;
    plot chart;
    bool device_failed;
} benchmark;

static uint32_t usual_steps(uint32_t agents) {
    return (uint32_t)fmax(10, fmin(100, 2e7 / fmax(agents, 1)));
}

/* What follows `key` in `text`, or NULL. */
static const char *after(const char *text, const char *key) {
    return strncmp(text, key, strlen(key)) == 0 ? text + strlen(key) : NULL;
}

static bool read_count(const char *text, uint64_t most, uint32_t *count) {
    if (!text || text[strspn(text, "0123456789")] != '\0') {
        return false;
    }
    uint64_t number = strtoull(text, NULL, 10);
    *count = (uint32_t)number;
    return number >= 1 && number <= most;
}

static bool read_variant(const char *text, variant *change) {
    *change = (variant){.text = text, .instruction_set = after(text, "isa=")};
    return (change->instruction_set && change->instruction_set[0] != '\0') ||
           read_count(after(text, "threads="), threads_option.most, &change->threads) ||
           read_count(after(text, "agents="), agents_option.most, &change->agents);
}

static exit_status read_variants(benchmark *bench) {
    const char **texts = option_texts(bench->given, &also_option, &bench->variant_count);
    bench->variants = allocate(bench->variant_count, sizeof(variant));
    exit_status status = STATUS_OK;
    for (size_t i = 0; i < bench->variant_count && status == STATUS_OK; i++) {
        if (!read_variant(texts[i], &bench->variants[i])) {
            status = FAIL_WITH(STATUS_BAD_INPUT,
                               "--also takes threads=N (1 to %s), isa=NAME or agents=N, not '%s'",
                               grouped(threads_option.most).text, texts[i]);
        }
    }
    free(texts);
    return status;
}

/* Such a scene runs only on opencl. */
static bool has_own_kernel(const throng_scene *scene) {
    return scene_info(scene).kernels > 0;
}

static bool is_left_out(uint32_t index) {
    throng_device_info device = THRONG_INIT(throng_device_info);
    if (throng_device_get_info(THRONG_BACKEND_OPENCL, index, &device, NULL) != THRONG_OK ||
        device.is_usable) {
        return false;
    }
    notice("%s cannot run Throng, and is left out", device.name);
    return true;
}

static exit_status enter_backends(benchmark *bench, contest *match) {
    throng_world_def def = bench->setup.world;
    bool one_device =
        def.backend != THRONG_BACKEND_AUTO && (def.backend != THRONG_BACKEND_OPENCL || def.device ||
                                               throng_device_count(THRONG_BACKEND_OPENCL) <= 1);
    bool needs_opencl = has_own_kernel(match->scene);
    if (one_device || (needs_opencl && throng_device_count(THRONG_BACKEND_OPENCL) == 0)) {
        return contest_enter(match, &def);
    }
    bool beyond_opencl = def.backend == THRONG_BACKEND_AUTO && !needs_opencl;
    if (beyond_opencl) {
        def.backend = THRONG_BACKEND_CPU;
        REQUIRE(contest_enter(match, &def));
    }
    /* One device that fails, perhaps only at this size, need not cost the others' figures. */
    for (uint32_t i = 0; i < throng_device_count(THRONG_BACKEND_OPENCL); i++) {
        if (beyond_opencl && is_left_out(i)) {
            continue;
        }
        throng_world_def on_device = def;
        on_device.backend = THRONG_BACKEND_OPENCL;
        on_device.device = &i;
        if (contest_enter(match, &on_device) != STATUS_OK) {
            bench->device_failed = true;
        }
    }
    if (beyond_opencl && scene_info(match->scene).agents <= MOST_AGENTS_FOR_REFERENCE) {
        def.backend = THRONG_BACKEND_REFERENCE;
        return contest_enter(match, &def);
    }
    return STATUS_OK;
}

static exit_status hold_contest(benchmark *bench, contest *match) {
    REQUIRE(interrupt_status());
    if (!option_given(bench->given, &no_baseline_option)) {
        REQUIRE(contest_enter_baseline(match));
    }
    REQUIRE(enter_backends(bench, match));
    for (size_t i = 0; i < bench->variant_count; i++) {
        REQUIRE(contest_enter_variant(match, &bench->variants[i]));
    }
    REQUIRE(contest_run(match));
    scoreboard_add(&bench->board, match);
    plot_add(&bench->chart, match);
    return flush_output() == 0 ? STATUS_OK : STATUS_FAILED;
}

/* `agents` is what the scene was scaled to, or NULL. */
static exit_status time_scene(benchmark *bench, const char *source, const throng_scene *scene,
                              const uint32_t *agents) {
    uint32_t steps = usual_steps(scene_info(scene).agents);
    contest match = {
        .source = source,
        .options = bench->setup.scene,
        .scene = scene,
        .threads = bench->setup.world.threads,
        .first_step = (uint32_t)option_number(bench->given, &from_step_option, 0),
        .steps = (uint32_t)option_number(bench->given, &steps_option, steps),
    };
    match.options.agents = agents;
    exit_status status = hold_contest(bench, &match);
    contest_destroy(&match);
    return status;
}

/* The scene with `agents` agents, or NULL. A crowd that cannot fit shows only when it spawns. */
static throng_scene *scaled_scene(const benchmark *bench, const char *source, uint32_t agents,
                                  throng_error *error) {
    throng_scene_options options = bench->setup.scene;
    options.agents = &agents;
    throng_scene *scene = NULL;
    if (throng_scene_load(source, &options, &scene, error) != THRONG_OK) {
        return NULL;
    }
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = has_own_kernel(scene) ? THRONG_BACKEND_OPENCL : THRONG_BACKEND_CPU;
    def.spare_copies = option_given(bench->given, &no_baseline_option) ? 0 : COPIES_FOR_BASELINE;
    throng_world *world = NULL;
    if (throng_world_create(scene, &def, &world, error) != THRONG_OK) {
        throng_scene_destroy(scene);
        return NULL;
    }
    throng_world_destroy(world);
    return scene;
}

static bool can_be_scaled(const benchmark *bench, const char *source, uint32_t own_size) {
    throng_error error;
    throng_scene *scene = scaled_scene(bench, source, own_size + 1, &error);
    throng_scene_destroy(scene);
    return scene != NULL;
}

/* Goes through the sizes until one is refused. Then the scene's own size stands in for the rest. */
static exit_status time_sizes(benchmark *bench, const char *source, const throng_scene *unscaled) {
    const uint32_t *asked_for = bench->setup.scene.agents;
    uint32_t own_size = scene_info(unscaled).agents;
    bool own_size_timed = false;
    size_t size_count = sizeof usual_sizes / sizeof usual_sizes[0];
    if (asked_for || bench->setup.world.backend == THRONG_BACKEND_REFERENCE) {
        size_count = 1;
    }
    for (size_t i = 0; i < size_count; i++) {
        uint32_t agents = asked_for ? *asked_for : usual_sizes[i];
        throng_error error;
        throng_scene *scene = scaled_scene(bench, source, agents, &error);
        if (!scene && (error.status != THRONG_ERROR_INPUT ||
                       (asked_for && can_be_scaled(bench, source, own_size)))) {
            return report_error(&error);
        }
        if (!scene) {
            notice("%s runs at its own size, since it cannot have %s agents: %s", source,
                   grouped(agents).text, error.message);
            return own_size_timed ? STATUS_OK : time_scene(bench, source, unscaled, NULL);
        }
        exit_status status = time_scene(bench, source, scene, &agents);
        throng_scene_destroy(scene);
        REQUIRE(status);
        own_size_timed = own_size_timed || agents == own_size;
    }
    return STATUS_OK;
}

/* Every scene is loaded first, so that a mistake in the last does not show minutes later. */
static exit_status time_scenes(benchmark *bench, const char *const *sources, size_t count,
                               throng_scene **unscaled) {
    throng_scene_options options = bench->setup.scene;
    options.agents = NULL;
    REQUIRE(read_variants(bench));
    for (size_t i = 0; i < count; i++) {
        struct stat facts;
        if (stat(sources[i], &facts) == 0 && S_ISFIFO(facts.st_mode)) {
            return FAIL_WITH(STATUS_BAD_INPUT,
                             "%s is a pipe, and bench must load its scene many times", sources[i]);
        }
        REQUIRE(load_scene(sources[i], &options, &unscaled[i]));
    }
    if (bench->setup.world.backend == THRONG_BACKEND_AUTO &&
        throng_device_count(THRONG_BACKEND_OPENCL) == 0) {
        notice("no OpenCL driver was found, so opencl is left out");
    }
    REQUIRE(plot_begin(&bench->chart, &bench->outputs, option_text(bench->given, &plot_option)));
    catch_interrupts();
    for (size_t i = 0; i < count; i++) {
        REQUIRE(time_sizes(bench, sources[i], unscaled[i]));
    }
    return STATUS_OK;
}

static exit_status run_benchmark(const arguments *given) {
    static const char *const usual_sources[] = {BASELINE_SCENE};
    const char *const *sources = given->operand_count > 0 ? given->operands : usual_sources;
    size_t count = given->operand_count > 0 ? given->operand_count : 1;
    throng_scene **unscaled = allocate(count, sizeof(throng_scene *));

    benchmark bench = {.given = given, .outputs = destinations_begin(given, NULL)};
    setup_init(&bench.setup, given);
    scoreboard_begin(&bench.board, option_given(given, &json_option));
    exit_status status = time_scenes(&bench, sources, count, unscaled);
    scoreboard_end(&bench.board);
    exit_status plotted = plot_end(&bench.chart, status != STATUS_OK && !interrupted());

    for (size_t i = 0; i < count; i++) {
        throng_scene_destroy(unscaled[i]);
    }
    free(unscaled);
    free(bench.variants);
    destinations_destroy(&bench.outputs);
    setup_destroy(&bench.setup);
    REQUIRE(plotted);
    REQUIRE(status);
    return bench.device_failed ? STATUS_FAILED : STATUS_OK;
}

const command bench_command = {
    .name = "bench",
    .operands = "[SCENE...]",
    .most_operands = SIZE_MAX,
    .summary = "Time every back end side by side",
    .details = "Each scene, or else flock3d, is timed with 1,000 to 1,000,000 agents on every\n"
               "back end and OpenCL device, in turns with a baseline: flock3d as plain C.\n"
               "--agents picks one size, --backend one back end and --device one device.\n",
    .options =
        (const option *const[]){&steps_option, &from_step_option, &also_option, &no_baseline_option,
                                &plot_option, SCENE_OPTIONS, WORLD_OPTIONS, &json_option, NULL},
    .run = run_benchmark,
};

/* throng run */
#include "cli/calls.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/run/checkpointing.h"
#include "cli/run/recording.h"
#include "cli/run/summary.h"
#include "cli/setup.h"
#include "support/ending.h"

#include <math.h>

/* Long enough that waiting for the device after each batch costs nothing, and short enough that
 * the progress bar and Ctrl-C feel prompt. */
#define BATCH_SECONDS 0.1
#define LARGEST_BATCH 10000

/* The disk holds room for this many times the agents that there are. */
#define ROOM_TO_GROW 1.25

static const option steps_option = {
    .name = "steps",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Stop after N more steps [the scene's steps; else until all have left, or 1000 without "
            "exits]",
    .most = UINT64_MAX,
};

typedef struct simulation {
    setup setup;
    throng_scene *scene;
    throng_world *world;
    recording files;
    checkpointing checkpoints;
    const char *source; /* the scene, or the checkpoint that the run goes on from */
    run_summary summary;
    double timed_seconds;
    uint64_t timed_steps, timed_agent_steps;
    uint64_t agents_with_room; /* one more than the disk holds room for */
    bool is_cut_short;         /* by a failure, so that the files lack something */
} simulation;

static uint64_t least_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* It grows gradually, so that one quick batch cannot lead to a very long one. */
static uint64_t next_batch_size(uint64_t steps, double seconds) {
    double growth = fmin(4, BATCH_SECONDS / fmax(seconds, 1e-9));
    return (uint64_t)fmax(1, fmin((double)steps * growth, LARGEST_BATCH));
}

/* So that the state and the checkpoint can still be saved once trajectories have filled the disk.
 */
static void keep_room(simulation *run) {
    uint32_t agents = world_info(run->world).agents;
    if (run->files.trajectory_count > 0 && agents >= run->agents_with_room) {
        run->agents_with_room = (uint64_t)(ROOM_TO_GROW * agents) + 1;
        checkpointing_keep_room(&run->checkpoints, run->world, ROOM_TO_GROW);
        recording_keep_room(&run->files, run->agents_with_room);
    }
}

/* What is on the host can be saved without the world. */
static void rescue_files(void *context) {
    simulation *run = context;
    (void)recording_finish(&run->files, run->scene, NULL, true);
}

static exit_status begin_files(simulation *run) {
    lock_files();
    keep_room(run);
    exit_status status = recording_begin(&run->files, run->scene, run->world);
    if (status == STATUS_OK) {
        on_sudden_end(rescue_files, run);
    }
    unlock_files();
    return status;
}

static exit_status take_steps(simulation *run, uint64_t steps, bool is_timed, double *seconds) {
    uint64_t agents = world_info(run->world).agents;
    REQUIRE(timed_steps(run->world, (uint32_t)steps, seconds));
    if (is_timed) {
        run->timed_seconds += *seconds;
        run->timed_steps += steps;
        run->timed_agent_steps += steps * agents;
    }
    lock_files();
    keep_room(run);
    run->is_cut_short = recording_update(&run->files, run->scene, run->world) != STATUS_OK;
    checkpointing_update(&run->checkpoints, run->world);
    unlock_files();
    return STATUS_OK;
}

/* No batch reaches past the step at which the run may end, so their sizes change no result. */
static exit_status simulate(simulation *run, uint64_t total) {
    /* OpenCL drivers finish compiling a kernel when it first runs, which is start-up time. */
    bool time_first_step = total == 1 || world_device(run->world).backend != THRONG_BACKEND_OPENCL;
    progress bar = progress_begin(total);
    uint64_t batch = 1;
    for (uint64_t done = 0;;) {
        throng_outcome outcome;
        REQUIRE(world_outcome(run->world, &outcome));
        throng_world_info now = world_info(run->world);
        progress_set_crowd(&bar, outcome.exited, now.agents, now.time);
        progress_update(&bar, done);

        uint64_t steps = least_of(batch, total - done);
        steps = least_of(steps, steps_to_next_look(&outcome, now.agents, total != UNTIL_IT_ENDS));
        steps = least_of(steps, recording_steps_allowed(&run->files, now.steps));
        steps = least_of(steps, checkpointing_steps_allowed(&run->checkpoints, now.steps));
        run->is_cut_short |= run->files.has_failed && steps > 0;
        if (steps == 0 || interrupted() || run->is_cut_short) {
            return STATUS_OK;
        }
        double seconds = 0;
        REQUIRE(take_steps(run, steps, done > 0 || time_first_step, &seconds));
        done += steps;
        batch = next_batch_size(steps, seconds);
    }
}

/* A world that has failed is not saved over the last good checkpoint. */
static exit_status finish_files(simulation *run, bool is_sound) {
    lock_files();
    on_sudden_end(NULL, NULL);
    bool failed = run->is_cut_short;
    if (is_sound) {
        failed |= checkpointing_finish(&run->checkpoints, run->world) != STATUS_OK;
        failed |=
            recording_finish(&run->files, run->scene, run->world, run->is_cut_short) != STATUS_OK;
    } else {
        rescue_files(run);
    }
    unlock_files();
    return failed ? STATUS_FAILED : STATUS_OK;
}

static exit_status report(simulation *run, const arguments *given) {
    run_summary *summary = &run->summary;
    REQUIRE(summarise_run(run->source, run->scene, run->world, summary));
    if (run->timed_steps > 0) {
        summary->ms_per_step = 1000 * run->timed_seconds / (double)run->timed_steps;
        summary->agents_per_step = (double)run->timed_agent_steps / (double)run->timed_steps;
    }
    if (option_given(given, &json_option)) {
        cJSON *root = json_begin();
        add_summary(root, summary);
        json_print(root);
    } else {
        print_summary(run->files.outputs.summary_stream, summary);
    }
    return STATUS_OK;
}

static exit_status carry_out(simulation *run, const arguments *given) {
    REQUIRE(choose_source(given, &run->source));
    run->setup.world.spare_copies = copies_for_files(given);
    if (option_given(given, &resume_option)) {
        run->setup.world.events = recording_needs_events(given, NULL);
        REQUIRE(resume_world(given, &run->setup, &run->world));
        run->scene = throng_world_copy_scene(run->world);
    } else {
        REQUIRE(load_scene(run->source, &run->setup.scene, &run->scene));
        run->setup.world.events = recording_needs_events(given, run->scene);
    }
    REQUIRE(recording_open(&run->files, run->scene, given));
    REQUIRE(checkpointing_open(&run->checkpoints, &run->files.outputs));
    catch_interrupts();
    if (!run->world) {
        REQUIRE(create_world(run->scene, &run->setup.world, &run->world));
    }
    announce_world(run->scene, run->world, run->setup.world.backend);

    uint64_t usual_steps = default_steps(run->scene, world_info(run->world).steps);
    if (usual_steps == 0 && option_given(given, &resume_option) &&
        !option_given(given, &steps_option)) {
        notice("the run has taken all of its scene's steps; --steps N takes N more");
    }
    REQUIRE(begin_files(run));
    exit_status stepped = simulate(run, option_number(given, &steps_option, usual_steps));
    exit_status written = finish_files(run, stepped == STATUS_OK);
    REQUIRE(stepped);
    REQUIRE(report(run, given));
    REQUIRE(written);
    REQUIRE(interrupt_status());
    return results_status(&run->summary.results);
}

static exit_status run_scene(const arguments *given) {
    simulation run = {0};
    setup_init(&run.setup, given);
    exit_status status = carry_out(&run, given);
    summary_destroy(&run.summary);
    checkpointing_destroy(&run.checkpoints);
    recording_destroy(&run.files);
    throng_world_destroy(run.world);
    throng_scene_destroy(run.scene);
    setup_destroy(&run.setup);
    return status;
}

const command run_command = {
    .name = "run",
    .operands = "SCENE",
    .most_operands = 1,
    .summary = "Simulate without a window",
    .details = "The back end is auto unless you choose: an OpenCL GPU if there is one, else cpu.\n"
               "A run ends early when everyone has left, or with status 3 if the crowd stalls.\n"
               "Ctrl-C stops the run early, and the files and the summary are still written.\n"
               "With --resume, leave out the scene: the checkpoint holds it.\n",
    .options = (const option *const[]){&steps_option, SCENE_OPTIONS, WORLD_OPTIONS,
                                       RECORDING_OPTIONS, CHECKPOINT_OPTIONS, &json_option, NULL},
    .run = run_scene,
};

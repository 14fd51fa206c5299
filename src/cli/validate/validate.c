/* throng validate */
#include "cli/calls.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/run/summary.h"
#include "cli/setup.h"
#include "cli/validate/checks.h"
#include "support/ending.h"

#include <math.h>

#define COPIES_FOR_TWIN_AND_CHECKS 6

static const option steps_option = {
    .name = "steps",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Check N steps [20 to 300, by the scene's size]",
    .most = UINT64_MAX,
};

static const option sample_option = {
    .name = "sample",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Check N agents in each step [all, in a small scene]",
    .least = 1,
    .most = UINT32_MAX,
};

typedef struct trial {
    setup setup;
    throng_scene *scene;
    throng_world *world;
    throng_world *twin;
    const char *why_no_twin;
    throng_validation *validation;
    run_summary summary, twin_summary;
} trial;

/* The reference looks at every pair of agents, until there are so many that it takes a sample.
 * The whole should take seconds. */
static uint64_t usual_steps(const throng_scene *scene) {
    throng_scene_info info = scene_info(scene);
    double pairs = 1 + (double)info.agents * info.agents;
    uint64_t steps = (uint64_t)fmax(20, fmin(300, 5e8 / pairs));
    return info.has_steps && info.steps > 0 && info.steps < steps ? info.steps : steps;
}

/* The twin is the other back end that runs the kernels. A user's kernel has only one, so its twin
 * differs in the size of its work-groups. */
static exit_status create_twin(trial *test, throng_world_def def) {
    if (scene_info(test->scene).kernels > 0) {
        def.work_group_limit = 1;
        return create_world(test->scene, &def, &test->twin);
    }
    def.backend = def.backend == THRONG_BACKEND_CPU ? THRONG_BACKEND_OPENCL : THRONG_BACKEND_CPU;
    if (throng_device_count(def.backend) == 0 && !def.device) {
        test->why_no_twin = "no OpenCL driver was found";
        return STATUS_OK;
    }
    REQUIRE(create_world(test->scene, &def, &test->twin));
    if (!world_info(test->world).same_bits || !world_info(test->twin).same_bits) {
        test->why_no_twin = "the OpenCL device rounds in its own way";
        throng_world_destroy(test->twin);
        test->twin = NULL;
    }
    return STATUS_OK;
}

static exit_status prepare(trial *test, const arguments *given) {
    uint64_t backend = option_number(given, &backend_option, THRONG_BACKEND_AUTO);
    if (backend == THRONG_BACKEND_REFERENCE) {
        return FAIL_WITH(STATUS_BAD_INPUT,
                         "the reference cannot be checked against itself; choose cpu or opencl");
    }
    throng_world_def def = test->setup.world;
    REQUIRE(load_scene(given->operands[0], &test->setup.scene, &test->scene));
    def.backend = (throng_backend)backend;
    if (backend == THRONG_BACKEND_AUTO) {
        def.backend =
            scene_info(test->scene).kernels > 0 ? THRONG_BACKEND_OPENCL : THRONG_BACKEND_CPU;
    }
    throng_world_def checked = def;
    checked.events = true;
    checked.spare_copies = COPIES_FOR_TWIN_AND_CHECKS;
    REQUIRE(create_world(test->scene, &checked, &test->world));
    REQUIRE(create_twin(test, def));

    throng_validation_def rules = THRONG_INIT(throng_validation_def);
    rules.twin = test->twin;
    rules.sample = (uint32_t)option_number(given, &sample_option, 0);
    throng_error error;
    if (throng_validation_create(test->world, &rules, &test->validation, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return STATUS_OK;
}

static exit_status check_steps(trial *test, uint64_t total) {
    progress bar = progress_begin(total);
    for (uint64_t done = 0; done < total && !interrupted(); done++) {
        throng_outcome outcome;
        REQUIRE(world_outcome(test->world, &outcome));
        if (steps_to_next_look(&outcome, world_info(test->world).agents, true) == 0) {
            break;
        }
        throng_error error;
        if (throng_validation_step(test->validation, &error) != THRONG_OK) {
            return report_error(&error);
        }
        progress_update(&bar, done + 1);
    }
    return STATUS_OK;
}

static void report_as_json(const trial *test) {
    const run_summary *summary = &test->summary;
    cJSON *root = json_begin();
    cJSON_AddBoolToObject(root, "passed", throng_validation_passed(test->validation));
    cJSON_AddStringToObject(root, "scene", summary->source);
    json_add_integer(root, "agents", summary->world.agents);
    json_add_integer(root, "steps", summary->world.steps);
    add_device_keys(root, &summary->device);
    cJSON_AddStringToObject(root, "hash", hash_text(summary->state.hash).text);
    if (test->twin) {
        cJSON *twin = cJSON_AddObjectToObject(root, "twin");
        add_device_keys(twin, &test->twin_summary.device);
        cJSON_AddStringToObject(twin, "hash", hash_text(test->twin_summary.state.hash).text);
    } else {
        cJSON_AddNullToObject(root, "twin");
        notice("bits were not compared, since %s", test->why_no_twin);
    }
    add_checks(cJSON_AddArrayToObject(root, "checks"), test->validation);
    cJSON_AddBoolToObject(root, "interrupted", interrupted());
    json_print(root);
}

static void report_as_text(const trial *test) {
    const run_summary *summary = &test->summary;
    uint64_t everyone = summary->world.agents + summary->results.outcome.exited;
    print_name(stdout, "Scene    ", summary->source);
    print(": %s agent%s, %s step%s%s\n", grouped(everyone).text, plural(everyone),
          grouped(summary->world.steps).text, plural(summary->world.steps),
          interrupted() ? " (interrupted)" : "");
    print("Checked  ");
    print_device_line(stdout, &summary->device);
    print("         hash %s\n", hash_text(summary->state.hash).text);
    if (test->twin) {
        print("Twin     ");
        print_device_line(stdout, &test->twin_summary.device);
        print("         hash %s\n", hash_text(test->twin_summary.state.hash).text);
    } else {
        print("Twin     none: bits were not compared, since %s\n", test->why_no_twin);
    }
    print("\n");
    print_checks(test->validation);

    if (summary->world.steps == 0) {
        print("\nNo step was checked.\n");
    } else {
        print("\nValidation %s.\n",
              throng_validation_passed(test->validation) ? "passed" : "FAILED");
    }
}

static exit_status carry_out(trial *test, const arguments *given) {
    REQUIRE(prepare(test, given));
    catch_interrupts();
    REQUIRE(check_steps(test, option_number(given, &steps_option, usual_steps(test->scene))));

    const char *source = given->operands[0];
    REQUIRE(summarise_run(source, test->scene, test->world, &test->summary));
    if (test->twin) {
        REQUIRE(summarise_run(source, test->scene, test->twin, &test->twin_summary));
    }
    if (option_given(given, &json_option)) {
        report_as_json(test);
    } else {
        report_as_text(test);
    }
    return throng_validation_passed(test->validation) ? interrupt_status() : STATUS_FAILED;
}

static exit_status validate(const arguments *given) {
    trial test = {0};
    setup_init(&test.setup, given);
    exit_status status = carry_out(&test, given);
    summary_destroy(&test.summary);
    summary_destroy(&test.twin_summary);
    throng_validation_destroy(test.validation);
    throng_world_destroy(test.twin);
    throng_world_destroy(test.world);
    throng_scene_destroy(test.scene);
    setup_destroy(&test.setup);
    return status;
}

const command validate_command = {
    .name = "validate",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check a back end against the reference",
    .details = "Each step of a real run on cpu is compared with the reference's step from the\n"
               "same state. A twin runs alongside on opencl, and must keep the same bits.\n"
               "With --backend opencl the two change places. A scene with a kernel of its own\n"
               "runs on opencl, and the kernel is compared with a run of it over all pairs.\n",
    .options = (const option *const[]){&steps_option, &sample_option, SCENE_OPTIONS, WORLD_OPTIONS,
                                       &json_option, NULL},
    .run = validate,
};

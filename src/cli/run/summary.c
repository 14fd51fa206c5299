#include "cli/run/summary.h"

#include "cli/calls.h"
#include "cli/interrupt.h"

#include <inttypes.h>

static void warn_of_faults(const throng_summary *state) {
    if (state->kernel_faults > 0) {
        notice("a kernel's result was not finite %s time%s, and was left out; throng validate "
               "names the first",
               grouped(state->kernel_faults).text, plural(state->kernel_faults));
    }
    if (state->contained > 0) {
        notice("an agent was stopped %s time%s, because its forces overflowed, or its position or "
               "velocity would have passed 1e9",
               grouped(state->contained).text, plural(state->contained));
    }
}

exit_status summarise_run(const char *source, const throng_scene *scene, throng_world *world,
                          run_summary *summary) {
    *summary = (run_summary){
        .source = source,
        .scene = scene_info(scene),
        .device = world_device(world),
        .world = world_info(world),
        .state = THRONG_INIT(throng_summary),
    };
    throng_error error;
    if (throng_world_summarise(world, &summary->state, &error) != THRONG_OK) {
        return report_error(&error);
    }
    warn_of_faults(&summary->state);
    return results_gather(&summary->results, scene, world);
}

void summary_destroy(run_summary *summary) {
    results_destroy(&summary->results);
}

void print_device_line(FILE *stream, const throng_device_info *device) {
    print_to(stream, "%s: %s", throng_backend_name(device->backend), device->name);
    if (device->backend == THRONG_BACKEND_CPU) {
        print_to(stream, ", %s, %" PRIu32 " thread%s", device->driver, device->compute_units,
                 plural(device->compute_units));
    }
    print_to(stream, "%s\n", is_opencl_on_cpu(device) ? " (OpenCL on a CPU, not a GPU)" : "");
}

void add_device_keys(cJSON *object, const throng_device_info *device) {
    cJSON_AddStringToObject(object, "backend", throng_backend_name(device->backend));
    cJSON_AddStringToObject(object, "device", device->name);
    cJSON_AddStringToObject(object, "driver", device->driver);
    cJSON_AddBoolToObject(object, "is_gpu", device->is_gpu);
    json_add_integer(object, "compute_units", device->compute_units);
}

void print_summary(FILE *stream, const run_summary *summary) {
    const throng_world_info *world = &summary->world;
    uint64_t everyone = world->agents + summary->results.outcome.exited;
    print_name(stream, "Scene         ", summary->source);
    print_to(stream, ": %s agent%s in %" PRIu32 "D\n", grouped(everyone).text, plural(everyone),
             summary->scene.dims);
    print_to(stream, "Back end      ");
    print_device_line(stream, &summary->device);
    print_to(stream, "Simulated     %s step%s, %g s%s\n", grouped(world->steps).text,
             plural(world->steps), world->time, interrupted() ? " (interrupted)" : "");
    if (summary->ms_per_step > 0) {
        print_to(stream, "Speed         %s ms per step, %s agent-steps per second\n",
                 three_digits(summary->ms_per_step).text,
                 abbreviated(summary->agents_per_step * 1000.0 / summary->ms_per_step).text);
    }
    if (world->agents > 0) {
        print_to(stream, "Polarisation  %.3f\n", summary->state.polarisation);
        print_to(stream, "Mean speed    %.3f\n", summary->state.mean_speed);
    }
    if (summary->scene.has_solid_agents) {
        print_to(stream, "Worst overlap %.2f%% of the two radii\n",
                 100 * summary->state.max_overlap);
    }
    if (summary->state.kernel_faults > 0) {
        print_to(stream, "Kernel faults %s not finite, and so left out\n",
                 grouped(summary->state.kernel_faults).text);
    }
    if (summary->state.contained > 0) {
        print_to(stream, "Contained     %s stop%s of agents that went out of range\n",
                 grouped(summary->state.contained).text, plural(summary->state.contained));
    }
    print_to(stream, "Hash          %s\n", hash_text(summary->state.hash).text);
    print_results(stream, &summary->results);
}

void add_summary(cJSON *object, const run_summary *summary) {
    cJSON_AddStringToObject(object, "scene", summary->source);
    json_add_integer(object, "seed", summary->scene.seed);
    add_device_keys(object, &summary->device);
    cJSON_AddBoolToObject(object, "same_bits", summary->world.same_bits);
    json_add_integer(object, "steps", summary->world.steps);
    cJSON_AddNumberToObject(object, "time", summary->world.time);
    json_add_integer(object, "agents", summary->world.agents);
    cJSON_AddNumberToObject(object, "ms_per_step", summary->ms_per_step);
    cJSON_AddStringToObject(object, "hash", hash_text(summary->state.hash).text);
    cJSON_AddNumberToObject(object, "polarisation", summary->state.polarisation);
    cJSON_AddNumberToObject(object, "mean_speed", summary->state.mean_speed);
    if (summary->scene.has_solid_agents || summary->scene.exits > 0) {
        cJSON_AddNumberToObject(object, "max_overlap", summary->state.max_overlap);
    }
    json_add_integer(object, "contained", summary->state.contained);
    if (summary->scene.kernels > 0) {
        json_add_integer(object, "kernel_faults", summary->state.kernel_faults);
    }
    cJSON_AddBoolToObject(object, "interrupted", interrupted());
    add_results(object, &summary->results);
}

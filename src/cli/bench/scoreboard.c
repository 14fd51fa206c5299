#include "cli/bench/scoreboard.h"

#include "cli/calls.h"
#include "cli/interrupt.h"
#include "cli/run/summary.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LABEL "  %-20s"
#define ROW LABEL " %8s %17s %8s %13s %13s %8s %8s\n"

/* NaN without a baseline of the same scene and size. */
static double speed_up(const contest *match, const contestant *entry) {
    const contestant *yardstick = contest_baseline(match);
    bool comparable = yardstick && contest_is_baselines_scene(match) &&
                      !(entry->variant && entry->agents != yardstick->agents);
    return comparable ? yardstick->times.median / entry->times.median : NAN;
}

/* ---- JSON, where NaN becomes null ------------------------------------------------------------ */

static void add_identity(cJSON *object, const contest *match, const contestant *entry) {
    cJSON_AddStringToObject(object, "scene", entry->flock ? BASELINE_SCENE : match->source);
    json_add_integer(object, "agents", entry->agents);
    json_add_integer(object, "from_step", match->first_step);
    json_add_integer(object, "steps", match->steps);
    add_device_keys(object, &entry->device);
    if (entry->flock) {
        cJSON_ReplaceItemInObject(object, "backend", cJSON_CreateString("baseline"));
        cJSON_AddStringToObject(object, "baseline_for", match->source);
    }
    if (entry->variant) {
        cJSON_AddStringToObject(object, "variant", entry->variant);
    }
    if (entry->device.backend == THRONG_BACKEND_OPENCL) {
        json_add_integer(object, "device_index", entry->device_index);
    }
}

static void add_result(cJSON *object, const contest *match, const contestant *entry) {
    add_identity(object, match, entry);
    cJSON_AddNumberToObject(object, "ms_per_step", entry->times.median);
    cJSON_AddNumberToObject(object, "ms_per_step_p25", entry->times.lower_quartile);
    cJSON_AddNumberToObject(object, "ms_per_step_p75", entry->times.upper_quartile);
    cJSON_AddNumberToObject(object, "ms_per_step_mean", entry->times.mean);
    cJSON_AddNumberToObject(object, "agent_steps_per_second", agent_steps_per_second(entry));
    cJSON_AddNumberToObject(object, "neighbours_per_agent", entry->first_neighbours);
    cJSON_AddNumberToObject(object, "neighbours_per_agent_at_end", entry->last_neighbours);
    cJSON_AddNumberToObject(object, "speedup", speed_up(match, entry));
    cJSON_AddNumberToObject(object, "start_ms", entry->start_ms);

    cJSON *stages = cJSON_AddArrayToObject(object, "stages");
    for (size_t i = 0; i < entry->profile.stage_count; i++) {
        cJSON *stage = json_append_object(stages);
        cJSON_AddStringToObject(stage, "name", entry->profile.stages[i]);
        cJSON_AddNumberToObject(stage, "ms", 1000 * entry->profile.seconds[i]);
    }
}

/* ---- Tables ---------------------------------------------------------------------------------- */

/* "1.20 to 3.40", or the first alone if the second is NaN. */
static number_text span(double from, double to) {
    if (isnan(to)) {
        return three_digits(from);
    }
    number_text result;
    (void)snprintf(result.text, sizeof result.text, "%.12s to %.12s", three_digits(from).text,
                   three_digits(to).text);
    return result;
}

static void print_row(const contest *match, const contestant *entry) {
    char ratio[sizeof(number_text) + 1] = "";
    if (!isnan(speed_up(match, entry))) {
        (void)snprintf(ratio, sizeof ratio, "%sx", three_digits(speed_up(match, entry)).text);
    }
    const step_times *times = &entry->times;
    print(ROW, contestant_label(entry).text, three_digits(times->median).text,
          span(times->lower_quartile, times->upper_quartile).text, three_digits(times->mean).text,
          abbreviated(agent_steps_per_second(entry)).text,
          span(entry->first_neighbours, entry->last_neighbours).text, ratio,
          entry->flock ? "" : three_digits(entry->start_ms).text);
}

static void print_stages(const contestant *entry) {
    const throng_profile *profile = &entry->profile;
    if (profile->stage_count == 0) {
        return;
    }
    print(LABEL, contestant_label(entry).text);
    for (size_t i = 0; i < profile->stage_count; i++) {
        print("%s %s %s", i > 0 ? "," : "", profile->stages[i],
              three_digits(1000 * profile->seconds[i]).text);
    }
    print("\n");
}

typedef struct phrase {
    char text[96];
} phrase;

static phrase steps_timed(const contest *match) {
    phrase said;
    if (match->first_step == 0) {
        (void)snprintf(said.text, sizeof said.text, "the first %s step%s",
                       grouped(match->steps).text, plural(match->steps));
    } else {
        (void)snprintf(said.text, sizeof said.text, "%s step%s from step %s",
                       grouped(match->steps).text, plural(match->steps),
                       grouped(match->first_step).text);
    }
    return said;
}

static void print_table(const contest *match) {
    uint32_t agents = scene_info(match->scene).agents;
    print_name(stdout, "", match->source);
    print(": %s agent%s, %s\n", grouped(agents).text, plural(agents), steps_timed(match).text);
    print(ROW, "", "ms/step", "Middle half", "Mean", "Agent-steps/s", "Neighbours", "Speed-up",
          "Start ms");
    for (size_t i = 0; i < match->count; i++) {
        print_row(match, &match->contestants[i]);
    }
    print("  Stages of the steps that follow, in ms:\n");
    for (size_t i = 0; i < match->count; i++) {
        print_stages(&match->contestants[i]);
    }
    print("\n");
}

static void add_to_legend(scoreboard *board, const contestant *entry) {
    number_text label = contestant_label(entry);
    for (size_t i = 0; i < board->legend_count; i++) {
        if (strcmp(board->legend[i].label.text, label.text) == 0) {
            return;
        }
    }
    if (board->legend_count < MOST_CONTESTANTS) {
        board->legend[board->legend_count++] = (legend_entry){label, entry->device};
    }
}

static void print_legend(const scoreboard *board) {
    bool opencl_on_cpu = false;
    print("Devices\n");
    for (size_t i = 0; i < board->legend_count; i++) {
        const throng_device_info *device = &board->legend[i].device;
        print(LABEL " %s; %s; %" PRIu32 " %s%s\n", board->legend[i].label.text, device->name,
              device->driver, device->compute_units, device->is_gpu ? "compute unit" : "thread",
              plural(device->compute_units));
        opencl_on_cpu = opencl_on_cpu || is_opencl_on_cpu(device);
    }
    print("\nms/step is the median, and speed-ups compare medians.\n"
          "Neighbours are per agent, at the start and at the end.\n"
          "Start is from reading the scene to the end of its first step, with kernels cached.\n");
    if (opencl_on_cpu) {
        print("OpenCL ran on a CPU here. Those rows say nothing about a GPU.\n");
    }
}

/* ---- Either ---------------------------------------------------------------------------------- */

void scoreboard_begin(scoreboard *board, bool as_json) {
    *board = (scoreboard){0};
    if (as_json) {
        board->root = json_begin();
        cJSON_AddStringToObject(board->root, "version", throng_version());
        board->results = cJSON_AddArrayToObject(board->root, "results");
    }
}

void scoreboard_add(scoreboard *board, const contest *match) {
    board->contests++;
    for (size_t i = 0; i < match->count; i++) {
        if (board->root) {
            add_result(json_append_object(board->results), match, &match->contestants[i]);
        } else {
            add_to_legend(board, &match->contestants[i]);
        }
    }
    if (!board->root) {
        print_table(match);
    }
}

void scoreboard_end(scoreboard *board) {
    if (board->root && (board->contests > 0 || interrupted())) {
        cJSON_AddBoolToObject(board->root, "interrupted", interrupted());
        json_print(board->root);
    } else if (board->root) {
        cJSON_Delete(board->root);
    } else if (board->contests > 0) {
        print_legend(board);
    }
}

/* A host's access to the state that users' kernels keep. */
#include "scene/input/text.h"
#include "support/memory.h"
#include "world/selection.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where a group's agents keep the number among those of their memories, or NOT_FOUND. The name may
 * begin with its behaviour's place, as in "2.phase". */
static uint32_t find_number(const scene_group *group, const char *name) {
    size_t digits = strspn(name, "0123456789");
    bool has_place = digits > 0 && name[digits] == '.';
    const char *member = has_place ? name + digits + 1 : name;
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_behaviour *behaviour = &group->behaviours[place];
        if (!behaviour->kernel || (has_place && strtoul(name, NULL, 10) != place)) {
            continue;
        }
        const kernel_file *file = behaviour->kernel->file;
        for (uint32_t k = 0; k < file->state.number_count; k++) {
            if (strcmp(member, file->state_names[k]) == 0) {
                return 3 * behaviour->memory + k;
            }
        }
    }
    return NOT_FOUND;
}

/* One number of each of some agents. */
typedef struct state_column {
    selection chosen;
    population some;
    uint32_t *number_of_group;
} state_column;

static throng_status open_column(throng_world *world, const char *name, const throng_id *ids,
                                 size_t count, const double *values, state_column *out,
                                 throng_error *error) {
    const throng_scene *scene = world->scene;
    if (!name || (!values && count > 0)) {
        return FAIL(error, THRONG_ERROR_INPUT, "expected a name and an array of values");
    }
    out->number_of_group =
        memory_zeroed((size_t)scene->group_count + 1, sizeof *out->number_of_group);
    if (!out->number_of_group) {
        return fail_memory(error);
    }
    bool is_known = false;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        out->number_of_group[g] = find_number(&scene->groups[g], name);
        is_known |= out->number_of_group[g] != NOT_FOUND;
    }
    if (!is_known) {
        return FAIL_INPUT(error, "no kernel in the scene has a number \"%.80s\" in its state",
                          name);
    }
    TRY(select_agents(world, ids, count, &out->chosen, error));
    return fetch_selection(world, &out->chosen, &out->some, error);
}

static void close_column(state_column *column) {
    memory_release(column->number_of_group);
    population_destroy(&column->some);
    selection_destroy(&column->chosen);
}

/* NULL for an agent that has no such number. */
static double *entry_of(const state_column *column, uint32_t index) {
    uint32_t number = column->number_of_group[column->some.agents[index].group];
    return number == NOT_FOUND ? NULL
                               : &memories_at(&column->some, index)[number / 3].value[number % 3];
}

throng_status throng_world_read_kernel_state(throng_world *world, const char *name,
                                             const throng_id *ids, size_t count, double *values,
                                             throng_error *error) {
    ENTER_WORLD(world);
    state_column column = {0};
    throng_status status = open_column(world, name, ids, count, values, &column, error);
    for (uint32_t k = 0; status == THRONG_OK && k < column.some.count; k++) {
        const double *entry = entry_of(&column, k);
        values[column.chosen.picks[k].place] = entry ? *entry : (double)NAN;
    }
    close_column(&column);
    return status;
}

static throng_status write_column(throng_world *world, state_column *column, const double *values,
                                  throng_error *error) {
    for (uint32_t k = 0; k < column->some.count; k++) {
        uint32_t place = column->chosen.picks[k].place;
        double *entry = entry_of(column, k);
        if (!entry && !isnan(values[place])) {
            return FAIL(error, THRONG_ERROR_INPUT,
                        "values[%u]: expected NaN, since agent %u has no such state", place,
                        column->some.agents[k].id);
        }
        if (entry && !(fabs(values[place]) <= FLT_MAX)) {
            return FAIL(error, THRONG_ERROR_INPUT,
                        "values[%u]: expected a number that a float holds, not %g", place,
                        values[place]);
        }
        if (entry) {
            *entry = values[place];
        }
    }
    return column->some.count > 0 ? world->backend->ops->store(world->backend, &column->some, error)
                                  : THRONG_OK;
}

throng_status throng_world_write_kernel_state(throng_world *world, const char *name,
                                              const throng_id *ids, size_t count,
                                              const double *values, throng_error *error) {
    ENTER_WORLD(world);
    state_column column = {0};
    throng_status status = open_column(world, name, ids, count, values, &column, error);
    if (status == THRONG_OK) {
        status = write_column(world, &column, values, error);
    }
    close_column(&column);
    return status;
}

/* The behaviour `kernel`: its file, the params that the file asks for, and its state in a table. */
#include "scene/read/reader.h"

#include "scene/scene_limits.h"

#include <stdio.h>
#include <strings.h>

static const number_range exact_in_float = {-0x1p24, 0x1p24,
                                            "a whole number from -16777216 to 16777216"};

static throng_status load_file(const scene_reader *reader, const node *at, kernel_file *file) {
    arena *storage = reader->scene->storage;
    const char *path = NULL;
    const document_file *source = NULL;
    TRY(find_named_file(reader, at, MAX_KERNEL_BYTES, &path, &source));
    file->text = arena_copy_text(storage, source->text, source->length);
    file->name = arena_copy_text(storage, at->text, strlen(at->text));
    file->path = arena_copy_text(storage, path, strlen(path));
    if (!file->text || !file->name || !file->path) {
        return fail_memory(reader->error);
    }
    return node_blame(reader->error, at, kernel_file_scan(file, storage, reader->error));
}

/* A file is read once, however many behaviours name it. */
static throng_status find_file(const scene_reader *reader, const node *at, kernel_file **found) {
    if (!at->text || !*at->text) {
        return FAIL_EXPECTED(reader->error, at, "the name of a .cl file");
    }
    scene_kernels *all = &reader->scene->kernels;
    kernel_file **link = &all->files;
    while (*link && strcmp((*link)->name, at->text) != 0) {
        link = &(*link)->next;
    }
    if (!*link) {
        if (all->file_count == MAX_KERNEL_FILES) {
            return FAIL_AT(reader->error, at, "more kernel files than the limit of %d",
                           MAX_KERNEL_FILES);
        }
        if (all->file_count++ == 0) {
            all->fault_word = scene_claim_ledger(reader->scene, 2, "kernel_faults", NULL);
        }
        *link = arena_allocate(reader->scene->storage, 1, sizeof **link);
        TRY(*link ? load_file(reader, at, *link) : fail_memory(reader->error));
    }
    *found = *link;
    return THRONG_OK;
}

static throng_status read_param(const scene_reader *reader, const node *at, member_type type,
                                double *value) {
    if (type == MEMBER_FLOAT3) {
        return read_vector(at, reader->scene->dims, value, reader->error);
    }
    if (type == MEMBER_BOOL) {
        bool on = false;
        TRY(read_switch(at, &on, reader->error));
        *value = on;
        return THRONG_OK;
    }
    TRY(read_number(at, type == MEMBER_INT ? &exact_in_float : &any_number, value, reader->error));
    return type == MEMBER_INT && *value != floor(*value)
               ? FAIL_EXPECTED(reader->error, at, exact_in_float.text)
               : THRONG_OK;
}

/* The names come from the file and the numbers go into a buffer, so nothing that a scene says
 * reaches the compiler. */
static throng_status read_params(const scene_reader *reader, const node *map,
                                 const kernel_file *file, double *values) {
    const kernel_struct *wanted = &file->params;
    const node *given = node_get(map, "params");
    if (wanted->member_count == 0 && given && given->first) {
        return FAIL_AT(reader->error, given, "expected none, since %s has no struct throng_params",
                       file->name);
    }
    const char *names[MAX_KERNEL_PARAMS + 1] = {0};
    for (uint32_t k = 0; k < wanted->member_count; k++) {
        names[k] = wanted->members[k].name;
    }
    TRY(check_keys(given, names, reader->error));
    for (uint32_t k = 0; k < wanted->member_count; k++) {
        const kernel_member *member = &wanted->members[k];
        const node *at = node_get(given, member->name);
        if (!at) {
            return FAIL_AT(reader->error, given ? given : map,
                           "expected \"%s\" among the params, since %s declares it", member->name,
                           file->name);
        }
        TRY(read_param(reader, at, member->type, values + member->first));
    }
    return THRONG_OK;
}

/* Places a use after those that come before it in its group. */
static throng_status follow_on(const scene_reader *reader, const node *map,
                               const scene_behaviour *first, const scene_behaviour *own,
                               scene_kernel *use) {
    uint32_t numbers = use->file->state.number_count;
    for (const scene_behaviour *earlier = first; earlier < own; earlier++) {
        if (earlier->kernel) {
            const kernel_file *file = earlier->kernel->file;
            use->repeat += file == use->file;
            use->answer += 1 + file->memory_count;
            numbers += file->state.number_count;
        }
    }
    if (numbers > MAX_KERNEL_STATE) {
        return FAIL_AT(reader->error, map,
                       "the group's kernels keep more numbers of state than the limit of %d",
                       MAX_KERNEL_STATE);
    }
    scene_kernels *all = &reader->scene->kernels;
    uint32_t end = use->answer + 1 + use->file->memory_count;
    all->answer_size = end > all->answer_size ? end : all->answer_size;
    return THRONG_OK;
}

throng_status read_kernel(const scene_reader *reader, const node *map, const scene_behaviour *first,
                          scene_behaviour *behaviour) {
    kernel_file *file = NULL;
    TRY(find_file(reader, node_get(map, "file"), &file));
    scene_kernel *use = arena_allocate(reader->scene->storage, 1, sizeof *use);
    double *params =
        arena_allocate(reader->scene->storage, file->params.number_count, sizeof *params);
    if (!use || !params) {
        return fail_memory(reader->error);
    }
    *use = (scene_kernel){.file = file, .params = params};
    TRY(read_params(reader, map, file, params));
    TRY(follow_on(reader, map, first, behaviour, use));
    file->most_uses = use->repeat >= file->most_uses ? use->repeat + 1 : file->most_uses;
    behaviour->kernel = use;
    behaviour->parameters.range = file->has_meet ? behaviour->parameters.range : 0;
    return THRONG_OK;
}

/* The count of the columns if there is none. Letter case matters only where it tells two apart. */
static uint32_t find_state_column(const table_states *columns, const char *name) {
    uint32_t found = columns->count;
    for (uint32_t k = 0; k < columns->count; k++) {
        if (strcmp(columns->names[k], name) == 0) {
            return k;
        }
        found = strcasecmp(columns->names[k], name) == 0 ? k : found;
    }
    return found;
}

static throng_status add_table_state(const scene_reader *reader, const group_entry *entry,
                                     listed_state state) {
    group_origin *origin = entry->group->origin;
    for (uint32_t k = 0; k < origin->state_count; k++) {
        if (origin->states[k].column == state.column) {
            return THRONG_OK; /* a name that two kernels share means the first */
        }
    }
    origin->states[origin->state_count++] = state;
    for (uint32_t i = 0; i < entry->group->count; i++) {
        if (isinf(origin->listed[i].states[state.column])) {
            char problem[160];
            (void)snprintf(problem, sizeof problem,
                           "has a state.%.80s that is not a number that a float holds",
                           entry->states.names[state.column]);
            return fail_agent(reader, entry, i, problem);
        }
    }
    return THRONG_OK;
}

throng_status match_table_states(const scene_reader *reader, const group_entry *entry) {
    const scene_group *group = entry->group;
    if (entry->states.count == 0) {
        return THRONG_OK;
    }
    group->origin->states =
        arena_allocate(reader->scene->storage, MAX_KERNEL_STATE, sizeof(listed_state));
    if (!group->origin->states) {
        return fail_memory(reader->error);
    }
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_behaviour *behaviour = &group->behaviours[place];
        const kernel_file *file = behaviour->kernel ? behaviour->kernel->file : NULL;
        for (uint32_t k = 0; file && k < file->state.number_count; k++) {
            uint32_t first = 3 * behaviour->memory;
            listed_state state = {find_state_column(&entry->states, file->state_names[k]),
                                  first + k,
                                  file->has_start ? first + file->state.number_count : NO_MEMORY};
            if (state.column < entry->states.count) {
                TRY(add_table_state(reader, entry, state));
            }
        }
    }
    return THRONG_OK;
}

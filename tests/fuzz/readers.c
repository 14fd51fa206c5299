#include "fuzz/readers.h"

#include "checkpoint/container.h"
#include "scene/edit/revision.h"
#include "scene/scene_limits.h"
#include "support/entry.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_OVERRIDES = 8
};

/* ---- A scene and its files ------------------------------------------------------------------- */

static const char TABLE[] = "x,y,radius,target_x,target_y\n1.5,1.5,0.2,6,3\n2.5,3,,6,1\n";
static const char PLAN[] = "POLYGON ((0 0, 8 0, 8 4, 0 4, 0 0), (4 1, 5 1, 5 2, 4 1))";
static const char MAP[] = "type octile\nheight 4\nwidth 8\nmap\n"
                          "........\n....@...\n....@...\n........\n";
static const char KERNEL[] = "struct throng_params { float gain; float3 pull; int n; bool on; };\n"
                             "struct throng_state { float3 home; };\n"
                             "throng_steering throng_steer() {}\n";

typedef struct scene_input {
    const char *yaml;
    const char *file_name; /* of the one that `file` takes the place of, or NULL */
    byte_run file;
    throng_scene_options options;
} scene_input;

/* The draft keeps any failure for the build to report. */
static void fill_draft(throng_draft *draft, const scene_input *input) {
    static const char *const files[][2] = {
        {"agents.csv", TABLE}, {"plan.wkt", PLAN}, {"grid.map", MAP}, {"own.cl", KERNEL}};
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        (void)throng_draft_add_file(draft, files[k][0], files[k][1], strlen(files[k][1]));
    }
    if (input->file_name) {
        (void)throng_draft_add_file(draft, input->file_name, input->file.bytes, input->file.size);
    }
    (void)throng_draft_set_yaml(draft, "", input->yaml);
}

static throng_status read_sealed(revision *work, const throng_draft *draft,
                                 const throng_scene_options *options, throng_scene **scene,
                                 throng_error *error) {
    work->is_sealed = true;
    TRY(revision_apply_draft(work, draft, error));
    TRY(revision_apply_options(work, options, error));
    return revision_read(work, scene, error);
}

/* As throng_scene_build, which would look on the disk for a file that the draft lacks. */
static throng_status build_sealed(trial *self, const throng_draft *draft,
                                  const throng_scene_options *options, throng_scene **scene) {
    ENTER_LIBRARY(trial_allocator(self));
    revision work;
    TRY(revision_begin_new("scene.yaml", &work, &self->error));
    return revision_end(&work, read_sealed(&work, draft, options, scene, &self->error));
}

static throng_status open_input(trial *self, const scene_input *input, throng_world **world) {
    throng_draft *draft = NULL;
    TRY(throng_draft_create(NULL, &draft, &self->error));
    fill_draft(draft, input);
    throng_scene *scene = NULL;
    throng_status status = build_sealed(self, draft, &input->options, &scene);
    throng_draft_destroy(draft);
    if (status == THRONG_OK) {
        status = trial_start(self, scene, world);
    }
    throng_scene_destroy(scene);
    return status;
}

static throng_status open_with_file(trial *self, const char *yaml, const char *name, byte_run file,
                                    throng_world **world) {
    scene_input input = {yaml, name, file, THRONG_INIT(throng_scene_options)};
    return open_input(self, &input, world);
}

/* ---- Scenes ---------------------------------------------------------------------------------- */

typedef struct option_lines {
    const char *overrides[MOST_OVERRIDES];
    uint32_t agents;
} option_lines;

static char *after_prefix(char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

/* Cuts the lines that start with "#" off the top of `text`, and returns the rest. */
static const char *take_options(char *text, option_lines *found, throng_scene_options *options) {
    options->overrides = found->overrides;
    for (char *end = NULL; *text == '#' && (end = strchr(text, '\n')); text = end + 1) {
        *end = '\0';
        const char *override = after_prefix(text, "#set ");
        const char *agents = after_prefix(text, "#agents ");
        if (override && options->override_count < MOST_OVERRIDES) {
            found->overrides[options->override_count++] = override;
        } else if (agents) {
            found->agents = (uint32_t)strtoul(agents, NULL, 10);
            options->agents = &found->agents;
        }
    }
    return text;
}

throng_status open_scene(trial *self, byte_run input, throng_world **world) {
    char *text = NULL;
    TRY(text_decode((const char *)input.bytes, input.size, MAX_TEXT_BYTES, "scene.yaml", &text,
                    &self->error));
    scene_input scene = {.options = THRONG_INIT(throng_scene_options)};
    option_lines lines;
    scene.yaml = take_options(text, &lines, &scene.options);
    throng_status status = open_input(self, &scene, world);
    memory_release(text);
    return status;
}

/* ---- The files that scenes name -------------------------------------------------------------- */

/* Between them they use every column, with and without walls, and share rows between groups. */
static const char *const TABLE_SCENES[] = {
    "groups: [{name: a, agents: agents.csv, behaviours: [separation, cohesion]}]",
    "groups: [{name: a, agents: agents.csv}, {name: B b, agents: agents.csv}]",
    "{dims: 3, world: {min: [0, 0, 0], max: [9, 9, 9], edges: [wrap, bounce, open]},"
    " groups: [{name: a, agents: agents.csv, solid: true, behaviours: [offset_pursuit]}]}",
    "{obstacles: [box: {min: [4, 4], max: [5, 5]}],"
    " groups: [{name: a, agents: agents.csv, avoidance: orca, behaviours: [navigate]}]}",
    "groups: [{name: a, agents: agents.csv, behaviours: [kernel: {file: own.cl,"
    " params: {gain: 1, pull: [0, 0], n: 1, on: true}}]}]",
};

/* The table is refused only if every scene refuses it. Its length picks the first to try. */
throng_status open_table(trial *self, byte_run input, throng_world **world) {
    size_t count = sizeof TABLE_SCENES / sizeof *TABLE_SCENES;
    throng_status status = THRONG_ERROR_INPUT;
    for (size_t k = 0; k < count && status == THRONG_ERROR_INPUT; k++) {
        status = open_with_file(self, TABLE_SCENES[(input.size + k) % count], "agents.csv", input,
                                world);
    }
    return status;
}

#define WALK_IN(file)                                                                              \
    "{walkable: " file ", exits: {out: {box: {min: [0, 0], max: [2, 2]}}},"                        \
    " groups: [{name: a, count: 3, preset: pedestrian, behaviours: [navigate: {to: out}]}]}"

throng_status open_map(trial *self, byte_run input, throng_world **world) {
    return open_with_file(self, WALK_IN("grid.map"), "grid.map", input, world);
}

throng_status open_wkt(trial *self, byte_run input, throng_world **world) {
    return open_with_file(self, WALK_IN("plan.wkt"), "plan.wkt", input, world);
}

throng_status open_kernel(trial *self, byte_run input, throng_world **world) {
    return open_with_file(self,
                          "groups: [{name: a, agents: [position: [0, 0]],"
                          "          behaviours: [kernel: {file: own.cl, params: {gain: 1}}]}]",
                          "own.cl", input, world);
}

/* ---- Checkpoints ----------------------------------------------------------------------------- */

throng_status open_checkpoint(trial *self, byte_run input, throng_world **world) {
    byte_writer sealed = {.bytes = malloc(input.size + (input.size == 0))};
    put_bytes(&sealed, input.bytes, input.size);
    if (input.size >= HEADER_SIZE) {
        container_end(&sealed);
    }
    throng_world_def def = trial_world_def(self);
    throng_status status = throng_world_open(sealed.bytes, sealed.size, &def, world, &self->error);
    free(sealed.bytes);
    return status;
}

const reader *reader_named(const char *name) {
    static const reader all[] = {
        {"scene", open_scene}, {"table", open_table},           {"map", open_map},
        {"wkt", open_wkt},     {"checkpoint", open_checkpoint}, {"kernel", open_kernel}};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++) {
        if (strcmp(all[k].name, name) == 0) {
            return &all[k];
        }
    }
    return NULL;
}

/* Times live edits and checkpoints in a large world: see docs/performance.md.
 *
 *     edit_bench [AGENTS [OBSTACLES]] */
#include "throng.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define AREA_PER_AGENT 4.0
#define SECONDS_PER_FIGURE 0.5

typedef struct trial {
    throng_world *world;
    double side;
    unsigned round;
    throng_obstacle_handle rock; /* or 0 */
    void *saved;
    size_t saved_size;
    throng_error error;
} trial;

static throng_status start(trial *self, uint32_t agents, uint32_t obstacles) {
    self->side = sqrt(AREA_PER_AGENT * agents);
    throng_scene_def field;
    throng_scene_def_init(&field, sizeof field);
    field.edges = THRONG_EDGE_BOUNCE;
    field.max[0] = field.max[1] = self->side;
    throng_group_def herd;
    throng_group_def_init(&herd, sizeof herd);
    herd.name = "herd";
    herd.count = agents;

    throng_draft *draft = NULL;
    throng_draft_create(&field, &draft, NULL);
    throng_draft_add_group(draft, &herd);
    throng_draft_set_yaml(draft, "groups.herd.behaviours", "[separation, seek: {target: [0, 0]}]");
    uint32_t rows = (uint32_t)ceil(sqrt(obstacles));
    for (uint32_t k = 0; k < obstacles; k++) {
        uint32_t row = k / rows;
        const double centre[3] = {(k % rows + 0.5) * self->side / rows,
                                  (row + 0.5) * self->side / rows};
        throng_shape tree = {sizeof tree, .points = centre, .point_count = 1, .radius = 0.5};
        throng_draft_add_obstacle(draft, &tree);
    }
    throng_scene *scene = NULL;
    throng_world_def def = {sizeof def, .backend = THRONG_BACKEND_CPU, .threads = 1};
    throng_status status = throng_scene_build(NULL, draft, NULL, &scene, &self->error);
    if (status == THRONG_OK) {
        status = throng_world_create(scene, &def, &self->world, &self->error);
    }
    throng_scene_destroy(scene);
    throng_draft_destroy(draft);
    return status;
}

static throng_status step(trial *self) {
    return throng_world_step(self->world, 1, &self->error);
}

static throng_status move_target(trial *self) {
    const double point[3] = {fmod(self->round / 7.0, self->side), self->side / 3};
    return throng_world_set_target(self->world, "groups.herd.behaviours.seek.target", point,
                                   &self->error);
}

static throng_status set_weight(trial *self) {
    return throng_world_set(self->world, "groups.herd.behaviours.seek.weight",
                            self->round % 2 ? "1" : "2", &self->error);
}

static throng_status set_speed(trial *self) {
    return throng_world_set(self->world, "groups.herd.max_speed", self->round % 2 ? "3" : "2",
                            &self->error);
}

static throng_status change_obstacles(trial *self) {
    if (self->rock) {
        throng_obstacle_handle old = self->rock;
        self->rock = 0;
        return throng_world_remove_obstacles(self->world, &old, 1, &self->error);
    }
    const double centre[3] = {fmod(self->round * 3.7, self->side), self->side / 2};
    throng_shape rock = {sizeof rock, .points = centre, .point_count = 1, .radius = 2};
    return throng_world_add_obstacles(self->world, &rock, 1, &self->rock, &self->error);
}

static throng_status save(trial *self) {
    if (!self->saved) {
        throng_world_save(self->world, NULL, 0, &self->saved_size, NULL);
        self->saved = malloc(self->saved_size);
    }
    return throng_world_save(self->world, self->saved, self->saved_size, &self->saved_size,
                             &self->error);
}

static throng_status restore(trial *self) {
    return throng_world_restore(self->world, self->saved, self->saved_size, &self->error);
}

static throng_status restore_edited(trial *self) {
    return move_target(self) == THRONG_OK ? restore(self) : self->error.status;
}

static const struct {
    const char *name;
    throng_status (*run)(trial *self);
} jobs[] = {
    {"Step", step},
    {"Move a target", move_target},
    {"Set a weight", set_weight},
    {"Set max_speed", set_speed},
    {"Add or remove an obstacle", change_obstacles},
    {"Save to memory", save},
    {"Restore", restore},
    {"Restore after an edit", restore_edited},
};

int main(int argc, char **argv) {
    trial self = {0};
    throng_status status = start(&self, argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 100000,
                                 argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 10000);
    for (size_t k = 0; status == THRONG_OK && k < sizeof jobs / sizeof *jobs; k++) {
        status = jobs[k].run(&self);
        clock_t began = clock();
        double seconds = 0;
        unsigned calls = 0;
        for (; status == THRONG_OK && seconds < SECONDS_PER_FIGURE; calls++, self.round++) {
            status = jobs[k].run(&self);
            seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
        }
        printf("%-26s %9.3f ms\n", jobs[k].name, 1000 * seconds / calls);
    }
    if (status == THRONG_OK) {
        printf("%-26s %9.1f MB\n", "Checkpoint", (double)self.saved_size / 1e6);
    } else {
        (void)fprintf(stderr, "%s\n", self.error.message);
    }
    free(self.saved);
    throng_world_destroy(self.world);
    return status != THRONG_OK;
}

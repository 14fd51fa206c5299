#include "backend/pipeline/user_kernels.h"

#include "backend/pipeline/launch.h"
#include "backend/pipeline/simulation.h"
#include "support/error.h"

typedef struct user_pass {
    user_program *program;
    uint32_t first_use;
    bool starts;
} user_pass;

/* ---- Planning -------------------------------------------------------------------------------- */

static kernel_use use_from(const scene_behaviour *given, uint32_t place, table *words) {
    const scene_kernel *own = given->kernel;
    kernel_use use = {
        .place = place,
        .memory = given->memory,
        .answer = own->answer,
        .first_param = words->count,
        .first_among = words->count + own->file->params.number_count,
        .among_count = given->among_count,
        .range = (float)given->parameters.range,
    };
    for (uint32_t k = 0; k < own->file->params.number_count; k++) {
        table_append(words, &(float){(float)own->params[k]}, sizeof(float));
    }
    for (uint32_t k = 0; k < given->among_count; k++) {
        table_append(words, &given->among[k], sizeof *given->among);
    }
    return use;
}

static kernel_use find_use(const scene_group *kin, const kernel_file *file, uint32_t repeat,
                           table *words) {
    for (uint32_t place = 0; place < kin->behaviour_count; place++) {
        const scene_kernel *own = kin->behaviours[place].kernel;
        if (own && own->file == file && own->repeat == repeat) {
            return use_from(&kin->behaviours[place], place, words);
        }
    }
    return (kernel_use){.place = NOBODY, .memory = NOBODY};
}

static throng_status plan_pass(user_passes *self, const throng_scene *scene,
                               const kernel_file *file, uint32_t repeat, throng_error *error) {
    device *where = self->device;
    user_pass pass = {NULL, self->uses.count, file->has_start && file->memory_count > 0};
    TRY(where->ops->hold_user_program(where, file, scene->dims, &pass.program, error));
    table_append(&self->passes, &pass, sizeof pass);
    if (self->passes.failed) {
        where->ops->drop_user_program(where, pass.program);
        return fail_memory(error);
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        kernel_use use = find_use(&scene->groups[g], file, repeat, &self->words);
        table_append(&self->uses, &use, sizeof use);
    }
    self->meets |= file->has_meet;
    return self->uses.failed || self->words.failed ? fail_memory(error) : THRONG_OK;
}

throng_status user_passes_create(device *where, const throng_scene *scene, user_passes *out,
                                 throng_error *error) {
    *out = (user_passes){.device = where};
    if (!where->ops->hold_user_program) {
        return refuse_kernels(scene, where->info.backend, error);
    }
    for (const kernel_file *file = scene->kernels.files; file; file = file->next) {
        for (uint32_t repeat = 0; repeat < file->most_uses; repeat++) {
            TRY(plan_pass(out, scene, file, repeat, error));
        }
    }
    return THRONG_OK;
}

void user_passes_destroy(user_passes *self) {
    const user_pass *passes = self->passes.data;
    for (uint32_t k = 0; k < self->passes.count; k++) {
        self->device->ops->drop_user_program(self->device, passes[k].program);
    }
    table_destroy(&self->passes);
    table_destroy(&self->uses);
    table_destroy(&self->words);
}

/* ---- Launching ------------------------------------------------------------------------------- */

/* Both entries begin with the same arguments. */
#define LAUNCH_PASS(self, pass, entry, units, error, ...)                                          \
    (self)->device->ops->launch_user_program(                                                      \
        (self)->device, (pass)->program, entry, units,                                             \
        (const kernel_argument[]){buffer((self)->rules),                                           \
                                  buffer((self)->kernel_uses),                                     \
                                  number((pass)->first_use),                                       \
                                  buffer((self)->kernel_words),                                    \
                                  buffer((self)->now.bodies),                                      \
                                  buffer((self)->now.motions),                                     \
                                  buffer((self)->now.facings),                                     \
                                  buffer((self)->now.identities),                                  \
                                  buffer((self)->memories),                                        \
                                  __VA_ARGS__,                                                     \
                                  {.size = 0}},                                                    \
        error)

throng_status simulation_start_kernels(simulation *self, throng_error *error) {
    const table *all = &self->plan.user.passes;
    for (uint32_t k = 0; k < all->count && self->most_slots > 0; k++) {
        const user_pass *pass = (const user_pass *)all->data + k;
        if (pass->starts) {
            TRY(LAUNCH_PASS(self, pass, USER_START, self->most_slots, error, buffer(self->ledger)));
        }
    }
    return THRONG_OK;
}

/* For everyone, or for the first `checked` of `sought` from all pairs. */
static throng_status answer(simulation *self, uint32_t checked, throng_error *error) {
    const table *all = &self->plan.user.passes;
    uint32_t units = checked > 0 ? checked : self->most_slots;
    for (uint32_t k = 0; k < all->count && units > 0; k++) {
        const user_pass *pass = (const user_pass *)all->data + k;
        TRY(LAUNCH_PASS(self, pass, USER_ANSWER, units, error, number(self->step),
                        buffer(self->bounds), number(checked), buffer(self->sought),
                        buffer(self->answers)));
    }
    return THRONG_OK;
}

throng_status simulation_run_kernels(simulation *self, throng_error *error) {
    return answer(self, 0, error);
}

/* It may borrow the buffer of answers, which each step fills afresh. */
throng_status simulation_answer_from_all_pairs(simulation *self, const uint32_t *ids,
                                               uint32_t count, float *answers,
                                               throng_error *error) {
    device *where = self->device;
    size_t size = (size_t)count * self->plan.rules.answer_size * sizeof(float4);
    TRY(simulation_sort(self, error));
    TRY(simulation_seek(self, (id_list){ids, sizeof *ids, count}, error));
    TRY(where->ops->clear(where, self->answers, size, error));
    TRY(answer(self, count, error));
    return where->ops->read(where, self->answers, 0, size, answers, error);
}

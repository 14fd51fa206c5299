/* Users' kernels in a step. Each runs before steering, for all the agents that list it, and leaves
 * answers for the steering stage to take: see kernels/user/answer.cl. */
#ifndef THRONG_PIPELINE_USER_KERNELS_H
#define THRONG_PIPELINE_USER_KERNELS_H

#include "backend/pipeline/device.h"
#include "support/table.h"

/* A pass is one launch. It serves each group's first use of a file, or each group's second... */
typedef struct user_passes {
    device *device;
    table passes;
    table uses;  /* a kernel_use for each pass and group */
    table words; /* their params, and the groups that they heed */
    bool meets;  /* some kernel looks at its neighbours */
} user_passes;

/* Builds the scene's kernels, unless the device has them already. Destroy it even if this fails. */
throng_status user_passes_create(device *where, const throng_scene *scene, user_passes *out,
                                 throng_error *error);
void user_passes_destroy(user_passes *self);

struct simulation;

/* Gives their first state to agents who have just come. */
throng_status simulation_start_kernels(struct simulation *self, throng_error *error);
throng_status simulation_run_kernels(struct simulation *self, throng_error *error);

/* What backend_ops says of the same name. */
throng_status simulation_answer_from_all_pairs(struct simulation *self, const uint32_t *ids,
                                               uint32_t count, float *answers, throng_error *error);

#endif

#include "backend/pipeline/probe.h"

#include "backend/pipeline/launch.h"
#include "shared/random.h"
#include "support/error.h"

#include <math.h>

#define TRIALS 1024

static float4 operands_for(uint32_t trial) {
    random_draw draw = draw_random(0, trial, 0, 0);
    float4 operands = {0};
    for (int k = 0; k < 3; k++) {
        operands[k] = ldexpf(0.5F + uniform_from(draw.word[k]), (int)(draw.word[k] % 8) - 4);
    }
    operands[3] = 0x1p-130F;
    return operands;
}

static bool is_exact(float4 in, const float4 out[2]) {
    return out[0][0] == in[0] * in[1] + in[2] && out[0][1] == in[0] / in[1] &&
           out[0][2] == sqrtf(in[0]) && out[0][3] == in[0] * in[3] &&
           out[1][0] == fmaf(in[0], in[1], in[2]);
}

static throng_status run_trials(device *where, void *in, void *out, bool *exact,
                                throng_error *error) {
    float4 operands[TRIALS];
    float4 results[TRIALS][2];
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        operands[trial] = operands_for(trial);
    }
    TRY(where->ops->write(where, in, 0, sizeof operands, operands, error));
    TRY(LAUNCH(where, KERNEL_PROBE_ARITHMETIC, TRIALS, error, number(TRIALS), buffer(in),
               buffer(out)));
    TRY(where->ops->read(where, out, 0, sizeof results, results, error));
    *exact = true;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        *exact &= is_exact(operands[trial], results[trial]);
    }
    return THRONG_OK;
}

throng_status probe_device(device *where, bool *exact, throng_error *error) {
    void *in = NULL;
    void *out = NULL;
    TRY(where->ops->allocate(where, TRIALS * sizeof(float4), &in, error));
    throng_status status = where->ops->allocate(where, TRIALS * sizeof(float4[2]), &out, error);
    if (status == THRONG_OK) {
        status = run_trials(where, in, out, exact, error);
        where->ops->release(where, out);
    }
    where->ops->release(where, in);
    return status;
}

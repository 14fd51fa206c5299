/* The test of a device that a claim of equal bits rests on. */
#ifndef THRONG_PIPELINE_PROBE_H
#define THRONG_PIPELINE_PROBE_H

#include "backend/pipeline/device.h"

/* Finds whether a prepared device rounds as IEEE 754 says: no fused multiply-add, exact division
 * and square root, and denormals kept. */
throng_status probe_device(device *where, bool *exact, throng_error *error);

#endif

/* The back end that both devices share. */
#ifndef THRONG_PIPELINE_PIPELINE_H
#define THRONG_PIPELINE_PIPELINE_H

#include "backend/backend.h"
#include "backend/pipeline/device.h"

/* The back end that runs the kernels on a device, which it takes over even if the call fails. */
throng_status pipeline_create(device *where, backend **out, throng_error *error);

#endif

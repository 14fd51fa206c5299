/* The device that runs the kernels as C, on threads and vector instructions. */
#ifndef THRONG_CPU_CPU_H
#define THRONG_CPU_CPU_H

#include "backend/pipeline/device.h"

/* `set_name` may be NULL for the widest instruction set, and `threads` 0 for all. */
throng_status cpu_describe(const char *set_name, uint32_t threads, throng_device_info *info,
                           throng_error *error);
throng_status cpu_create(const char *set_name, const throng_world_def *def, device **out,
                         throng_error *error);

#endif

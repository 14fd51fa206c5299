/* kernels.c is compiled once for each instruction set and number of dimensions. */
#ifndef THRONG_CPU_KERNELS_H
#define THRONG_CPU_KERNELS_H

#include "backend/pipeline/device.h"

/* Runs the work-items from `first` up to `end`. */
typedef void kernel_runner(const kernel_argument *arguments, size_t first, size_t end);

typedef struct kernel_set {
    uint32_t lanes;
    kernel_runner *runners[KERNEL_COUNT];
} kernel_set;

extern const kernel_set kernels_portable_2d, kernels_portable_3d;
extern const kernel_set kernels_avx2_2d, kernels_avx2_3d;
extern const kernel_set kernels_avx512_2d, kernels_avx512_3d;

#endif

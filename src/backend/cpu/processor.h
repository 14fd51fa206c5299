/* What this machine's processor is and can do. */
#ifndef THRONG_CPU_PROCESSOR_H
#define THRONG_CPU_PROCESSOR_H

#include "backend/cpu/kernels.h"

typedef struct instruction_set {
    const char *name;
    bool (*is_present)(void);
    const kernel_set *in_2d, *in_3d;
} instruction_set;

/* The set of that name or, for NULL, the widest that the processor has. */
throng_status find_instruction_set(const char *name, const instruction_set **found,
                                   throng_error *error);

void processor_name(char *name, size_t size);

/* The cores that this process may run on. */
uint32_t usable_cores(void);

#endif

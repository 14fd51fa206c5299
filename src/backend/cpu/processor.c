#include "backend/cpu/processor.h"

#include "support/error.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>

static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi2");
}
#endif

#ifdef THRONG_AVX512
static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
}
#endif

static bool is_everywhere(void) {
    return true;
}

static const instruction_set WIDEST_FIRST[] = {
#ifdef THRONG_AVX512
    {"avx512", has_avx512, &kernels_avx512_2d, &kernels_avx512_3d},
#endif
#ifdef __x86_64__
    {"avx2", has_avx2, &kernels_avx2_2d, &kernels_avx2_3d},
#endif
    {"portable", is_everywhere, &kernels_portable_2d, &kernels_portable_3d},
};

throng_status find_instruction_set(const char *name, const instruction_set **found,
                                   throng_error *error) {
    for (size_t k = 0; k < sizeof WIDEST_FIRST / sizeof *WIDEST_FIRST; k++) {
        const instruction_set *set = &WIDEST_FIRST[k];
        if (set->is_present() && (!name || strcmp(name, set->name) == 0)) {
            *found = set;
            return THRONG_OK;
        }
    }
    if (name && (strcmp(name, "avx512") == 0 || strcmp(name, "avx2") == 0)) {
        return FAIL(error, THRONG_ERROR_DEVICE, "this processor or this build does not have %s",
                    name);
    }
    return FAIL(error, THRONG_ERROR_INPUT,
                "the instruction set (THRONG_ISA) must be avx512, avx2 or portable");
}

void processor_name(char *name, size_t size) {
    unsigned int words[13] = {0};
#ifdef __x86_64__
    for (unsigned int part = 0; part < 3; part++) {
        unsigned int *to = words + (size_t)4 * part;
        __get_cpuid(0x80000002U + part, &to[0], &to[1], &to[2], &to[3]);
    }
#endif
    const char *brand = (const char *)words;
    brand += strspn(brand, " ");
    int length = (int)strlen(brand);
    while (length > 0 && brand[length - 1] == ' ') {
        length--;
    }
    (void)snprintf(name, size, "%.*s%s", length, brand, length > 0 ? "" : "CPU");
}

uint32_t usable_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

/* A public call begins with ENTER_LIBRARY. Until it returns, memory comes from the host's allocator
 * for that scene or world, and the host's floating-point modes are set aside. */
#ifndef THRONG_SUPPORT_ENTRY_H
#define THRONG_SUPPORT_ENTRY_H

#include "support/float_mode.h"
#include "support/memory.h"
#include "support/sized.h"

typedef struct library_entry {
    throng_allocator outer_allocator;
    fenv_t callers_mode;
} library_entry;

static inline library_entry library_enter(throng_allocator allocator) {
    library_entry begun = {memory_allocator(), float_mode_enter()};
    memory_use(allocator);
    return begun;
}

static inline void library_leave(const library_entry *begun) {
    memory_use(begun->outer_allocator);
    float_mode_leave(&begun->callers_mode);
}

#define ENTER_LIBRARY(allocator)                                                                   \
    __attribute__((cleanup(library_leave), unused)) const library_entry entered =                  \
        library_enter(allocator)

/* A host's struct may be NULL, or too short to have the field. */
static inline throng_allocator allocator_in_options(const throng_scene_options *given) {
    throng_scene_options options;
    sized_import(&options, sizeof options, given);
    return options.allocator;
}

static inline throng_allocator allocator_in_def(const throng_world_def *given) {
    throng_world_def def;
    sized_import(&def, sizeof def, given);
    return def.allocator;
}

#endif

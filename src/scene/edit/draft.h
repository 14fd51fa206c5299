/* A draft's insides. */
#ifndef THRONG_SCENE_DRAFT_H
#define THRONG_SCENE_DRAFT_H

#include "scene/document.h"
#include "support/array.h"
#include "support/entry.h"

struct throng_draft {
    throng_allocator allocator;
    growing_array changes;
    file_set files;
    arena storage;
    throng_error failure; /* of the first call that failed */
};

/* An empty draft, from the allocator in use. */
throng_status draft_create(throng_draft **draft, throng_error *error);

/* Notes that a call was bad, unless an earlier one failed. */
throng_status draft_refuse(throng_draft *draft, const char *problem);

#endif

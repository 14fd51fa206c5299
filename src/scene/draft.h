/* A draft's insides. */
#ifndef THRONG_SCENE_DRAFT_H
#define THRONG_SCENE_DRAFT_H

#include "scene/document.h"

struct throng_draft {
    growing_array changes;
    file_set files;
    arena storage;
    throng_error failure; /* of the first call that failed */
};

/* Notes that a call has failed, unless an earlier one did, and passes its status on. */
throng_status draft_fail(throng_draft *draft, const throng_error *error);
throng_status draft_refuse(throng_draft *draft, const char *problem);

#endif

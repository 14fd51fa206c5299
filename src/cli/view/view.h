/* What the options of `throng view` ask for. */
#ifndef THRONG_CLI_VIEW_H
#define THRONG_CLI_VIEW_H

#include "cli/setup.h"
#include "viewer/viewer.h"

/* It points into itself, so do not copy it. */
typedef struct view_request {
    setup setup;
    viewer_options viewer;
    const char *screenshot;
    uint64_t steps;
    uint32_t selected;
    double angles[2], look_at[3];
    size_t look_at_dims;
} view_request;

/* As --sharing spells them. */
extern const char *const sharing_names[];

/* In view_run.c or, in a build without the viewer, view_absent.c. */
exit_status view_run(view_request *request, const arguments *given);

#endif

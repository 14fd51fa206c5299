/* Names for what a failure has cut short: run.csv gives run.partial.csv or, if that is taken,
 * run.partial-2.csv and so on. */
#ifndef THRONG_OUTPUT_PARTIAL_H
#define THRONG_OUTPUT_PARTIAL_H

#include "support/file.h"

#include <limits.h>

typedef struct partial_name {
    char text[PATH_MAX];
} partial_name;

/* Makes a free name beside the file's target its new path. `name` must outlive the file. */
bool take_partial_name(output_file *file, partial_name *name, output_error *error);

#endif

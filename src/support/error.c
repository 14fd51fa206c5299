#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(throng_error *error, throng_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

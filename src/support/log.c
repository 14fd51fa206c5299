#include "support/log.h"

#include <stdarg.h>
#include <stdio.h>

void log_message(logger to, throng_log_level level, const char *format, ...) {
    if (!to.hook) {
        return;
    }
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    to.hook(to.context, level, message);
}

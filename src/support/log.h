/* Telling a host what the library is doing, if it has asked. */
#ifndef THRONG_SUPPORT_LOG_H
#define THRONG_SUPPORT_LOG_H

#include "throng.h"

typedef struct logger {
    throng_log_hook *hook; /* or NULL */
    void *context;
} logger;

__attribute__((format(printf, 3, 4))) void log_message(logger to, throng_log_level level,
                                                       const char *format, ...);

#endif

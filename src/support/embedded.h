/* A file that the build put into the program: see cmake/Embed.cmake. */
#ifndef THRONG_SUPPORT_EMBEDDED_H
#define THRONG_SUPPORT_EMBEDDED_H

#include <stddef.h>

/* A list of these ends with a NULL path. */
typedef struct embedded_file {
    const char *path; /* from the folder that was embedded */
    const char *stem; /* the file's name without its extension */
    const char *text; /* ends with a NUL, which `length` leaves out */
    size_t length;
} embedded_file;

#endif

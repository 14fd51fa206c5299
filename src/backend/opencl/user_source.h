/* The text of the program round a user's kernel. */
#ifndef THRONG_OPENCL_USER_SOURCE_H
#define THRONG_OPENCL_USER_SOURCE_H

#include "scene/kernel/kernel_file.h"
#include "support/embedded.h"
#include "support/table.h"

/* What the compiler's messages call the user's file. Its real name is the scene's text, and so is
 * kept out of the source. */
#define USER_FILE_MARK "throng_users_file"

/* Appends the text, with no closing NUL. */
void write_user_source(const embedded_file *files, const kernel_file *file, uint32_t dims,
                       table *source);

#endif

/* OpenGL's errors as statuses. */
#ifndef THRONG_VIEWER_CHECK_H
#define THRONG_VIEWER_CHECK_H

#include "throng.h"

/* Reports any error that OpenGL has noted since the last check, and clears them all. `doing` goes
 * into the message, as in "drawing". */
throng_status check_gl(const char *doing, throng_error *error);

#endif

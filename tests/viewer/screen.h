/* An X server of the test's own, with one window on it to look at, type into and click on. */
#ifndef THRONG_TESTS_VIEWER_SCREEN_H
#define THRONG_TESTS_VIEWER_SCREEN_H

#include "viewer/picture.h"

#include <X11/keysym.h>

/* For cmocka_run_group_tests. They also enter and leave the scratch folder. */
int start_screen(void **state);
int stop_screen(void **state);

/* Runs `throng view ARGUMENTS --json` and waits for its first frame. `environment` goes in front.
 */
pid_t open_viewer(const char *environment, const char *arguments);

/* Waits for the viewer to end with `status`. */
const outcome *await_exit(int status);

void press_key(unsigned long symbol);
void click_at(spot place);
void drag_between(unsigned button, spot from, spot to);
void scroll_at(spot place, int notches_in);

void resize_window(int width, int height);
void ask_window_to_close(void);
void destroy_window(void);

/* What the window shows now. It lasts until the next call. */
const picture *look(void);

/* Pauses briefly. Returns false once that has been done for too long since `*tries` was 0. */
bool keep_waiting(int *tries);

/* The viewer answers in its own time, so checks on it wait for what they expect. */
#define assert_soon(condition)                                                                     \
    for (int tries = 0; !(condition);) {                                                           \
        if (!keep_waiting(&tries)) {                                                               \
            fail_msg("waited in vain for %s", #condition);                                         \
        }                                                                                          \
    }

#endif

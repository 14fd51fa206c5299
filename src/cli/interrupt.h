/* Stopping tidily on SIGINT, SIGTERM and SIGHUP. */
#ifndef THRONG_CLI_INTERRUPT_H
#define THRONG_CLI_INTERRUPT_H

#include "cli/report.h"

/* Call it before there is any other thread. A signal still ends the program at once. */
void take_over_signals(void);

/* From now on a signal only asks us to stop. Another, a second or more later, ends the program. */
void catch_interrupts(void);

bool interrupted(void);

/* STATUS_OK, or after a signal the status that a shell would show for it. */
exit_status interrupt_status(void);

/* A sudden end is a second signal, or a driver that calls exit. It waits a few seconds for the
 * files to be unlocked. */
void lock_files(void);
void unlock_files(void);

/* A sudden end will call `rescue`, on any thread, unless that is NULL. Lock the files first. */
void on_sudden_end(void (*rescue)(void *context), void *context);

#endif

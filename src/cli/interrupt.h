/* Stopping tidily on SIGINT, SIGTERM and SIGHUP. */
#ifndef THRONG_CLI_INTERRUPT_H
#define THRONG_CLI_INTERRUPT_H

#include "cli/report.h"

/* From now on a signal only asks us to stop. Another, a second or more later, ends the program. */
void catch_interrupts(void);

bool interrupted(void);

/* STATUS_OK, or after a signal the status that a shell would show for it. */
exit_status interrupt_status(void);

#endif

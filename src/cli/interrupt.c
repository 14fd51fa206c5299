#include "cli/interrupt.h"

#include "support/clock.h"

#include <signal.h>
#include <stdatomic.h>

/* Atomic, since a signal may arrive on any thread. */
static atomic_int caught_signal;
static atomic_llong first_caught_ms;

/* `timeout` and its kin send a signal twice at once, which must count as one. */
static void note_signal(int number) {
    long long now_ms = (long long)(clock_seconds() * 1000);
    long long first_ms = 0;
    if (atomic_compare_exchange_strong(&first_caught_ms, &first_ms, now_ms)) {
        caught_signal = number;
    } else if (now_ms - first_ms >= 1000) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    /* Under nohup, a hang-up stays ignored. */
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
}

bool interrupted(void) {
    return caught_signal != 0;
}

exit_status interrupt_status(void) {
    return interrupted() ? (exit_status)(STATUS_SIGNALLED + caught_signal) : STATUS_OK;
}

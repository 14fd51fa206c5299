/* The signals are blocked in every thread, and one thread waits for them. Handlers would not do:
 * drivers built on LLVM install their own, which delete the files that are being compiled, and
 * Ctrl-C would also end the linker that PoCL starts. A child inherits what is blocked. */
#include "cli/interrupt.h"

#include "support/clock.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#define PATIENCE_SECONDS 5

static sigset_t stopping_signals;
static bool has_watcher;
static atomic_bool is_catching;
static atomic_int caught_signal;

static pthread_mutex_t files_lock = PTHREAD_MUTEX_INITIALIZER;
static void (*rescue_files)(void *context);
static void *rescue_context;

void lock_files(void) {
    pthread_mutex_lock(&files_lock);
}

void unlock_files(void) {
    pthread_mutex_unlock(&files_lock);
}

void on_sudden_end(void (*rescue)(void *context), void *context) {
    rescue_files = rescue;
    rescue_context = context;
}

/* The files stay locked, so that nothing more is begun. */
static void prepare_to_end(void) {
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += PATIENCE_SECONDS;
    if (pthread_mutex_timedlock(&files_lock, &limit) == 0 && rescue_files) {
        rescue_files(rescue_context);
    }
}

static void die_of(int number) {
    prepare_to_end();
    (void)signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &stopping_signals, NULL);
    (void)raise(number);
    _exit(STATUS_SIGNALLED + number); /* a container's first process outlives that */
}

static int next_signal(void) {
    int number = 0;
    while (sigwait(&stopping_signals, &number) != 0) {
    }
    return number;
}

/* `timeout` and its kin send a signal twice at once, which must count as one. */
static void ignore_echoes(void) {
    for (double end = clock_seconds() + 1; clock_seconds() < end;) {
        (void)sigtimedwait(&stopping_signals, NULL, &(struct timespec){.tv_nsec = 20000000});
    }
}

static void *watch_signals(void *unused) {
    int number = next_signal();
    if (is_catching) {
        caught_signal = number;
        ignore_echoes();
        if (isatty(STDERR_FILENO)) {
            (void)fputs("\nthrong: stopping after this step; Ctrl-C again ends it now\n", stderr);
        }
        number = next_signal();
    }
    die_of(number);
    return unused;
}

void take_over_signals(void) {
    sigemptyset(&stopping_signals);
    sigaddset(&stopping_signals, SIGINT);
    sigaddset(&stopping_signals, SIGTERM);
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGTERM, SIG_DFL);
    /* Under nohup, a hang-up stays ignored. */
    struct sigaction inherited;
    if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        sigaddset(&stopping_signals, SIGHUP);
    }

    /* A closed pipe or a limit on file size becomes an error that we can tidy up after. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    sigset_t blocked = stopping_signals;
    sigaddset(&blocked, SIGHUP);
    sigaddset(&blocked, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);

    pthread_t watcher;
    has_watcher = pthread_create(&watcher, NULL, watch_signals, NULL) == 0;
    if (has_watcher) {
        pthread_detach(watcher);
    } else {
        pthread_sigmask(SIG_UNBLOCK, &stopping_signals, NULL);
    }
    (void)atexit(prepare_to_end);
}

void catch_interrupts(void) {
    pthread_sigmask(SIG_BLOCK, &stopping_signals, NULL);
    is_catching = true;
}

bool interrupted(void) {
    if (!has_watcher && caught_signal == 0) {
        int number = sigtimedwait(&stopping_signals, NULL, &(struct timespec){0});
        caught_signal = number > 0 ? number : 0;
    }
    return caught_signal != 0;
}

exit_status interrupt_status(void) {
    return interrupted() ? (exit_status)(STATUS_SIGNALLED + caught_signal) : STATUS_OK;
}

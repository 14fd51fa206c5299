/* What turnover counts, as it lies in the ledger and in checkpoints. */
#ifndef THRONG_LEDGER_H
#define THRONG_LEDGER_H

#ifndef __OPENCL_C_VERSION__
#include <stdbool.h>
#include <stdint.h>
typedef uint32_t uint;
typedef uint64_t ulong;
#endif

/* 64 bits in the ledger, whose words have 32. */
typedef struct wide {
    uint low, high;
} wide;

static inline ulong wide_value(wide words) {
    return (ulong)words.high << 32 | words.low;
}

static inline wide wide_from(ulong value) {
    wide words = {(uint)value, (uint)(value >> 32)};
    return words;
}

/* As throng_run_state. */
#define RUN_GOING 0U
#define RUN_EMPTIED 1U
#define RUN_STALLED 2U

typedef struct run_account {
    uint state;
    uint under_way;
    uint horizon; /* the run cannot empty in fewer further steps */
    wide changed; /* when `state` last did */
    wide last_lively, last_departure;
} run_account;

/* Of an exit or a source, or of the first crossings of a line. `first` and `last` are steps taken
 * or, if dt has changed since, the bits of a double: minus the time. */
typedef struct passage_account {
    uint agents;
    wide first, last;
} passage_account;

typedef struct source_account {
    passage_account passages;
    wide forgiven; /* signed: what edits of a running world have taken off its timetable */
} source_account;

typedef struct line_account {
    passage_account passages;
    wide forward, backward;
} line_account;

#define SPEED_SCALE 0x1p20F

typedef struct area_account {
    uint present, peak;
    wide steps;    /* that were measured */
    wide presence; /* the sum of `present` over them */
    wide speeds;   /* in units of 1/SPEED_SCALE */
} area_account;

#define SPEEDS_IN_A_LAP ((ulong)1 << 63)

/* What an area's account has had no room for. */
typedef struct area_archive {
    uint laps; /* of `speeds` */
    /* The bits of doubles: what was measured before dt last changed. */
    wide seconds, agent_seconds, distance;
} area_archive;

/* A float holds whole numbers of this many bits exactly, and a memory has three. */
#define LINES_PER_NUMBER 24U
#define LINES_PER_MEMORY (3 * LINES_PER_NUMBER)

/* More agents than any source can give, since the ids run out first. */
#define ENDLESS 0x7FFFFFFFU

/* Agents are scheduled at pace / 2^shift a step, until there are `in_window`. */
typedef struct timetable {
    ulong start; /* signed */
    ulong in_window;
    uint pace, shift;
    uint total;
} timetable;

#define FOR_EVER (~(ulong)0)

/* At a million steps a second, these take 35 years. */
#define LONGEST_TIMETABLE ((ulong)1 << 50)

/* steps * pace / 2^shift, rounded up. The product takes more than one word. */
static inline ulong agents_in_steps(timetable when, ulong steps) {
    wide parts = wide_from(steps);
    ulong low = (ulong)parts.low * when.pace + (((ulong)1 << when.shift) - 1);
    ulong high = (ulong)parts.high * when.pace;
    return when.shift >= 32 ? (high + (low >> 32)) >> (when.shift - 32)
                            : (high << (32 - when.shift)) + (low >> when.shift);
}

static inline ulong agents_scheduled(timetable when, ulong steps) {
    if (steps == FOR_EVER) {
        return when.in_window;
    }
    ulong active = steps - when.start;
    if (active >> 63 != 0) {
        return 0;
    }
    ulong scheduled =
        agents_in_steps(when, active < LONGEST_TIMETABLE ? active : LONGEST_TIMETABLE);
    return scheduled < when.in_window ? scheduled : when.in_window;
}

static inline uint agents_due(timetable when, wide forgiven, ulong steps) {
    ulong due = agents_scheduled(when, steps) - wide_value(forgiven);
    bool is_negative = due >> 63 != 0;
    due = is_negative ? 0 : due;
    return due < when.total ? (uint)due : when.total;
}

#endif

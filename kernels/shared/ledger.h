/* What turnover counts, as it lies in the ledger and in checkpoints. */
#ifndef THRONG_LEDGER_H
#define THRONG_LEDGER_H

#ifndef __OPENCL_C_VERSION__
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

/* Of an exit or a source, or of the first crossings of a line. */
typedef struct passage_account {
    uint agents;
    wide first, last;
} passage_account;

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

/* A float holds whole numbers of this many bits exactly, and a memory has three. */
#define LINES_PER_NUMBER 24U
#define LINES_PER_MEMORY (3 * LINES_PER_NUMBER)

/* More agents than any source can give, since the ids run out first. */
#define ENDLESS 0x7FFFFFFFU

/* Agents fall due at pace / 2^shift a step. */
typedef struct timetable {
    ulong start;
    uint pace, shift;
    uint total;
} timetable;

static inline uint agents_due(timetable when, ulong steps) {
    ulong active = steps > when.start ? steps - when.start : 0;
    active = active < 0xFFFFFFFFU ? active : 0xFFFFFFFFU;
    ulong due = (active * when.pace + (((ulong)1 << when.shift) - 1)) >> when.shift;
    return due < when.total ? (uint)due : when.total;
}

#endif

/* A bound on work that some input would make all but endless. It is spent on each try and earned by
 * progress, so the whole stays linear, and work that gets nowhere is given up within seconds. It
 * counts and never times, so every machine decides alike. */
#ifndef THRONG_SUPPORT_ALLOWANCE_H
#define THRONG_SUPPORT_ALLOWANCE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct allowance {
    int64_t left;
} allowance;

static inline bool is_spent(const allowance *work) {
    return work->left < 0;
}

/* False once it is spent, which is for good. */
static inline bool allowance_spend(allowance *work, uint64_t amount) {
    work->left -= is_spent(work) ? 0 : (int64_t)amount;
    return !is_spent(work);
}

static inline void allowance_give_up(allowance *work) {
    work->left = -1;
}

static inline void allowance_earn(allowance *work, uint64_t amount) {
    work->left += is_spent(work) ? 0 : (int64_t)amount;
}

#endif

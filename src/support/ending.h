/* When the program ends a run, whichever command is stepping it. */
#ifndef THRONG_SUPPORT_ENDING_H
#define THRONG_SUPPORT_ENDING_H

#include "throng.h"

/* How far a run may go before its outcome needs another look, or 0 if it is over. A stall ends it.
 * So does emptying, unless it has a set length and agents who were never to leave remain. */
static inline uint64_t steps_to_next_look(const throng_outcome *outcome, uint32_t agents,
                                          bool has_set_length) {
    if (outcome->state == THRONG_RUN_GOING) {
        return outcome->safe_steps;
    }
    bool goes_on = outcome->state == THRONG_RUN_EMPTIED && has_set_length && agents > 0;
    return goes_on ? UINT64_MAX : 0;
}

#endif

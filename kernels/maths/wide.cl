/* Counts of 64 bits that many work-items add to. */
#include "shared/ledger.h"

/* OpenCL 1.2 has atomics of 32 bits only. The total is right once every addition is done. */
static inline void add_wide(global wide *sum, ulong amount) {
    wide added = wide_from(amount);
    uint before = atomic_add(&sum->low, added.low);
    uint upper_part = added.high + (before + added.low < before ? 1 : 0);
    if (upper_part > 0) {
        atomic_add(&sum->high, upper_part);
    }
}

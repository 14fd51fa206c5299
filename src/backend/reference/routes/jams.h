/* The jams on the way to each exit: see docs/mathematics/routes.md. */
#ifndef THRONG_REFERENCE_JAMS_H
#define THRONG_REFERENCE_JAMS_H

#include "backend/reference/situation.h"
#include "shared/route_layout.h"

/* P */
uint64_t review_period(const throng_scene *scene);

/* The first of an exit's words in the ledger. */
static inline size_t jam_account(const throng_scene *scene, uint32_t exit) {
    return scene->jam_ledger + (size_t)exit * JAM_BINS;
}

/* J(exit, ℓ), as the step began. */
double jam_ahead(situation *at, uint32_t exit, double left);

typedef struct jam_load {
    double lost, moving; /* L and M */
} jam_load;

typedef struct jam_bin {
    jam_load found;
    /* What agents on the bin's ends, within rounding, could take from that and add to it. */
    jam_load may_lose, may_gain;
} jam_bin;

/* `steered` has the memories as steering left them. */
void fill_jam_bins(const throng_scene *scene, const population *steered, uint32_t exit,
                   jam_bin bins[JAM_BINS]);

/* Before it is rounded down. */
double delay_in_bin(uint32_t bin, jam_load load);

static inline bool measures_jams(const throng_scene *scene, uint64_t step) {
    return scene->jam_radius > 0 && step % review_period(scene) == 0;
}

/* Makes every word anew in the ledger of `steered`. */
void measure_jams(const throng_scene *scene, population *steered);

#endif

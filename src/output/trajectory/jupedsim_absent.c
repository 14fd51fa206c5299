/* Stands in for jupedsim.c in a build without SQLite. */
#include "output/trajectory/trajectory.h"

const trajectory_format jupedsim_trajectory = {
    .extension = ".sqlite",
    .missing = "this build has no SQLite (it needs THRONG_SQLITE and THRONG_GEOS)",
};

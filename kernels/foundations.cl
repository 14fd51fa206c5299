/* The mathematics and the neighbour search, which users' kernels are built on too. Each file comes
 * after those that it needs. */
// clang-format off
#ifdef __OPENCL_C_VERSION__
#include "dialect/dialect.cl"
#endif

#include "shared/random.h"

#include "maths/vector.cl"
#include "maths/lanes.cl"
#include "maths/lane_vectors.cl"
#include "maths/columns.cl"
#include "maths/trigonometry.cl"

#include "rules.cl"
#include "share.cl"
#include "space.cl"

#include "grid/scan.cl"
#include "grid/sort.cl"
#include "grid/packet.cl"
#include "grid/rows.cl"
#include "grid/shortlist.cl"
#include "grid/sieve.cl"
#include "grid/search.cl"

#include "user/answer.cl"

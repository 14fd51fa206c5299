/* Finding every shortest route to a destination, as light would spread from it.
 *
 * A root shines through the portals from cell to cell. The corner that is nearest by route becomes
 * the next root, and shines into the shadow that it cast. */
#ifndef THRONG_ROUTING_SPREAD_H
#define THRONG_ROUTING_SPREAD_H

#include "routing/passages.h"

/* Takes over the destination's roots. Destroy the result even if it has `failed`. */
lighting spread_from(const mesh *cells, root_list goals, allowance *effort);
void lighting_destroy(lighting *light);

#endif

/* Getting out of the way of driven agents: see docs/mathematics/crowds.md. */
#ifndef THRONG_REFERENCE_MAKE_WAY_H
#define THRONG_REFERENCE_MAKE_WAY_H

#include "backend/reference/situation.h"

/* q, for an agent whose group has a memory for it. */
vec find_urge(situation *at);

/* What contacts take in place of an agent's Δ⁰. */
vec urged_displacement(situation *at, const agent_passage *passage, double max_speed);

#endif

/* Every kernel, each file after those that it builds on. */
// clang-format off
#include "foundations.cl"
#include "maths/selection.cl"
#include "maths/exact_sum.cl"
#include "maths/plane_vectors.cl"
#include "maths/probe.cl"
#include "maths/wide.cl"
#include "tree.cl"

#include "containment.cl"

#include "queries/agents_by_id.cl"
#include "queries/census.cl"
#include "queries/instances.cl"

/* What behaviours work with. */
#include "steering/agent.cl"
#include "sense/sensor.cl"
#include "targets/roster.cl"
#include "targets/target.cl"
#include "walls/nearby.cl"
#include "walls/piece.cl"
#include "walls/sweep.cl"
#include "walls/move.cl"
#include "routes/route.cl"
#include "routes/heading.cl"
#include "routes/jams.cl"
#include "routes/choice.cl"

/* The behaviours. Others end in the first three. */
#include "behaviours/arrive.cl"
#include "behaviours/flee.cl"
#include "behaviours/seek.cl"
#include "behaviours/angle_gated_evade.cl"
#include "behaviours/angle_gated_pursuit.cl"
#include "behaviours/cohesion.cl"
#include "behaviours/collision_avoidance.cl"
#include "behaviours/evade.cl"
#include "behaviours/follow_path.cl"
#include "behaviours/hide.cl"
#include "behaviours/interpose.cl"
#include "behaviours/kernel.cl"
#include "behaviours/move.cl"
#include "behaviours/navigate.cl"
#include "behaviours/offset_pursuit.cl"
#include "behaviours/pursue.cl"
#include "behaviours/separation.cl"
#include "behaviours/velocity_match.cl"
#include "behaviours/wall_avoidance.cl"
#include "behaviours/wander_angle.cl"
#include "behaviours/wander_jitter.cl"
#include "behaviours/zoned_arrival.cl"

/* The stages of a step. */
#include "sense/senses.cl"
#include "sense/sense.cl"

#include "steering/evaluate.cl"
#include "routes/navigators.cl"
#include "steering/deliberation.cl"
#include "steering/steer.cl"

#include "contacts/stride.cl"
#include "integrate.cl"

/* These take a driver longer to build than all the rest, so a scene goes without if it can. */
#if WITH_CROWDS
#include "orca/intent.cl"
#include "orca/linear_program.cl"
#include "orca/nearest.cl"
#include "orca/half_planes.cl"
#include "orca/unstick.cl"
#include "orca/avoid.cl"

#include "pedestrian/course.cl"
#include "pedestrian/surroundings.cl"
#include "pedestrian/neighbours.cl"
#include "pedestrian/look.cl"
#include "pedestrian/walk.cl"

#include "contacts/contact.cl"
#include "contacts/survey.cl"
#include "contacts/projection.cl"
#include "contacts/make_way.cl"
#include "contacts/overlap.cl"
#include "contacts/solid.cl"
#endif

#if WITH_TURNOVER
#include "shared/turnover.h"
#include "turnover/books.cl"
#include "turnover/newcomer.cl"
#include "turnover/squad.cl"
#include "turnover/touch.cl"
#include "turnover/exits.cl"
#include "turnover/progress.cl"
#include "turnover/sources.cl"
#include "turnover/tallies.cl"
#include "turnover/turnover.cl"
#endif

/* Every kernel, each file after those that it builds on. */
#include "foundations.cl"

#include "maths/exact_sum.cl"
#include "maths/probe.cl"
#include "tree.cl"

#include "agents_by_id.cl"

#include "grid/census.cl"

#include "agent.cl"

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

/* Behaviours that others end in. */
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

#include "sense/senses.cl"

#include "sense/sense.cl"

#include "evaluate.cl"

#include "routes/navigators.cl"

#include "steer.cl"

#include "crowd/plane_vectors.cl"

#include "crowd/intent.cl"
#include "crowd/linear_program.cl"
#include "crowd/nearest.cl"

#include "crowd/orca.cl"

#include "crowd/unstick.cl"

#include "crowd/avoid.cl"

#include "crowd/stride.cl"

#include "integrate.cl"

#include "crowd/contact.cl"

#include "crowd/survey.cl"

#include "crowd/projection.cl"

#include "crowd/make_way.cl"
#include "crowd/overlap.cl"
#include "crowd/solid.cl"

#include "pedestrian/course.cl"
#include "pedestrian/surroundings.cl"

#include "pedestrian/neighbours.cl"

#include "pedestrian/look.cl"

#include "pedestrian/walk.cl"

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

#include "instances.cl"

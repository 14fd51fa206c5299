/* Bringing a world's state from one scene, or one layout of memories and ledger, to another. */
#ifndef THRONG_SCENE_CARRY_OVER_H
#define THRONG_SCENE_CARRY_OVER_H

#include "scene/population.h"

/* Makes `after` from a state that is laid out as `claims` say. What the scene keeps and the state
 * lacks starts as it would for a new agent. Destroy `after` even if the call fails. */
throng_status lay_out_again(const claim_list *claims, const population *before,
                            const throng_scene *scene, population *after, throng_error *error);

/* The same, and then gives the agents whatever `fresh` says of them that `old` did not. `fresh`
 * has the groups of `old`, with their counts, and may have more. */
throng_status carry_over(const throng_scene *old, const population *before,
                         const throng_scene *fresh, population *after, throng_error *error);

/* False if carry_over would only copy the agents. */
bool changes_state(const throng_scene *old, const throng_scene *fresh);

#endif

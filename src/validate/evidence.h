/* What the back end did with one agent, and the stages of a crowd that are judged by it. */
#ifndef THRONG_VALIDATE_EVIDENCE_H
#define THRONG_VALIDATE_EVIDENCE_H

#include "backend/reference/step.h"
#include "validate/trial.h"

typedef struct evidence {
    throng_check *checks;
    const agent_trace *trace;
    const agent_passage *passage; /* NULL in a scene with no avoidance and no solid agents */
    body after;
    const agent_memory *memories_after;
    uint32_t place; /* of the behaviour on trial */
} evidence;

static inline decision traced_decision(const agent_trace *trace) {
    return (decision){trace->tier, vec_load(trace->acceleration), trace->stops,
                      vec_load(trace->look)};
}

/* The scale for a length: however short a move, it is only as fine as the floats behind it. */
static inline double with_grain(const comparison *all, double scale, double grain) {
    return scale + grain / all->check->tolerance;
}

/* stages.c: where the agent ends up, after a displacement of about the size `scale`. */
void compare_position(comparison *all, situation *at, vec displacement, vec found, double scale);

/* crowd_stages.c: each takes an `evidence`. */
stage_function compare_goal, compare_avoidance, compare_gait, compare_urge, compare_contacts;

/* route_stages.c: the two memories of a `navigate`, from `first` on. */
void compare_route_memories(comparison *all, const situation *at, const agent_memory *found,
                            uint32_t first);

#endif

/* The cpu back end, made slightly wrong on purpose. */
#ifndef THRONG_TESTS_FAULTY_BACKEND_H
#define THRONG_TESTS_FAULTY_BACKEND_H

#include "backend/backend.h"
#include "validation/verdict.h"

/* Any may be left out. */
typedef struct fault {
    const char *override; /* it runs the scene with this "path=value", and does not say so */
    void (*spoil_agent)(agent_state *agent); /* as it is read after the first step */
    void (*spoil_trace)(agent_trace *trace);
    void (*spoil_memories)(agent_memory *memories); /* of each agent, after the first step */
    void (*spoil_passage)(agent_passage *passage);
    void (*spoil_ledger)(const throng_scene *scene, uint32_t *ledger); /* after the first step */
    void (*spoil_event)(throng_event *event); /* without it, the world keeps no events */
    double extra_overlap;
} fault;

/* `source` is YAML. */
throng_world *make_faulty_world(const char *source, fault wrong);

/* Validates such a world. `sample` may be 0. */
verdict validate_faulty(const char *source, fault wrong, uint32_t sample, uint32_t steps);

#endif

/* What is held for each agent.
 *
 * Agents live in four columns, which each step sorts by grid cell. An index into them is a "slot".
 *
 *     bodies      float4    position and radius
 *     motions     float4    velocity and top speed
 *     facings     float4
 *     identities  identity
 *
 * Whatever else an agent carries is in its memories, which move with it. Ids have gaps, so nothing
 * is indexed by them. */
#ifndef THRONG_COLUMNS_H
#define THRONG_COLUMNS_H

#ifndef __OPENCL_C_VERSION__
#include <stdint.h>
typedef uint32_t uint;
typedef uint64_t ulong;
typedef float float4 __attribute__((vector_size(16)));
typedef int int4 __attribute__((vector_size(16)));
#endif

/* A point or a direction, whose fourth component is zero. */
typedef float4 vec;

#define NOBODY 0xFFFFFFFFU

/* In the costly kernels, a work-item takes this many agents when it has more than one lane. */
#define BLOCK_SIZE 256

/* The column of bodies ends with this many zeroed entries, so that whole vectors can be read. */
#define MOST_LANES 16

typedef struct identity {
    uint id;
    uint group; /* NOBODY once the agent has gone; the next sort then drops it */
} identity;

/* Where a counting sort will put an item. */
typedef struct placing {
    uint cell;
    uint rank;
} placing;

/* What an agent makes known before ORCA, in 2D: see "Unstick" in docs/mathematics/crowds.md. */
typedef struct intent {
    /* The radius has a minus sign if it is solid, and the slowness if it uses ORCA. */
    float4 position_radius_slowness;
    float4 expected_and_course; /* its velocity if nobody were in the way, and its unit course */
    float4 velocity_and_right;  /* now, and as announced for a turn to the right */
    float4 left_and_heading;    /* needed only beside walls; the heading is along its wish */
} intent;

/* The step that an agent would take but for contacts. Each contact reads one, so it is packed. */
typedef struct stride {
    float4 displacement; /* and its top speed: NaN unless it is solid, negated if it is driven */
    float4 heading;      /* along its wish; and the bits of its id, inverted if it is settled */
} stride;

/* How an agent would get out of a driven one's way. */
typedef struct way_out {
    vec urge;
    float4 displacement; /* in place of its stride's; and the urge's length, squared */
} way_out;

#endif

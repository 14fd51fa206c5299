/* All that a user's kernel can see, as docs/writing-a-kernel.md describes it. Every name here is a
 * promise. Those that begin with throng__ are not, and a kernel that spells one is refused. */
#pragma OPENCL FP_CONTRACT OFF
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif

/* The kernel defines those of these that it needs. */
typedef struct throng_params throng_params;
typedef struct throng_state throng_state;
typedef struct throng_sums throng_sums;

typedef struct throng_agent {
    float3 position, velocity, facing;
    float radius, max_speed;
    ulong id;
    uint group;
    const throng_params *params;
    const throng_state *state;
    float range, dt;
    ulong step;
    ulong throng__seed;
    uint throng__stream;
} throng_agent;

typedef struct throng_neighbour {
    float3 offset; /* from the agent, the short way round */
    float distance;
    float3 velocity, facing;
    float radius, max_speed;
    ulong id;
    uint group;
    const throng_state *state;
} throng_neighbour;

typedef struct throng_steering {
    float3 throng__acceleration;
    int throng__stops;
} throng_steering;

/* The kernel defines the last of these, and the others if it needs them. */
static void throng_start(const throng_agent *self, throng_state *first);
static void throng_meet(const throng_agent *self, const throng_neighbour *other, throng_sums *sums);
static throng_steering throng_steer(const throng_agent *self, const throng_sums *sums,
                                    throng_state *next);

static inline throng_steering throng_accelerate(float3 acceleration) {
    throng_steering result = {acceleration, 0};
    return result;
}

static inline throng_steering throng_move(const throng_agent *self, float3 velocity) {
    return throng_accelerate((velocity - self->velocity) / self->dt);
}

static inline throng_steering throng_stop(void) {
    throng_steering result = {(float3)(0.0F), 1};
    return result;
}

/* These three are Throng's own, lent by user/bridge.cl. */
static float throng_random(const throng_agent *self, uint k);
static float throng_sin(float angle);
static float throng_cos(float angle);

#include "user/maths.cl"
#include "user/sums.cl"

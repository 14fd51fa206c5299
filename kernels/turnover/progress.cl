/* Whether an agent is getting anywhere: "Progress" in docs/mathematics/turnover.md. */

#define MOST_FRESH_STARTS 16.0F
#define HAS_ARRIVED (-1.0F)

#define FARTHEST_HORIZON 0x1p30F

/* What a work-item's agents have to tell the end of the stage. */
typedef struct report {
    uint under_way, horizon;
    bool lively;
} report;

typedef struct traveller {
    const journey *move;
    global const itinerary *bound;
    global vec *memories;
    float4 motion; /* before the step */
} traveller;

static inline float reach_of(const traveller *self) {
    return larger(2.0F * self->move->radius, self->bound->reach);
}

static inline global const run_account *run_so_far(const books *all) {
    return account_at(all, all->places->account);
}

static inline bool forgives_fresh_starts(const books *all) {
    ulong before = all->steps - 1;
    return wide_value(run_so_far(all)->last_departure) == before ||
           before <= all->places->last_door_change + 1;
}

/* Updates a record that is `interval` seconds old, and says whether the agent has made progress. */
static inline bool makes_progress(const books *all, const traveller *self, float to_go,
                                  float interval, vec *record) {
    float best = X(*record);
    float previous = Y(*record);
    float fresh_starts = forgives_fresh_starts(all) ? 0.0F : Z(*record);
    if (to_go < 0.0F) {
        *record = make_vec(0.0F, to_go, fresh_starts);
        return false;
    }
    float radius = self->move->radius;
    float max_speed = W(self->motion);
    bool progress = false;
    bool changed = previous < 0.0F || (best == 0.0F && previous == 0.0F) ||
                   fabs(to_go - previous) > 2.0F * (max_speed * interval + radius);
    if (changed && fresh_starts < MOST_FRESH_STARTS) {
        best = to_go;
        fresh_starts += 1.0F;
        progress = previous <= 0.0F;
    }
    if (to_go < best - smaller(0.5F * radius, 0.1F * max_speed * all->places->stall_time)) {
        best = to_go;
        progress = true;
    }
    *record = make_vec(best, to_go, fresh_starts);
    return progress;
}

/* Those who cannot get in may stand or mill about. One that is only setting off is speeding up. */
static inline bool joins_gathering(const books *all, const traveller *self, float to_go,
                                   float previous) {
    if (self->bound->gathering == NOBODY || previous <= 0.0F) {
        return false;
    }
    float gathered = (float)*gathering_account(all, self->bound->gathering);
    float dt = all->scene->dt;
    return gathered > 0.0F && to_go < reach_of(self) + 3.0F * self->move->radius * sqrt(gathered) &&
           previous - to_go < 0.1F * W(self->motion) * dt &&
           norm(self->move->moved) <= norm(xyz(self->motion)) * dt;
}

static inline bool arrives(const books *all, const traveller *self, float to_go, float previous) {
    uint settled = groups_of(all->scene)[self->move->who.group].settled_memory;
    return to_go < reach_of(self) || (settled != NOBODY && X(self->memories[settled]) != 0.0F) ||
           joins_gathering(all, self, to_go, previous);
}

/* True in one step of every `mask` + 1, which is a power of two. */
static inline bool has_turn(const books *all, const traveller *self, uint mask) {
    return ((self->move->who.id + (uint)all->steps) & mask) == 0;
}

/* Any traveller bounds the time to empty, so only a few dozen are asked. Twice the top speed is
 * more than walls, contacts and rounding can make of a step. */
static inline uint fewest_steps_to_leave(const books *all, const traveller *self) {
    if (!has_turn(all, self, 0x07FFFFFFU >> clz(run_so_far(all)->under_way | 1U))) {
        return 0;
    }
    float longest_step = 2.0F * larger(W(self->motion) * all->scene->dt, norm(self->move->moved)) +
                         0.01F * self->move->radius;
    return (uint)smaller(gap_to_exits(all, self->move) / longest_step, FARTHEST_HORIZON);
}

/* A navigate in a fall-back has no route until it is first needed. */
static inline float length_of_route(vec memory) {
    return X(memory) == 0.0F && Y(memory) == 0.0F ? -1.0F : X(memory);
}

static inline void judge_progress(const books *all, const traveller *self, report *news) {
    global const itinerary *bound = self->bound;
    bool navigates = bound->route_memory != NOBODY;
    uint period = navigates ? 1 : all->places->review_period;
    if (!has_turn(all, self, period - 1)) {
        return;
    }
    float to_go = navigates ? length_of_route(self->memories[bound->route_memory])
                            : gap_to_exits(all, self->move);
    vec record = self->memories[bound->progress_memory];
    float previous = Y(record);
    news->lively |= makes_progress(all, self, to_go, (float)period * all->scene->dt, &record);
    if (bound->exit_bits == NOBODY && to_go >= 0.0F && X(record) >= 0.0F &&
        arrives(all, self, to_go, previous)) {
        X(record) = HAS_ARRIVED;
        news->lively = true;
        note_event(all, EVENT_ARRIVED, self->move->who, 0, self->move->to);
    }
    self->memories[bound->progress_memory] = record;
}

/* Counts a start delay down, and says whether the agent waited in this step. */
static inline bool waits(const books *all, const traveller *self) {
    uint memory = groups_of(all->scene)[self->move->who.group].delay_memory;
    if (memory == NOBODY || X(self->memories[memory]) <= 0.0F) {
        return false;
    }
    self->memories[memory] -= make_vec(1.0F, 0.0F, 0.0F);
    return true;
}

static inline void follow_agent(const books *all, const traveller *self, report *news) {
    global const itinerary *bound = self->bound;
    bool waited = waits(all, self);
    if (bound->progress_memory == NOBODY) {
        return;
    }
    if (waited) {
        news->lively = true;
    } else {
        judge_progress(all, self, news);
    }
    if (bound->exit_bits != NOBODY) {
        uint horizon = fewest_steps_to_leave(all, self);
        news->horizon = horizon > news->horizon ? horizon : news->horizon;
    }
    if (X(self->memories[bound->progress_memory]) >= 0.0F) {
        news->under_way++;
    } else if (bound->gathering != NOBODY) {
        atomic_inc(gathering_gauge(all, bound->gathering));
    }
}

/* For an agent that does not navigate, which keeps no record of having arrived. */
static inline bool reaches_goal(const traveller *self, float4 goal) {
    float reach2 = reach_of(self) * reach_of(self);
    return W(goal) != 0.0F && norm2(xyz(goal)) >= reach2 &&
           miss2(xyz(goal), self->move->moved) < reach2;
}

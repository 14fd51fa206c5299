/* The last stage of a step: docs/mathematics/turnover.md. */

static inline void hand_in(const books *all, report news) {
    if (news.under_way > 0) {
        atomic_add(&all->gauges->under_way, news.under_way);
    }
    if (news.horizon > 0) {
        atomic_max(&all->gauges->horizon, news.horizon);
    }
    if (news.lively) {
        atomic_xchg(&all->gauges->lively, 1);
    }
}

/* `goals` is needed only with `events`. */
kernel void review_moves(global const rules *scene, ulong step, global const float4 *bodies,
                         global const float4 *motions, global const float4 *goals,
                         global const float4 *next_bodies, global identity *next_identities,
                         global vec *memories, global uint *ledger, global gauges *readings,
                         global entry_try *tries, global event *events) {
    books all = open_books(scene, step, ledger, readings, events);
    report news = {0, 0, false};
    for (share work = share_of(scene->agent_count); work.next < work.end; work.next += SQUAD_SIZE) {
        squad agents;
        agents.first = work.next;
        agents.count = work.end - work.next < SQUAD_SIZE ? work.end - work.next : SQUAD_SIZE;
        muster(&agents, &scene->space, bodies, next_bodies, next_identities);
        choose_exits(&all, &agents);
        count_at_lines(&all, &agents, memories);
        count_in_areas(&all, &agents);
        rule_out_entries(&all, &agents, tries);

        for (uint k = 0; k < agents.count; k++) {
            uint slot = agents.first + k;
            const journey *move = &agents.members[k];
            traveller self = {move, itinerary_of(&all, move->who.group),
                              memories + (size_t)slot * scene->memory_count, motions[slot]};
            if (events && self.bound->route_memory == NOBODY && reaches_goal(&self, goals[slot])) {
                note_event(&all, EVENT_ARRIVED, move->who, 0, move->to);
            }
            if (move->exit == NOBODY) {
                follow_agent(&all, &self, &news);
            } else {
                leave(&all, move, next_identities + slot);
            }
        }
    }
    hand_in(&all, news);
}

typedef struct source_survey {
    bool unfinished, blocked;
    bool on_time; /* one is unfinished but not blocked */
} source_survey;

static inline source_survey survey_sources(const books *all) {
    source_survey found = {false, false, false};
    for (uint number = 0; number < all->places->source_tree.item_count; number++) {
        global const source_rules *origin = source_of(all, number);
        bool unfinished = is_short_by(all, origin, FOR_EVER);
        bool blocked = owes(all, origin);
        found.unfinished |= unfinished;
        found.blocked |= blocked;
        found.on_time |= unfinished && !blocked;
    }
    return found;
}

static inline uint state_of_run(const books *all, global const run_account *run,
                                source_survey sources) {
    global const turnover *places = all->places;
    if (places->exit_tree.item_count > 0 && run->under_way == 0 && !sources.unfinished) {
        return RUN_EMPTIED;
    }
    ulong lively = wide_value(run->last_lively);
    ulong quiet_since = lively > places->last_door_change ? lively : places->last_door_change;
    bool stalled = all->steps >= quiet_since && all->steps - quiet_since >= places->stall_steps;
    return stalled ? RUN_STALLED : RUN_GOING;
}

static inline void close_run(const books *all, const intake *newcomers) {
    global gauges *readings = all->gauges;
    global run_account *run = account_at(all, all->places->account);
    source_survey sources = survey_sources(all);
    run->under_way = readings->under_way + newcomers->travellers;
    run->horizon = readings->horizon;
    if (readings->departed > 0) {
        run->last_departure = wide_from(all->steps);
    }
    bool at_risk = run->under_way > 0 || (all->places->exit_tree.item_count > 0 && sources.blocked);
    if (!at_risk || readings->lively || readings->departed > 0 ||
        newcomers->end > newcomers->first || sources.on_time) {
        run->last_lively = wide_from(all->steps);
    }
    uint state = state_of_run(all, run, sources);
    if (state != run->state) {
        run->state = state;
        run->changed = wide_from(all->steps);
    }
    readings->under_way = readings->departed = readings->lively = readings->horizon = 0;
}

/* One work-item does it all, since each newcomer takes room from the next. */
kernel void close_step(global rules *scene, ulong step, global float4 *next_bodies,
                       global float4 *next_motions, global float4 *next_facings,
                       global identity *next_identities, global vec *memories, global uint *ledger,
                       global gauges *readings, global const entry_try *tries,
                       global event *events) {
    if (get_global_id(0) > 0) {
        return;
    }
    books all = open_books(scene, step, ledger, readings, events);
    intake newcomers = {{next_bodies, next_motions, next_facings, next_identities, memories},
                        scene->agent_count,
                        scene->agent_count,
                        scene->next_id,
                        0};
    admit_newcomers(&all, tries, &newcomers);
    scene->agent_count = newcomers.end;
    scene->gone_count += readings->departed;
    scene->next_id = newcomers.next_id;

    for (uint area = 0; area < all.places->area_tree.item_count; area++) {
        close_area(&all, area);
    }
    for (uint gathering = 0; gathering < all.places->gathering_count; gathering++) {
        *gathering_account(&all, gathering) = *gathering_gauge(&all, gathering);
        *gathering_gauge(&all, gathering) = 0;
    }
    close_run(&all, &newcomers);
}

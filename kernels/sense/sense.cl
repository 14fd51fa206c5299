/* The neighbour pass: one search feeds cohesion, separation, velocity match and collision
 * avoidance. */

/* What a list of candidates may call for. Leaving out what it does not changes no result, and with
 * constants here a CPU gets a loop that has no tests in it. */
typedef struct care {
    bool close;  /* some may push, be on the very spot, or have to be ignored */
    bool wraps;  /* see is_direct */
    bool picks;  /* some group may be ignored */
    bool ranges; /* cohesion's and velocity match's may differ */
    bool fine;   /* the means need fractions */
} care;

ALWAYS_INLINE neighbour observe(const senses *all, pair met, bool close) {
    floatn ahead = vecn_fused_dot(all->facing, met.offset);
    neighbour other = {met.offset, vecn_fused_dot(met.offset, met.offset),
                       ahead * lanes_abs(ahead)};
    if (close) {
        floatn least = spread(NEGLIGIBLE * NEGLIGIBLE);
        other.bearing = keep(other.distance2 > least, other.bearing);
        other.distance2 = not_a_number_where(met.ignored, lanes_max(least, other.distance2));
    }
    return other;
}

/* The square of the range within which each lane's behaviour of that kind heeds a candidate. */
ALWAYS_INLINE floatn range2_for(const senses *all, uint kind, uint slot, bool picks) {
    const sensors *own = &all->sensors[kind];
    return picks ? keep(heeds(own, all->scene, all->identities[slot].group), own->range2)
                 : own->range2;
}

ALWAYS_INLINE void sense_candidate(senses *all, mean *centre, mean *heading, const search *around,
                                   const packet *agents, uint slot, care with) {
    neighbour other = observe(all, meet_as(around, agents, slot, !with.wraps), with.close);
    if (LANES == 1 && !any_lane(other.distance2 < spread(all->reach * all->reach))) {
        return;
    }
    selection lanes =
        select_below(other.distance2, range2_for(all, BEHAVIOUR_COHESION, slot, with.picks));
    if (with.ranges ? senses_kind(all, BEHAVIOUR_COHESION) : USES(BEHAVIOUR_COHESION)) {
        sense_cohesion(centre, &all->sensors[BEHAVIOUR_COHESION], lanes, &other, with.fine);
    }
    if (with.ranges ? senses_kind(all, BEHAVIOUR_VELOCITY_MATCH) : USES(BEHAVIOUR_VELOCITY_MATCH)) {
        if (with.ranges) {
            lanes = select_below(other.distance2,
                                 range2_for(all, BEHAVIOUR_VELOCITY_MATCH, slot, with.picks));
        }
        sense_velocity_match(heading, &all->sensors[BEHAVIOUR_VELOCITY_MATCH], lanes, &other,
                             all->motions + slot, with.fine);
    }
    if (with.close && senses_kind(all, BEHAVIOUR_SEPARATION)) {
        intn pushed = other.distance2 < range2_for(all, BEHAVIOUR_SEPARATION, slot, with.picks);
        if (LANES > 1 || any_lane(pushed)) {
            sense_separation(&all->push, &all->sensors[BEHAVIOUR_SEPARATION], pushed, &other,
                             agents->radius + W(around->bodies[slot]), all->scene->fine_pushes);
        }
    }
}

ALWAYS_INLINE void sense_list(senses *all, const search *around, const packet *agents,
                              const shortlist *list, care with) {
    const sensors *cohesion = &all->sensors[BEHAVIOUR_COHESION];
    const sensors *matching = &all->sensors[BEHAVIOUR_VELOCITY_MATCH];
    mean centre = {.count = spread(ROUNDER), .sum = &all->centre};
    mean heading = {.count = spread(ROUNDER), .sum = &all->heading};
    size_t count = list->count;
    size_t tally_size = with.fine ? count : all->scene->tally_size;
    for (size_t first = 0; first < count; first += tally_size) {
        begin_tally(&centre, cohesion);
        begin_tally(&heading, matching);
        size_t end = first + tally_size < count ? first + tally_size : count;
        size_t k = first;
        do {
            sense_candidate(all, &centre, &heading, around, agents, listed(list, k), with);
        } while (++k != end);
        bank_tally(centre.sum, centre.tally, cohesion->empty_tally);
        bank_tally(heading.sum, heading.tally, matching->empty_tally);
    }
    all->centre_count += as_intn(centre.count) - ROUNDER_BITS;
    all->heading_count += as_intn(heading.count) - ROUNDER_BITS;
}

/* A CPU's compiler finds registers for these loops only if each has a function to itself. */
OUT_OF_LINE void sense_plainly(senses *all, const search *around, const packet *agents,
                               const shortlist *close, const shortlist *others) {
    sense_list(all, around, agents, close, (care){.close = true});
    sense_list(all, around, agents, others, (care){.close = false});
}

OUT_OF_LINE void sense_directly(senses *all, const search *around, const packet *agents,
                                const shortlist *others) {
    if (all->scene->picks_groups) {
        sense_list(all, around, agents, others, (care){.picks = true, .ranges = true});
    } else {
        sense_list(all, around, agents, others, (care){.ranges = true});
    }
}

OUT_OF_LINE void sense_carefully(senses *all, const search *around, const packet *agents,
                                 const shortlist *list, bool close) {
    care with = {.close = close,
                 .wraps = true,
                 .picks = all->scene->picks_groups != 0,
                 .ranges = true,
                 .fine = all->scene->tally_size == 0};
    sense_list(all, around, agents, list, with);
}

/* Where a flock has only a few strangers in it, most lists hold none. */
ALWAYS_INLINE bool may_hold_strangers(const senses *all, const shortlist *list) {
    for (uint k = 0; k < list->count; k++) {
        uint which = all->identities[listed(list, k)].group;
        if (which >= 32 || (all->heeded >> which & 1) == 0) {
            return true;
        }
    }
    return false;
}

ALWAYS_INLINE bool are_plain(const senses *all, const shortlist *close, const shortlist *others) {
    if (!all->is_plain || !all->scene->picks_groups) {
        return all->is_plain;
    }
    return !may_hold_strangers(all, close) && !may_hold_strangers(all, others);
}

ALWAYS_INLINE void sense_lists(senses *all, const search *around, const packet *agents,
                               const shortlist *close, const shortlist *others) {
    expect_terms(all, close->count + others->count);
    if (LANES > 1 && is_direct(around) && are_plain(all, close, others)) {
        sense_plainly(all, around, agents, close, others);
        return;
    }
    sense_carefully(all, around, agents, close, true);
    if (LANES == 1 || !takes_means(all)) {
        return;
    }
    if (is_direct(around) && all->scene->tally_size > 0) {
        sense_directly(all, around, agents, others);
    } else {
        sense_carefully(all, around, agents, others, false);
    }
}

ALWAYS_INLINE void look_for_threats(senses *all, const search *around, const packet *agents,
                                    const shortlist *list) {
    vecn velocity = load_lanes(all->motions, agents->first, agents->count).xyz;
    for (uint k = 0; k < list->count; k++) {
        uint slot = listed(list, k);
        neighbour other = observe(all, meet(around, agents, slot), true);
        intn lanes = other.distance2 <
                     range2_for(all, BEHAVIOUR_COLLISION_AVOIDANCE, slot, all->scene->picks_groups);
        if (any_lane(lanes)) {
            weigh_threat(&all->threat, &all->sensors[BEHAVIOUR_COLLISION_AVOIDANCE], lanes, &other,
                         vecn_subtract(velocity, spread_entry(all->motions + slot)),
                         agents->radius + W(around->bodies[slot]), all->identities[slot].id);
        }
    }
}

ALWAYS_INLINE void sense_around(senses *all, search *around, const packet *agents) {
    shortlist lists[2];
    shortlist *close = &lists[0];
    shortlist *others = &lists[1];
    float close_reach = around->cramped ? all->reach : all->close_reach;
    while (next_shortlists(around, agents, others, close_reach, close)) {
        prefetch_lanes(all->motions + around->rows.end);
        if (all->kinds != KIND_BIT(BEHAVIOUR_COLLISION_AVOIDANCE)) {
            sense_lists(all, around, agents, close, others);
        }
        if (senses_kind(all, BEHAVIOUR_COLLISION_AVOIDANCE)) {
            for (uint k = 0; k < (LANES == 1 ? 1 : 2); k++) {
                look_for_threats(all, around, agents, &lists[k]);
            }
        }
    }
}

kernel void sense(global const rules *scene, global const uint *bounds, global const float4 *bodies,
                  global const float4 *motions, global const float4 *facings,
                  global const identity *identities, global float4 *sensed) {
    senses all;
    all.scene = scene;
    all.motions = motions;
    all.identities = identities;
    detune_sensors(&all);
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        prefetch_lanes(facings + agents.first);
        prefetch_beyond(identities + agents.first, 2 * LANES * sizeof(identity));
        all.facing = load_lanes(facings, agents.first, agents.count).xyz;
        for (uint pass = 0; pass < scene->most_passes; pass++) {
            if (begin_pass(&all, &agents, pass)) {
                search around = search_round(scene, bounds, bodies, &agents, all.reach);
                sense_around(&all, &around, &agents);
                end_pass(&all, &agents, sensed);
            }
        }
    }
}

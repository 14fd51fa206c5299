/* The vehicle: limit the speed, turn, and move. */

#define REVERSAL 1e-3F
#define BLEND_THAT_REVERSES 0.6F

ALWAYS_INLINE vecn sides_of(vecn facing) {
    float4n all = {facing, spread(0.0F)};
    float4 entries[LANES];
    from_lanes(all, entries);
    for (uint lane = 0; lane < LANES; lane++) {
        entries[lane] = side_of(entries[lane]);
    }
    return to_lanes(entries).xyz;
}

ALWAYS_INLINE vecn turned(vecn facing, vecn heading, floatn blend) {
    intn turns = vecn_dot(heading, heading) > spread(0.0F);
    vecn midway = vecn_add(facing, heading);
    intn reverses = (vecn_dot(midway, midway) < spread(REVERSAL * REVERSAL)) &
                    (blend < spread(BLEND_THAT_REVERSES));
    if (any_lane(reverses)) {
        heading = vecn_choose(reverses, sides_of(facing), heading);
    }
    vecn blended = vecn_add(facing, vecn_scale(vecn_subtract(heading, facing), blend));
    return vecn_choose(turns, vecn_unit(blended), facing);
}

/* Limits the speed and turns, for up to LANES agents. */
ALWAYS_INLINE void drive(global const rules *scene, global const identity *identities,
                         global const float4 *facings, global const float4 *velocities,
                         global const vec *looks, intn slots, float4 *new_motions,
                         vec *new_facings) {
    float_lanes blend;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        blend.lane[lane] = groups_of(scene)[identities[int_lane_of(slots, lane)].group].turn_blend;
    }
    float4n motion = gather(velocities, 1, slots);
    motion.xyz = vecn_limit(motion.xyz, motion.w);
    vecn look = gather(looks, 1, slots).xyz;
    vecn heading = vecn_choose(vecn_dot(look, look) > spread(0.0F), look, vecn_unit(motion.xyz));
    float4n facing = {turned(gather(facings, 1, slots).xyz, heading, blend.all), spread(0.0F)};
    from_lanes(motion, new_motions);
    from_lanes(facing, new_facings);
}

/* `velocities` and `looks` may be the next columns themselves. `strides` is null unless contacts
 * are to follow. */
kernel void integrate(global const rules *scene, global const float4 *bodies,
                      global const float4 *facings, global const identity *identities,
                      global const float4 *velocities, global const vec *looks,
                      global float4 *next_bodies, global float4 *next_motions,
                      global float4 *next_facings, global identity *next_identities,
                      global stride *strides) {
    for (share work = share_of(scene->agent_count); work.next < work.end; work.next += LANES) {
        uint count = lanes_to_fill(work);
        float4 new_motions[LANES];
        vec new_facings[LANES];
        drive(scene, identities, facings, velocities, looks, consecutive_slots(work.next, count),
              new_motions, new_facings);

        for (uint lane = 0; lane < count; lane++) {
            uint slot = work.next + lane;
            identity who = identities[slot];
            float max_speed = W(new_motions[lane]);
            mover body = {xyz(bodies[slot]), zero(), xyz(new_motions[lane]), W(bodies[slot]),
                          groups_of(scene)[who.group].solid != 0};
            move_body(scene, &body, body.velocity * scene->dt);

            next_bodies[slot] = body_after(&scene->space, &body);
            next_motions[slot] = with_w(without_dust(body.velocity), max_speed);
            next_facings[slot] = without_dust(new_facings[lane]);
            next_identities[slot] = who;
            if (strides) {
                strides[slot].displacement = with_w(body.moved, body.solid ? max_speed : -1.0F);
            }
        }
    }
}

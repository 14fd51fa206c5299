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

ALWAYS_INLINE vecn headings_of(vecn look, vecn velocity) {
    return vecn_choose(vecn_dot(look, look) > spread(0.0F), look, vecn_unit(velocity));
}

ALWAYS_INLINE floatn turn_blends(global const rules *scene, intn groups) {
    float_lanes blend;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        blend.lane[lane] = groups_of(scene)[int_lane_of(groups, lane)].turn_blend;
    }
    return blend.all;
}

/* Cuts short the moves of the bodies that meet a wall, and leaves them the velocity it allows. */
ALWAYS_INLINE void meet_walls(global const rules *scene, float4n body, intn groups, vecn *moved,
                              vecn *velocity) {
    uint lanes = lane_bits(may_meet_walls(scene, body.xyz, body.w, *moved));
    for (; lanes != 0; lanes &= lanes - 1) {
        uint lane = lowest_bit(lanes);
        mover one = {vec_in_lane(body.xyz, lane), zero(), vec_in_lane(*velocity, lane),
                     lane_of(body.w, lane), groups_of(scene)[int_lane_of(groups, lane)].solid != 0};
        move_among_walls(scene, &one, vec_in_lane(*moved, lane));
        *moved = with_lane(*moved, lane, one.moved);
        *velocity = with_lane(*velocity, lane, one.velocity);
    }
}

ALWAYS_INLINE floatn lanes_without_dust(floatn x) {
    return keep(lanes_abs(x) >= spread(DUST), x);
}

ALWAYS_INLINE void store_without_dust(vecn v, floatn w, uint count, global float4 *column) {
    float4n clean = {{lanes_without_dust(v.x), lanes_without_dust(v.y), lanes_without_dust(v.z)},
                     w};
    store_lanes(clean, count, column);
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
        uint first = work.next;
        intn slots = consecutive_slots(first, count);
        intn groups = load_groups(identities, slots);

        float4n motion = gather(velocities, 1, slots);
        motion.xyz = vecn_limit(motion.xyz, motion.w);
        vecn heading = headings_of(gather(looks, 1, slots).xyz, motion.xyz);
        vecn facing = turned(gather(facings, 1, slots).xyz, heading, turn_blends(scene, groups));
        float4n moved = {vecn_scale(motion.xyz, spread(scene->dt)), spread(0.0F)};
        if (has_walls(scene)) {
            meet_walls(scene, gather(bodies, 1, slots), groups, &moved.xyz, &motion.xyz);
        }

        store_without_dust(motion.xyz, motion.w, count, next_motions + first);
        store_without_dust(facing, spread(0.0F), count, next_facings + first);
        vec moves[LANES];
        from_lanes(moved, moves);
        for (uint lane = 0; lane < count; lane++) {
            uint slot = first + lane;
            next_bodies[slot] = body_after(&scene->space, bodies[slot], moves[lane]);
            next_identities[slot] = identities[slot];
            if (strides) {
                bool solid = groups_of(scene)[identities[slot].group].solid != 0;
                strides[slot].displacement =
                    with_w(moves[lane], solid ? lane_of(motion.w, lane) : -1.0F);
            }
        }
    }
}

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
    intn turns = has_length(heading);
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
    return vecn_choose(has_length(look), look, vecn_unit(velocity));
}

ALWAYS_INLINE floatn turn_blends(global const rules *scene, intn groups) {
    if (common_group(groups) != NOBODY) {
        return spread(groups_of(scene)[int_lane_of(groups, 0)].turn_blend);
    }
    float_lanes blend;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        blend.lane[lane] = groups_of(scene)[int_lane_of(groups, lane)].turn_blend;
    }
    return blend.all;
}

ALWAYS_INLINE intn are_driven(global const rules *scene, intn groups) {
    int_lanes driven = {spread_int(0)};
    for (uint lane = 0; scene->has_driven && lane < LANES; lane++) {
        driven.lane[lane] = (int)groups_of(scene)[int_lane_of(groups, lane)].driven;
    }
    return driven.all != spread_int(0);
}

ALWAYS_INLINE void store_without_dust(vecn v, floatn w, uint count, global float4 *column) {
    float4n clean = {vecn_without_dust(v), w};
    store_lanes(clean, count, column);
}

/* A full set of lanes starts at an even slot, and goes two identities at a time. */
ALWAYS_INLINE void copy_identities(global const identity *from, uint count, global identity *to) {
    if (LANES > 1 && count == LANES) {
        UNROLLED for (uint k = 0; k < LANES / 2; k++) {
            ((global int4 *)to)[k] = ((global const int4 *)from)[k];
        }
        return;
    }
    for (uint lane = 0; lane < count; lane++) {
        to[lane] = from[lane];
    }
}

/* Fills in who the agents are, and whether they have settled. */
ALWAYS_INLINE void name_strides(global const rules *scene, global const identity *identities,
                                global const vec *memories, intn slots, strides_n *next) {
    int_lanes ids;
    int_lanes settled;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        size_t slot = (uint)int_lane_of(slots, lane);
        uint memory = groups_of(scene)[identities[slot].group].settled_memory;
        ids.lane[lane] = (int)identities[slot].id;
        settled.lane[lane] =
            memory != NOBODY && X(memories[slot * scene->memory_count + memory]) > 0.5F;
    }
    next->id = ids.all;
    next->settled = settled.all != spread_int(0);
}

/* `velocities` and `looks` may be the next columns themselves. `strides` and `wishes` are null
 * unless the scene is a crowd. */
kernel void integrate(global const rules *scene, global const float4 *bodies,
                      global const float4 *facings, global const identity *identities,
                      global const float4 *velocities, global const vec *looks,
                      global const float4 *wishes, global const vec *memories,
                      global float4 *next_bodies, global float4 *next_motions,
                      global float4 *next_facings, global identity *next_identities,
                      global stride *strides, global uint *ledger) {
    for (share work = share_of(scene->agent_count); work.next < work.end; serve(&work, LANES)) {
        uint count = lanes_to_fill(work);
        uint first = work.next;
        intn slots = consecutive_slots(first, count);
        intn groups = groups_in_lanes(identities, first, count);

        float4n motion = load_lanes(velocities, first, count);
        intn driven = are_driven(scene, groups);
        motion.xyz = vecn_limit(motion.xyz, choose(driven, spread(INFINITY), motion.w));
        vecn heading = headings_of(load_lanes(looks, first, count).xyz, motion.xyz);
        vecn facing =
            turned(load_lanes(facings, first, count).xyz, heading, turn_blends(scene, groups));
        float4n body = load_lanes(bodies, first, count);
        vecn moved = vecn_scale(motion.xyz, spread(scene->dt));
        intn solid = strides || has_walls(scene) ? are_solid(scene, groups) : spread_int(0);
        if (has_walls(scene)) {
            intn in_use = lane_numbers() < spread_int((int)count);
            meet_walls(scene, body, in_use & unless(driven), solid, &moved, &motion.xyz);
        }

        float4n next_body = bodies_after(&scene->space, body, moved);
        intn sound = is_sound_move(&scene->space, moved, next_body.xyz, motion.xyz);
        if (RARELY(any_lane(unless(sound)))) {
            next_body.xyz = vecn_choose(sound, next_body.xyz, body.xyz);
            motion.xyz = vecn_keep(sound, motion.xyz);
            moved = vecn_keep(sound, moved);
            count_contained(scene, ledger, lane_bits(unless(sound)), count);
        }

        store_lanes(next_body, count, next_bodies + first);
        store_without_dust(motion.xyz, motion.w, count, next_motions + first);
        store_without_dust(facing, spread(0.0F), count, next_facings + first);
        copy_identities(identities + first, count, next_identities + first);
        if (strides) {
            strides_n next;
            next.displacement = moved;
            next.heading =
                vecn_keep(unless(driven), vecn_unit(load_lanes(wishes, first, count).xyz));
            floatn speed = lanes_sqrt(vecn_dot(motion.xyz, motion.xyz));
            floatn fastest = lanes_max(keep(driven, speed), motion.w);
            next.max_speed = not_a_number_where(unless(solid), fastest);
            next.driven = driven;
            name_strides(scene, identities, memories, slots, &next);
            store_strides(&next, count, strides + first);
        }
    }
}

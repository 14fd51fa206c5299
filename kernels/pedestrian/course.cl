/* Where each agent wants to go, which pedestrians read from each other. All of this folder follows
 * docs/mathematics/pedestrians.md. */

/* The settings of each lane's group. */
typedef struct gaits {
    floatn range, time_gap, jam_spacing, comfort_time;
    floatn relief, acceleration, creep_speed, keep_side;
} gaits;

ALWAYS_INLINE gaits gaits_of(global const rules *scene, intn groups) {
    float4 spacings[LANES];
    float4 manners[LANES];
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        global const pedestrian_model *own = &groups_of(scene)[int_lane_of(groups, lane)].gait;
        spacings[lane] =
            make_float4(own->range, own->time_gap, own->jam_spacing, own->comfort_time);
        manners[lane] =
            make_float4(own->relief, own->acceleration, own->creep_speed, own->keep_side);
    }
    float4n spacing = to_lanes(spacings);
    float4n manner = to_lanes(manners);
    gaits all = {spacing.xyz.x, spacing.xyz.y, spacing.xyz.z, spacing.w,
                 manner.xyz.x,  manner.xyz.y,  manner.xyz.z,  manner.w};
    return all;
}

/* Nobody copies more of another's swerve than this. */
#define WIDEST_EXAMPLE 8.0F

/* Each course is a unit direction, or zero, with the swerve in z and the desired speed in w. */
kernel void declare_courses(global const rules *scene, global const float4 *motions,
                            global const identity *identities, global const float4 *wishes,
                            global const vec *memories, global float4 *courses) {
    for (share work = share_of(scene->agent_count); work.next < work.end; work.next += LANES) {
        uint count = lanes_to_fill(work);
        intn slots = consecutive_slots(work.next, count);
        float_lanes steps;
        float_lanes swerves;
        UNROLLED for (uint lane = 0; lane < LANES; lane++) {
            size_t slot = (size_t)int_lane_of(slots, lane);
            global const pedestrian_model *kin = &groups_of(scene)[identities[slot].group].gait;
            size_t memory = slot * scene->memory_count + kin->memory;
            steps.lane[lane] = kin->steps_to_desire;
            swerves.lane[lane] = kin->range > 0.0F ? X(memories[memory]) : 0.0F;
        }
        float4n motion = gather(motions, 1, slots);
        vecn wish = gather(wishes, 1, slots).xyz;
        vecn desire = vecn_add(motion.xyz, vecn_scale(vecn_subtract(wish, motion.xyz), steps.all));

        intn walks = steps.all > spread(0.0F);
        intn stops = walks & (wish.x == spread(0.0F)) & (wish.y == spread(0.0F));
        floatn speed = lanes_sqrt(vecn_dot(desire, desire));
        intn moves = unless(stops) & (speed > spread(NEGLIGIBLE));
        float4n course = {vecn_keep(moves, vecn_scale(desire, 1.0F / speed)),
                          keep(moves, lanes_min(speed, motion.w))};
        course.xyz.z = lanes_clamp(swerves.all, spread(-WIDEST_EXAMPLE), spread(WIDEST_EXAMPLE));
        store_lanes(course, count, courses + work.next);
    }
}

/* The pedestrian stage: each pedestrian trades its wish for the velocity that the room ahead
 * allows. Its memory holds its swerve in x, and the density that it is used to in y. */

#define WALL_MARGIN 0.15F  /* in radii */
#define WALL_APPROACH 2.3F /* likewise */
#define WALL_SPACE 2.0F    /* likewise */
#define WALL_PUSH 0.7F
#define OWN_CROWDING 0.318309886F /* 1/pi */
#define OWN_FADE 0.5F             /* and no more than this much of the others' */
#define UNNOTICED_RELIEF 0.09F    /* of the jam density */
#define LEAST_DENSITY 1e-6F       /* likewise */

#define EASY_WIDTH 7.0F /* in radii */
#define SQUEEZE 0.038F

#define STUCK_BELOW 0.1F  /* of the desired speed */
#define RETREAT_PACE 0.5F /* likewise */

#define IMITATION 0.98F
#define FAINT_CROWDING 0.025F

/* In seconds. */
#define SWERVE_TIME 0.15F
#define TIME_TO_GET_USED 1.1F
#define TIME_TO_FORGET 15.0F

static inline float blend_over(float time, float dt) {
    return smaller(dt / time, 1.0F);
}

/* Nobody heads into a wall: a swerve may use up the room beside it over WALL_APPROACH. */
ALWAYS_INLINE floatn swerve_between_walls(const walkers *self, floatn swerve) {
    floatn most = (self->room_left / self->radius - (1.0F + WALL_MARGIN)) * (1.0F / WALL_APPROACH);
    floatn least =
        ((1.0F + WALL_MARGIN) - self->room_right / self->radius) * (1.0F / WALL_APPROACH);
    return choose(least > most, 0.5F * (least + most), lanes_clamp(swerve, least, most));
}

ALWAYS_INLINE floatn wall_push(const walkers *self, floatn room) {
    return WALL_PUSH *
           square(at_least_zero(1.0F - (room / self->radius - 1.0F) * (1.0F / WALL_SPACE)));
}

/* The share of the view ahead that a wall at this distance takes away. */
ALWAYS_INLINE floatn walled_share(const walkers *self, floatn room) {
    floatn beyond = 1.0F - room / self->gait.range;
    return 0.5F * beyond * beyond * beyond;
}

ALWAYS_INLINE floatn density_ahead(const walkers *self, floatn crowding) {
    floatn people = crowding + lanes_min(OWN_FADE * crowding, spread(OWN_CROWDING));
    floatn open = 1.0F - walled_share(self, self->room_left) - walled_share(self, self->room_right);
    return 3.0F * people * self->per_range2 / lanes_max(open, spread(0.1F));
}

/* People leave each other more time in a passage that is tight for their shoulders. */
ALWAYS_INLINE floatn time_gap_between_walls(const walkers *self) {
    floatn width = (self->room_left + self->room_right) / self->radius;
    return self->gait.time_gap * (1.0F + SQUEEZE * square(at_least_zero(EASY_WIDTH - width)));
}

/* After a crush, a crowd that is opening out feels thinner than it is. */
ALWAYS_INLINE floatn comfortable_speed(const gaits *gait, floatn density, floatn accustomed) {
    floatn jam = 1.0F / square(gait->jam_spacing);
    floatn eased = at_least_zero(accustomed - density - UNNOTICED_RELIEF * jam);
    floatn felt = lanes_max(density - gait->relief * eased, LEAST_DENSITY * jam);
    return (1.0F / lanes_sqrt(felt) - gait->jam_spacing) / gait->comfort_time;
}

/* People take much the same way round as those ahead. So word of a jam travels back through a
 * crowd, far beyond anyone's range, and it rounds a corner on a broad front. */
ALWAYS_INLINE floatn next_swerve(const walkers *self, const impressions *felt, floatn swerve,
                                 float dt) {
    floatn example =
        impression_of(felt->example) / (impression_of(felt->crowding) + FAINT_CROWDING);
    floatn wanted = impression_of(felt->push) + IMITATION * example +
                    (wall_push(self, self->room_right) - wall_push(self, self->room_left));
    swerve += (wanted - swerve) * blend_over(SWERVE_TIME, dt);
    return keep(self->desired_speed > spread(0.0F), swerve_between_walls(self, swerve));
}

ALWAYS_INLINE vec2n next_velocity(global const rules *scene, const walkers *self, vec2n velocity,
                                  floatn allowed, intn gives_way) {
    floatn speed = lanes_min(self->desired_speed, lanes_max(allowed, self->gait.creep_speed));
    floatn reachable = lanes_sqrt(dot2(velocity, velocity)) +
                       self->gait.acceleration * larger(RESPONSE_TIME, scene->dt);
    vec2n aim = times(lanes_min(speed, reachable), self->heading);
    aim = choose2(gives_way, times(-RETREAT_PACE * self->desired_speed, self->course), aim);
    vec2n next =
        plus(velocity, times(spread(blend_over(RESPONSE_TIME, scene->dt)), minus(aim, velocity)));
    return choose2(self->desired_speed > spread(0.0F), next, make2(spread(0.0F), spread(0.0F)));
}

/* Returns the velocities, and brings the memories up to date. */
ALWAYS_INLINE vec2n take_a_step(const street *all, const packet *agents, gaits gait, float reach,
                                vec2n *memory) {
    float4n motion = gather(all->motions, 1, agents->slot);
    float4n course = gather(all->courses, 1, agents->slot);
    surroundings walls;
    survey_walls(all->scene, agents, gait.range, reach, first_of(course), &walls);
    walkers self = {.gait = gait,
                    .course = first_of(course),
                    .desired_speed = course.w,
                    .per_max_speed = 1.0F / motion.w,
                    .radius = agents->radius,
                    .per_range2 = 1.0F / square(gait.range),
                    .room_left = walls.left,
                    .room_right = walls.right};
    self.is_stuck = (walls.left + walls.right < EASY_WIDTH * self.radius) &
                    (dot2(first_of(motion), self.course) < STUCK_BELOW * self.desired_speed);
    floatn swerve = swerve_between_walls(&self, memory->x);
    self.heading = times(1.0F / lanes_sqrt(1.0F + square(swerve)),
                         plus(self.course, times(swerve, left_of(self.course))));

    impressions felt = look_around(all, agents, &self, &walls, reach);
    floatn density = density_ahead(&self, impression_of(felt.crowding));
    floatn allowed = lanes_min(comfortable_speed(&gait, density, memory->y),
                               felt.headway / time_gap_between_walls(&self));

    float dt = all->scene->dt;
    floatn adapting = choose(density > memory->y, spread(blend_over(TIME_TO_GET_USED, dt)),
                             spread(blend_over(TIME_TO_FORGET, dt)));
    memory->x = next_swerve(&self, &felt, swerve, dt);
    memory->y += (density - memory->y) * adapting;
    return next_velocity(all->scene, &self, first_of(motion), allowed, felt.gives_way);
}

/* Everyone else keeps what is in `chosen`, which may be `velocities` itself. */
kernel void walk_pedestrians(global const rules *scene, global const uint *bounds,
                             global const float4 *bodies, global const float4 *motions,
                             global const identity *identities, global const float4 *courses,
                             global const float4 *chosen, global vec *memories,
                             global float4 *velocities) {
    street all = {scene, bounds, bodies, motions, courses};
    for (share work = share_of(scene->agent_count); DIMS == 2 && work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        intn groups = load_groups(identities, agents.slot);
        float4n velocity = gather(chosen, 1, agents.slot);
        float4 entries[LANES];
        global vec *own[LANES];
        float reach = 0.0F;
        UNROLLED for (uint lane = 0; lane < LANES; lane++) {
            global const pedestrian_model *kin = &groups_of(scene)[int_lane_of(groups, lane)].gait;
            size_t first = (size_t)int_lane_of(agents.slot, lane) * scene->memory_count;
            own[lane] = kin->range > 0.0F ? memories + first + kin->memory : 0;
            entries[lane] = own[lane] ? *own[lane] : zero();
            reach = larger(reach, kin->range);
        }
        if (reach > 0.0F) {
            gaits gait = gaits_of(scene, groups);
            vec2n memory = first_of(to_lanes(entries));
            vec2n next = take_a_step(&all, &agents, gait, reach, &memory);
            velocity.xyz.x = choose(gait.range > spread(0.0F), next.x, velocity.xyz.x);
            velocity.xyz.y = choose(gait.range > spread(0.0F), next.y, velocity.xyz.y);
            for (uint lane = 0; lane < agents.count; lane++) {
                if (own[lane]) {
                    *own[lane] = without_dust(
                        make_vec(lane_of(memory.x, lane), lane_of(memory.y, lane), 0.0F));
                }
            }
        }
        store_lanes(velocity, agents.count, velocities + agents.first);
    }
}

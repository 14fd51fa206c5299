/* Urges solid agents out of the way of driven ones, and of those who are making way themselves:
 * "Driven agents" in docs/mathematics/crowds.md. Few pairs have anything to do, so it is scalar. */

/* These are multiples of the two radii. */
#define LANE_HALF_WIDTH 1.25F
#define LONGEST_WARNING 5.0F
#define FARTHEST_URGE 4.0F
#define LOST_IN_PASSING 0.01F

/* No urge reaches further than this many times the two radii, and a step of the driven agent. */
#define URGE_REACH 6.2F

typedef struct bystander {
    vec position, velocity;
    float radius, max_speed;
} bystander;

/* How far a move among walls would take the body along a unit direction. */
static inline float room_towards(global const rules *scene, const bystander *self, vec direction,
                                 float distance) {
    if (!has_walls(scene)) {
        return distance;
    }
    mover body = {self->position, zero(), zero(), self->radius, true};
    move_among_walls(scene, &body, distance * direction);
    return dot3(body.moved, direction);
}

/* The way out of the lane that a driven agent is about to sweep, or zero. */
static inline vec out_of_lane(global const rules *scene, const bystander *self, vec offset,
                              float radii, vec their_velocity) {
    vec along = unit(their_velocity);
    float closing =
        larger(dot3(their_velocity, along) - larger(dot3(self->velocity, along), 0.0F), 0.0F);
    float urgency = closing / self->max_speed;
    float length = radii + closing * scene->dt + LONGEST_WARNING * radii * smaller(urgency, 1.0F);
    float ahead = -dot3(offset, along);
    vec aside = -offset - ahead * along;
    float off_line = norm(aside);
    float half_width = LANE_HALF_WIDTH * radii;
    if (ahead <= 0.0F || ahead >= length || off_line >= half_width) {
        return zero();
    }

    vec outward = off_line > 1e-3F * radii ? aside / off_line : -side_of(along);
    float near_side = half_width - off_line;
    if (room_towards(scene, self, outward, near_side) >= radii - off_line) {
        return near_side * outward;
    }
    float far_side = half_width + off_line;
    bool in_time = ahead > radii + far_side * urgency;
    if (in_time && room_towards(scene, self, -outward, far_side) >= radii + off_line) {
        return -far_side * outward;
    }
    return near_side * outward + (length - ahead) * along;
}

static inline vec urge_from_driven(global const rules *scene, const bystander *self, vec offset,
                                   float radii, vec their_velocity) {
    vec away = -unit(offset);
    float closing = dot3(their_velocity, away) - larger(dot3(self->velocity, away), 0.0F);
    float shove = larger(closing * scene->dt - larger(norm(offset) - radii, 0.0F), 0.0F);
    return out_of_lane(scene, self, offset, radii, their_velocity) + shove * away;
}

/* The room that another body needs in order to follow its own urge. A body in motion stays a step
 * behind the next, so that much of the gap is of no use to it. */
static inline vec urge_passed_on(vec offset, float radii, vec theirs, float longest_step) {
    float apart = norm(offset);
    vec along = unit(theirs);
    bool in_the_way = norm(offset - dot3(offset, along) * along) < radii;
    if (apart >= FARTHEST_URGE * radii || !in_the_way) {
        return zero();
    }
    vec away = -unit(offset);
    float pressing = dot3(theirs, away);
    float spare = larger(apart - radii - smaller(pressing, longest_step), 0.0F);
    float needed = pressing - spare - LOST_IN_PASSING * radii;
    return clamped(needed, 0.0F, FARTHEST_URGE * radii) * away;
}

typedef struct passers_by {
    global const rules *scene;
    global const float4 *bodies, *motions;
    global const identity *identities;
    global const vec *memories;
} passers_by;

/* The longest demand so far. The lowest id wins a tie. */
typedef struct strongest_urge {
    vec urge;
    uint from;
} strongest_urge;

/* `motive` is the other's velocity if it is driven, and otherwise its urge. */
OUT_OF_LINE void heed(const passers_by *all, uint slot, uint other, bool driven, vec motive,
                      strongest_urge *best) {
    float4 body = all->bodies[slot];
    bystander self = {xyz(body), xyz(all->motions[slot]), W(body), W(all->motions[slot])};
    vec offset = offset_between(&all->scene->space, self.position, xyz(all->bodies[other]));
    float radii = self.radius + W(all->bodies[other]);
    vec urge = driven
                   ? urge_from_driven(all->scene, &self, offset, radii, motive)
                   : urge_passed_on(offset, radii, motive, W(all->motions[other]) * all->scene->dt);
    float lead = norm2(urge) - norm2(best->urge);
    uint id = all->identities[other].id;
    if (lead > 0.0F || (lead == 0.0F && id < best->from)) {
        strongest_urge found = {urge, id};
        *best = found;
    }
}

ALWAYS_INLINE void heed_candidate(const passers_by *all, const search *around, const packet *agents,
                                  uint other, strongest_urge *best) {
    global const rules *scene = all->scene;
    global const group *kin = groups_of(scene) + all->identities[other].group;
    vec motive = zero();
    if (kin->driven && kin->solid) {
        motive = xyz(all->motions[other]);
    } else if (kin->urge_memory != NOBODY) {
        motive = all->memories[(size_t)other * scene->memory_count + kin->urge_memory];
    }
    if (is_zero(motive)) {
        return;
    }
    floatn reach =
        URGE_REACH * (agents->radius + W(all->bodies[other])) + scene->fastest_solid * scene->dt;
    uint lanes = lane_bits(meet(around, agents, other).distance2 < reach * reach);
    for (lanes &= (1U << agents->count) - 1; lanes != 0; lanes &= lanes - 1) {
        uint lane = lowest_bit(lanes);
        heed(all, agents->first + lane, other, kin->driven != 0, motive, best + lane);
    }
}

/* The urge overrides whatever of the stride goes against it. The stride's w is the top speed. */
static inline way_out way_out_of(vec urge, float4 intended, float dt) {
    vec displacement = xyz(intended);
    if (!is_zero(urge)) {
        displacement = limit(deflected(displacement, unit(urge), 1.0F) + urge, W(intended) * dt);
    }
    way_out made = {urge, with_w(displacement, norm2(urge))};
    return made;
}

kernel void make_way(global const rules *scene, global const uint *bounds,
                     global const float4 *bodies, global const float4 *motions,
                     global const identity *identities, global const vec *memories,
                     global const stride *strides, global way_out *ways_out) {
    passers_by all = {scene, bodies, motions, identities, memories};
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        strongest_urge best[LANES];
        for (uint lane = 0; lane < LANES; lane++) {
            strongest_urge none = {zero(), 0};
            best[lane] = none;
        }
        float radii = greatest_lane(agents.radius) + scene->largest_solid_radius;
        search around = search_round(scene, bounds, bodies, &agents,
                                     URGE_REACH * radii + scene->fastest_solid * scene->dt);
        shortlist list;
        while (next_shortlist(&around, &agents, &list)) {
            for (uint k = 0; k < list.count; k++) {
                heed_candidate(&all, &around, &agents, listed(&list, k), best);
            }
        }
        for (uint lane = 0; lane < agents.count; lane++) {
            uint slot = agents.first + lane;
            bool yields = groups_of(scene)[identities[slot].group].urge_memory != NOBODY;
            ways_out[slot] = way_out_of(yields ? without_dust(best[lane].urge) : zero(),
                                        strides[slot].displacement, scene->dt);
        }
    }
}

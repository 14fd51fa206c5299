/* The displacement nearest to a wanted one that keeps clear of contacts and walls. Few limits ever
 * bind, so it takes up the most exceeded one at a time, and any number can be in play. */

#define MOST_BINDING 12

ALWAYS_INLINE offender worst_contact(const solids *all, const solid_packet *self, demands *asked,
                                     vecn point) {
    offender worst = no_offender(self);
    if (asked->count > CONTACTS_AT_HAND) {
        vecn surveyed = point;
        offender found;
        survey(all, self, &surveyed, asked, &found);
        return found;
    }
    for (uint k = 0; k < asked->count; k++) {
        weigh_limit(&worst, point, asked->kept[k].limit, asked->kept[k].id);
    }
    return worst;
}

/* The limit of the wall that `point` exceeds most, as a normal with the bound in w, if that is by
 * more than `excess`. Returns whether any wall is within reach. */
OUT_OF_LINE bool worst_wall(global const rules *scene, float4 body, float reach, vec point,
                            float *excess, float4 *limit) {
    bool within_reach = false;
    uint number = 0;
    for (wall_walk walls = walk_walls(scene, xyz(body)); next_walls(&walls, reach);) {
        for (uint k = walls.first; k < walls.end; k++) {
            global const piece *part = pieces_of(scene) + k;
            clearance wall = clearance_at(xyz(body), part);
            if (wall.distance <= NEGLIGIBLE || wall.distance >= reach) {
                continue;
            }
            within_reach = true;
            float bound = larger(wall.distance - W(body), 0.0F);
            float over = -dot3(point, wall.normal) - bound;
            if (over > *excess || (over == *excess && part->number < number)) {
                *excess = over;
                *limit = with_w(-wall.normal, bound);
                number = part->number;
            }
        }
    }
    return within_reach;
}

/* Drops from `walled` the lanes that prove to have no wall within reach. */
ALWAYS_INLINE void weigh_walls(offender *worst, const solids *all, const solid_packet *self,
                               vecn point, intn lanes, intn *walled) {
    for (uint bits = lane_bits(lanes & *walled); bits != 0; bits &= bits - 1) {
        uint lane = lowest_bit(bits);
        float4 body = all->bodies[int_lane_of(self->agents.slot, lane)];
        float excess = lane_of(worst->excess, lane);
        float4 limit = zero();
        if (!worst_wall(all->scene, body, W(body) + lane_of(self->longest, lane),
                        vec_in_lane(point, lane), &excess, &limit)) {
            *walled &= unless(only_lane(lane));
        }
        intn worse = only_lane(lane) & (spread(excess) > worst->excess);
        worst->limit.normal = vecn_choose(worse, spread_vec(limit), worst->limit.normal);
        worst->limit.bound = choose(worse, spread(W(limit)), worst->limit.bound);
        worst->excess = choose(worse, spread(excess), worst->excess);
    }
}

ALWAYS_INLINE floatn room_within(half_space limit, vecn point) {
    return limit.bound - vecn_dot(point, limit.normal);
}

/* Slides a point along a line, no further than it must to meet the first `count` limits. */
ALWAYS_INLINE vecn nearest_on_line(const half_space *limits, uint count, vecn point, vecn along) {
    floatn low = spread(-INFINITY);
    floatn high = spread(INFINITY);
    for (uint k = 0; k < count; k++) {
        floatn rate = vecn_dot(along, limits[k].normal);
        floatn crossing = room_within(limits[k], point) / rate;
        high = choose(rate > spread(PARALLEL), lanes_min(high, crossing), high);
        low = choose(rate < spread(-PARALLEL), lanes_max(low, crossing), low);
    }
    return vecn_add(point, vecn_scale(along, lanes_min(at_least_zero(low), high)));
}

/* From a point on one limit's boundary, the nearest point that is on limit `k`'s too, and within
 * the limits before that. Returns the lanes in which the two boundaries cross. */
ALWAYS_INLINE intn nearest_on_crease(const half_space *limits, uint k, vecn normal, vecn *point) {
    floatn room = room_within(limits[k], *point);
    vecn other = limits[k].normal;
    if (DIMS == 2) {
        floatn sine = normal.x * other.y - normal.y * other.x;
        vecn along = {-normal.y, normal.x, spread(0.0F)};
        *point = vecn_add(*point, vecn_scale(along, room / sine));
        return lanes_abs(sine) >= spread(PARALLEL);
    }
    vecn crease = vecn_cross(normal, other);
    floatn sine2 = vecn_dot(crease, crease);
    vecn on_crease = vecn_add(*point, vecn_scale(vecn_cross(crease, normal), room / sine2));
    *point = nearest_on_line(limits, k, on_crease, vecn_scale(crease, 1.0F / lanes_sqrt(sine2)));
    return sine2 >= spread(PARALLEL * PARALLEL);
}

/* The point on the boundary of limit `last` that is nearest to `wanted`, within those before it. */
ALWAYS_INLINE vecn nearest_on_boundary(const half_space *limits, uint last, vecn wanted,
                                       floatn tolerance) {
    vecn normal = limits[last].normal;
    vecn foot = vecn_add(wanted, vecn_scale(normal, room_within(limits[last], wanted)));
    vecn point = foot;
    for (uint k = 0; k < last; k++) {
        vecn on_crease = foot;
        intn broken = room_within(limits[k], point) < -tolerance;
        intn crosses = nearest_on_crease(limits, k, normal, &on_crease);
        point = vecn_choose(broken & crosses, on_crease, point);
    }
    return point;
}

/* Changes only `lanes`. `worst` is the contact that `wanted` exceeds most. */
ALWAYS_INLINE vecn nearest_allowed(const solids *all, const solid_packet *self, demands *asked,
                                   intn lanes, intn *walled, vecn wanted, offender worst) {
    half_space binding[MOST_BINDING];
    vecn point = wanted;
    for (uint count = 0;; count++) {
        weigh_walls(&worst, all, self, point, lanes, walled);
        lanes &= worst.excess > self->tolerance;
        if (!any_lane(lanes) || count == MOST_BINDING) {
            return vecn_keep(unless(lanes), point);
        }
        binding[count] = worst.limit;
        vecn moved = nearest_on_boundary(binding, count, wanted, 0.5F * self->tolerance);
        point = vecn_choose(lanes, moved, point);
        worst = worst_contact(all, self, asked, point);
    }
}

/* Arrive at a place that is fixed in the leader's frame, and face as the leader does once there. */

/* From (ahead, left) in 2D, or (ahead, up, across) in 3D, to the world's axes. */
static inline vec from_frame_of(vec facing, vec offset) {
    vec side = side_of(facing);
    if (DIMS == 2) {
        return X(offset) * facing + Y(offset) * side;
    }
    return X(offset) * facing + Y(offset) * cross3(side, facing) + Z(offset) * side;
}

static inline steering offset_pursuit(global const space *world, const agent *self, quarry leader,
                                      vec offset, global const parameters *given) {
    vec place = short_way(world, leader.offset + from_frame_of(leader.facing, offset));
    float time = horizon(norm(place), norm(self->velocity), given);
    vec aim = short_way(world, place + time * leader.velocity);
    steering result = arrive(self, aim, given);
    if (norm(aim) < given->face_leader_distance) {
        result.look = leader.facing;
    }
    return result;
}

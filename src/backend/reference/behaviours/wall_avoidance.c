/* `wall_avoidance`: three whiskers, and a point to seek clear of the wall that one meets. */
#include "backend/reference/behaviours/behaviours.h"

#include "backend/reference/walls.h"

static bool find_groups_hiding_spot(situation *at, vec *offset) {
    for (uint32_t i = 0; i < at->group->behaviour_count; i++) {
        if (at->group->behaviours[i].kind == BEHAVIOUR_HIDE) {
            return find_hiding_spot(at, &at->group->behaviours[i], offset);
        }
    }
    return false;
}

static vec look_direction(situation *at, const scene_behaviour *behaviour) {
    vec look = vec_load(behaviour->vector);
    bool given = behaviour->look == LOOK_ALONG_VECTOR ||
                 (behaviour->look == LOOK_AT_HIDING_SPOT && find_groups_hiding_spot(at, &look));
    if (!given) {
        bool moving = is_below(&at->calls, 0.005, length(at->self.velocity), 0);
        return moving ? at->self.velocity : at->self.facing;
    }
    return is_zero(unit(&at->calls, look)) ? at->self.facing : look;
}

static bool feel(situation *at, const scene_parameters *with, vec direction, double reach,
                 contact *hit) {
    sweep whisker = {
        .start = at->self.position,
        .travel = times(fmin(reach, longest_sweep(at->scene)), direction),
        .radius = with->whisker_radius == FROM_AGENT ? at->self.radius / 2 : with->whisker_radius,
        .ignores_touching = true,
    };
    note_size(&at->calls, length(whisker.travel));
    return first_contact(at, &whisker, hit);
}

steering steer_wall_avoidance(situation *at, const scene_behaviour *behaviour) {
    const scene_parameters *with = &behaviour->parameters;
    vec look = look_direction(at, behaviour);
    double theta = yaw(at, look);
    double beta = radians(with->side_whisker_angle_deg);
    contact hit;
    if (!feel(at, with, normalise(look), with->main_whisker, &hit) &&
        !feel(at, with, dir(at->scene, theta + beta), with->side_whisker, &hit) &&
        !feel(at, with, dir(at->scene, theta - beta), with->side_whisker, &hit)) {
        return (steering){0};
    }

    vec n = hit.normal;
    vec aim = add_times(hit.point, with->distance, n);
    double head_on = angle_between(at->self.velocity, n) - radians(165);
    if (head_on > 0) {
        vec across = at->scene->dims == 2 ? vec_of(-n.y, n.x, 0) : vec_of(-n.z, 0, n.x);
        aim = add_times(aim, 2 * with->distance * sin(head_on), across);
    }
    return seek_offset(at, with, aim);
}

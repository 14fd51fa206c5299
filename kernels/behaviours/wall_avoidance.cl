/* Feel ahead with three whiskers, and make for a point clear of the first wall that one touches. */

#define SLOWEST_TO_LOOK_ALONG 0.005F
#define COS_165_DEGREES (-0.965925826F)
#define SIN_165_DEGREES 0.258819045F

/* Meeting a wall nearly head-on, the agent would only brake. This sends it to one side. */
static inline vec sidestep(vec velocity, vec normal, float berth) {
    float speed = norm(velocity);
    if (speed == 0.0F) {
        return zero();
    }
    vec heading = velocity / speed;
    float cosine = dot3(heading, normal);
    if (cosine >= COS_165_DEGREES) {
        return zero();
    }
    float sine = norm(heading - cosine * normal);
    float past_165 = sine * COS_165_DEGREES - cosine * SIN_165_DEGREES;
    vec across = DIMS == 2 ? side_of(normal) : make_vec(-Z(normal), 0.0F, X(normal));
    return 2.0F * berth * past_165 * across;
}

/* A zero `look` stands for the facing. */
static inline steering wall_avoidance(global const rules *scene, const agent *self, vec look,
                                      global const parameters *given) {
    vec ahead = is_zero(unit(look)) ? self->facing : unit(look);
    float radius =
        given->whisker_radius == FROM_AGENT ? 0.5F * self->radius : given->whisker_radius;
    float angle = given->side_whisker_angle_deg * RADIANS_PER_DEGREE;

    for (int number = 0; number < 3; number++) {
        sweep whisker = {self->position, ahead, given->main_whisker, radius, 0.0F, true};
        if (number > 0) {
            whisker.direction = yawed(level_heading(ahead), number == 1 ? angle : -angle);
            whisker.reach = given->side_whisker;
        }
        whisker.reach = smaller(whisker.reach, scene->longest_sweep);
        meeting touch = first_meeting(scene, whisker);
        if (touch.number != NOBODY) {
            vec on_wall = touch.travel * whisker.direction - radius * touch.normal;
            vec clear = on_wall + given->distance * touch.normal;
            return seek(clear + sidestep(self->velocity, touch.normal, given->distance), given);
        }
    }
    return coast();
}

static inline vec look_ahead(const agent *self) {
    return norm(self->velocity) > SLOWEST_TO_LOOK_ALONG ? self->velocity : self->facing;
}

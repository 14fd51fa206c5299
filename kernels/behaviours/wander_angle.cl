/* Seek a point on a circle ahead, whose angle from the facing drifts. */

/* A random walk's step grows with the root of its duration. Rates are given for this one. */
#define STANDARD_DT 0.02F

static inline float drifted(float angle, float most, random_word up, random_word down) {
    return within_half_turn(angle + (uniform_from(up) - uniform_from(down)) * most);
}

/* The memory is the angle: its yaw and, in 3D, its pitch. */
static inline steering wander_angle(const agent *self, global const parameters *given, float dt,
                                    random_draw draw, vec *memory) {
    float most = given->rate_deg * RADIANS_PER_DEGREE * sqrt(dt / STANDARD_DT);
    float yaw = drifted(X(*memory), most, draw.word[0], draw.word[1]);
    float pitch = DIMS == 2 ? 0.0F : drifted(Y(*memory), most, draw.word[2], draw.word[3]);
    *memory = make_vec(yaw, pitch, 0.0F);

    vec spoke = yawed(level_heading(self->facing), yaw);
    if (DIMS == 3) {
        rotation own = {norm(level_part(self->facing)), Y(self->facing)};
        rotation more = rotation_by(pitch);
        spoke *= own.cosine * more.cosine - own.sine * more.sine;
        Y(spoke) = own.sine * more.cosine + own.cosine * more.sine;
    }
    return seek(given->distance * self->facing + given->radius * spoke, given);
}

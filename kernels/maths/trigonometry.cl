/* Sines and cosines that come out the same on every device, good to about 3e-7. */

#define PI 3.14159265F
#define RADIANS_PER_DEGREE (PI / 180.0F)

typedef struct rotation {
    float cosine, sine;
} rotation;

/* Reduces an angle by whole turns to [-pi, pi]. */
static inline float within_half_turn(float angle) {
    return angle - 2.0F * PI * floor(angle / (2.0F * PI) + 0.5F);
}

/* Taylor series of the half angle, which is small enough for them, then the double-angle rule. */
static inline rotation rotation_by(float angle) {
    float x = 0.5F * within_half_turn(angle);
    float sine = 1.0F;
    float cosine = 1.0F;
    for (int n = 12; n > 0; n -= 2) {
        sine = 1.0F - sine * x * x * (1.0F / (float)(n * (n + 1)));
        cosine = 1.0F - cosine * x * x * (1.0F / (float)(n * (n - 1)));
    }
    sine *= x;
    rotation result = {cosine * cosine - sine * sine, 2.0F * sine * cosine};
    return result;
}

/* dir(theta + angle), given dir(theta). */
static inline vec yawed(vec heading, float angle) {
    rotation turn = rotation_by(angle);
    vec quarter_on = DIMS == 2 ? side_of(heading) : make_vec(Z(heading), 0.0F, -X(heading));
    return turn.cosine * heading + turn.sine * quarter_on;
}

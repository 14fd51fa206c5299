/* What a pedestrian makes of one neighbour: how much it crowds, blocks and turns the way ahead. */

/* Of two who converge, the one further along their joint course goes first. One's own course counts
 * for a little more, so that two who meet head-on both take care. */
#define OTHERS_SAY 0.95F

#define PERSONAL_SPACE 1.0F /* beyond touching, in sums of radii */
#define PERSONAL_PUSH 1.4F
#define CROWD_PUSH 0.25F
#define QUEUE_PUSH 2.2F
#define DODGE_PUSH 1.2F
#define DODGE_WIDTH 1.4F /* in sums of radii */
#define DODGE_BIAS 0.1F  /* likewise */

/* No term exceeds 16. */
#define IMPRESSION_SCALE 0x1p18F

typedef struct walkers {
    gaits gait;
    vec2n course, heading;
    floatn desired_speed, per_max_speed;
    floatn radius, per_range2;
    floatn room_left, room_right;
} walkers;

typedef struct impressions {
    exact_vec sums; /* x is the crowding, and y the push to the left */
    floatn headway;
} impressions;

typedef struct passer {
    vec2n offset, course, velocity;
    floatn distance2, radii, desired_speed;
} passer;

/* Somebody who stands too near a wall to be passed on that side is passed on the other. */
ALWAYS_INLINE floatn apparent_side(const walkers *self, const passer *other, floatn across) {
    floatn needed = other->radii + self->radius;
    intn fits_left = self->room_left - across >= needed;
    intn fits_right = self->room_right + across >= needed;
    floatn clear = lanes_abs(across) + DODGE_BIAS * other->radii * 2.0F;
    intn turns_right = across + DODGE_BIAS * self->gait.keep_side * other->radii >= spread(0.0F);
    intn stands = other->desired_speed < self->gait.creep_speed;
    across = choose(stands & turns_right & fits_left & unless(fits_right), -clear, across);
    return choose(stands & unless(turns_right) & fits_right & unless(fits_left), clear, across);
}

/* How far the body can go along its heading before it touches the other. */
ALWAYS_INLINE floatn headway_to(const walkers *self, const passer *other, intn goes_first) {
    floatn ahead = dot2(other->offset, self->heading);
    floatn chord2 = square(other->radii) - square(cross2(self->heading, other->offset));
    /* Those who meet turn their shoulders, and so need less room than their discs do. */
    floatn opposition = at_least_zero(-dot2(self->course, other->course));
    floatn gap = ahead - lanes_sqrt(at_least_zero(chord2)) + opposition * other->radii;
    intn blocks = goes_first & (lanes_min(ahead, chord2) > spread(0.0F));
    return choose(blocks, gap, spread(INFINITY));
}

/* `may_stand` is the same for all lanes, and only spares work. */
ALWAYS_INLINE void take_in_passer(const walkers *self, const passer *other, intn seen,
                                  bool may_stand, impressions *felt) {
    floatn distance = lanes_sqrt(other->distance2);
    floatn per_distance = 1.0F / distance;
    floatn per_radii = 1.0F / other->radii;
    floatn nearness = 1.0F - other->distance2 * self->per_range2;
    floatn ahead = dot2(other->offset, self->course);
    floatn lead =
        (ahead + OTHERS_SAY * dot2(other->offset, other->course)) * (1.0F / (1.0F + OTHERS_SAY));
    floatn crowding = square(nearness) * at_least_zero(lanes_min(ahead, lead)) * per_distance;

    floatn across = cross2(self->course, other->offset);
    if (may_stand) {
        across = apparent_side(self, other, across);
    }
    floatn cosine = ahead * per_distance;
    floatn intrusion = lanes_clamp(1.0F - (distance * per_radii - 1.0F) * (1.0F / PERSONAL_SPACE),
                                   spread(0.0F), spread(1.0F));
    floatn delay =
        (self->desired_speed - dot2(other->velocity, self->course)) * self->per_max_speed;
    floatn pressure = PERSONAL_PUSH * square(intrusion) +
                      square(nearness) * (CROWD_PUSH + QUEUE_PUSH * lanes_clamp(delay, spread(0.0F),
                                                                                spread(2.0F)));
    floatn sine = lanes_clamp(across * per_distance, spread(-1.0F), spread(1.0F));
    floatn spacing = pressure * sine * (0.5F + 0.5F * cosine);

    floatn closing =
        (self->desired_speed - other->desired_speed * dot2(other->course, self->course)) *
        self->per_max_speed;
    floatn miss = across * per_radii + DODGE_BIAS * self->gait.keep_side;
    floatn dodge = DODGE_PUSH * lanes_clamp(closing, spread(0.0F), spread(2.0F)) * nearness *
                   at_least_zero(cosine) *
                   at_least_zero(1.0F - lanes_abs(miss) * (1.0F / DODGE_WIDTH));
    floatn push = choose(miss >= spread(0.0F), -dodge, dodge) - spacing;

    vecn terms = {keep(seen, crowding), keep(seen, push), spread(0.0F)};
    exact_add(&felt->sums, terms, spread(IMPRESSION_SCALE), false);
    felt->headway = lanes_min(felt->headway, headway_to(self, other, seen & (lead > spread(0.0F))));
}

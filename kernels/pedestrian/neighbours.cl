/* What a pedestrian makes of one neighbour: how much it crowds, blocks and turns the way ahead. */

/* The view reaches back to the direction whose cosine is minus this. */
#define REAR_VIEW 0.25F

/* Of two who converge, the one further along their joint course goes first. One's own course counts
 * for a little more, so that two who meet head-on both take care. */
#define OTHERS_SAY 0.95F

#define PERSONAL_PUSH 1.1F
#define CROWD_PUSH 0.15F
#define QUEUE_PUSH 2.1F
#define DODGE_PUSH 1.2F
#define ONCOMING_DODGE 4.0F /* times as much again */
#define DODGE_WIDTH 1.4F    /* in sums of radii */
#define DODGE_BIAS 0.2F     /* likewise */

#define STAND_OFF_REACH 1.4F /* likewise */
#define STAND_OFF_ALIGNMENT (-0.8F)

/* No term exceeds 32. */
#define IMPRESSION_SCALE 0x1p17F

typedef struct walkers {
    gaits gait;
    vec2n course, heading;
    floatn desired_speed, per_max_speed;
    floatn radius, per_range2;
    floatn room_left, room_right;
    intn is_stuck; /* in a tight passage */
} walkers;

typedef struct impressions {
    exact_sum crowding;
    exact_sum push, example; /* both to the left */
    floatn headway;
    intn gives_way;
    uint unsettled; /* terms */
} impressions;

/* In a lane that does not see it, the offset is zero. That makes every term zero, with no mask. */
typedef struct passer {
    vec2n offset, course, velocity;
    floatn distance2, radii, desired_speed, swerve;
} passer;

ALWAYS_INLINE intn is_in_view(const walkers *self, vec2n offset, floatn distance2) {
    floatn ahead = dot2(offset, self->course);
    return (distance2 < square(self->gait.range)) & (distance2 > spread(NEGLIGIBLE * NEGLIGIBLE)) &
           (ahead * lanes_abs(ahead) > -(REAR_VIEW * REAR_VIEW) * distance2);
}

/* Somebody who stands too near a wall to be passed on that side is passed on the other. */
ALWAYS_INLINE floatn apparent_side(const walkers *self, const passer *other, floatn ahead,
                                   floatn across) {
    floatn needed = other->radii + self->radius;
    intn fits_left = self->room_left - across >= needed;
    intn fits_right = self->room_right + across >= needed;
    floatn clear = lanes_min(lanes_abs(across) + 2.0F * DODGE_BIAS * other->radii,
                             lanes_sqrt(other->distance2));
    intn turns_right = across + DODGE_BIAS * self->gait.keep_side * other->radii >= spread(0.0F);
    intn stands = (other->desired_speed < self->gait.creep_speed) & (ahead > spread(0.0F));
    across = choose(stands & turns_right & fits_left & unless(fits_right), -clear, across);
    return choose(stands & unless(turns_right) & fits_right & unless(fits_left), clear, across);
}

/* How far the body can go along its heading before it touches the other. */
ALWAYS_INLINE floatn headway_to(const walkers *self, const passer *other, floatn lead,
                                floatn alignment) {
    floatn ahead = dot2(other->offset, self->heading);
    floatn chord2 = square(other->radii) - square(cross2(self->heading, other->offset));
    /* Those who meet turn their shoulders, and so need less room than their discs do. */
    floatn gap =
        ahead - lanes_sqrt(lanes_abs(chord2)) - lanes_min(alignment, spread(0.0F)) * other->radii;
    return choose(lanes_min(lanes_min(ahead, chord2), lead) > spread(0.0F), gap, spread(INFINITY));
}

/* Of two who stand face to face, the one bound more to the west-south-west gives way. */
ALWAYS_INLINE intn has_right_of_way(const walkers *self, const passer *other) {
    vec2n apart = minus(other->course, self->course);
    return (dot2(other->course, self->course) < spread(STAND_OFF_ALIGNMENT)) &
           (dot2(other->offset, self->course) > spread(0.0F)) &
           (other->distance2 < square(STAND_OFF_REACH * other->radii)) &
           (2.0F * apart.x + apart.y > spread(0.0F));
}

/* How much slower than the walker would like somebody goes, as a part of its top speed. */
ALWAYS_INLINE floatn shortfall_of(const walkers *self, floatn progress) {
    return lanes_clamp((self->desired_speed - progress) * self->per_max_speed, spread(0.0F),
                       spread(2.0F));
}

/* `may_stand` is the same for all lanes, and only spares work. */
ALWAYS_INLINE void take_in_passer(const walkers *self, const passer *other, bool may_stand,
                                  impressions *felt) {
    floatn ahead = dot2(other->offset, self->course);
    floatn lead =
        (ahead + OTHERS_SAY * dot2(other->offset, other->course)) * (1.0F / (1.0F + OTHERS_SAY));
    floatn alignment = dot2(other->course, self->course);
    felt->headway = lanes_min(felt->headway, headway_to(self, other, lead, alignment));

    floatn distance = lanes_sqrt(other->distance2);
    floatn per_distance = 1.0F / distance;
    floatn nearness = 1.0F - other->distance2 * self->per_range2;
    floatn crowding = square(nearness) * at_least_zero(lanes_min(ahead, lead)) * per_distance;

    floatn across = cross2(self->course, other->offset);
    if (may_stand) {
        across = apparent_side(self, other, ahead, across);
    }
    floatn cosine = ahead * per_distance;
    floatn per_radii = 1.0F / other->radii;
    floatn intrusion = lanes_clamp(2.0F - distance * per_radii, spread(0.0F), spread(1.0F));
    floatn delay = shortfall_of(self, dot2(other->velocity, self->course));
    floatn pressure =
        PERSONAL_PUSH * square(intrusion) + square(nearness) * (CROWD_PUSH + QUEUE_PUSH * delay);
    floatn spacing = pressure * (across * per_distance) * (cosine + REAR_VIEW);

    floatn miss = across * per_radii + DODGE_BIAS * self->gait.keep_side;
    floatn urgency = shortfall_of(self, other->desired_speed * alignment) *
                     (1.0F - ONCOMING_DODGE * lanes_min(alignment, spread(0.0F)));
    floatn dodge = urgency * nearness * at_least_zero(cosine) *
                   at_least_zero(DODGE_PUSH - lanes_abs(miss) * (DODGE_PUSH / DODGE_WIDTH));
    floatn push = choose(miss >= spread(0.0F), -dodge, dodge) - spacing;

    floatn weight = crowding * IMPRESSION_SCALE;
    add_term(&felt->crowding, weight, false);
    add_term(&felt->example, weight * at_least_zero(alignment) * other->swerve, false);
    add_term(&felt->push, push * IMPRESSION_SCALE, false);
}

ALWAYS_INLINE floatn impression_of(exact_sum sum) {
    return total_of(sum) * (1.0F / IMPRESSION_SCALE);
}

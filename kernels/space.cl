/* Offsets and positions in a world whose edges may wrap. */

static inline float whole_periods(float x, float period) {
    return period > 0.0F ? period * floor(x / period) : 0.0F;
}

/* The multiple of the period that, taken from v, leaves it in [0, period). */
static inline vec periods_in(global const space *world, vec v) {
    vec period = world->period;
    return make_vec(whole_periods(X(v), X(period)), whole_periods(Y(v), Y(period)),
                    whole_periods(Z(v), Z(period)));
}

/* What to take from an offset to make it the short way round. */
static inline vec detour_in(global const space *world, vec offset) {
    if (!any_axis(absolute(offset) >= world->half_period)) {
        return zero();
    }
    return periods_in(world, offset + 0.5F * world->period);
}

static inline vec short_way(global const space *world, vec offset) {
    return offset - detour_in(world, offset);
}

/* The short way between two points inside the world. Moving the higher one down by a period is
 * exact, where correcting their difference would round. */
static inline vec offset_between(global const space *world, vec from, vec to) {
    vec direct = to - from;
    vec to_moved = to - where(direct >= world->half_period, world->period, zero());
    vec from_moved = from - where(direct < -world->half_period, world->period, zero());
    return to_moved - from_moved;
}

ALWAYS_INLINE floatn lanes_offset(floatn from, floatn to, float period, float half_period) {
    floatn direct = to - from;
    return (to - keep(direct >= spread(half_period), spread(period))) -
           (from - keep(direct < spread(-half_period), spread(period)));
}

/* offset_between, in lanes. */
ALWAYS_INLINE vecn offsets_between(global const space *world, vecn from, vecn to) {
    if (!world->wraps) {
        return vecn_subtract(to, from);
    }
    vec period = world->period;
    vec half_period = world->half_period;
    vecn offset = {lanes_offset(from.x, to.x, X(period), X(half_period)),
                   lanes_offset(from.y, to.y, Y(period), Y(half_period)),
                   DIMS == 2 ? spread(0.0F)
                             : lanes_offset(from.z, to.z, Z(period), Z(half_period))};
    return offset;
}

static inline vec offset_to(vec from, landmark to) {
    return (to.high - from) + to.low;
}

static inline vec wrapped(global const space *world, vec position) {
    int4 outside = (position < world->low) | (position >= world->high);
    if (!any_axis(outside)) {
        return position;
    }
    vec inside = position - periods_in(world, position - world->low);
    /* Rounding can land a hair past either end, and both ends are the same place. */
    inside = where((inside < world->low) | (inside >= world->high), world->low, inside);
    return where(outside, inside, position);
}

/* The host adds a position to the origin in double precision, and must get the same bits back when
 * it loads that sum. So coordinates below `finest` are rounded to what the sum can hold. */
static inline vec storable(global const space *world, vec position) {
    vec rounder = 3.0F * world->finest;
    vec coarser = (position + rounder) - rounder;
    return without_dust(where(absolute(position) < world->finest, coarser, position));
}

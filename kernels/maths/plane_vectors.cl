/* 2D vectors in lanes, for ORCA and pedestrians. */

typedef struct vec2n {
    floatn x, y;
} vec2n;

ALWAYS_INLINE vec2n make2(floatn x, floatn y) {
    vec2n result = {x, y};
    return result;
}

ALWAYS_INLINE vec2n first_of(float4n two) {
    return make2(two.xyz.x, two.xyz.y);
}

ALWAYS_INLINE vec2n second_of(float4n two) {
    return make2(two.xyz.z, two.w);
}

ALWAYS_INLINE vec2n plus(vec2n a, vec2n b) {
    return make2(a.x + b.x, a.y + b.y);
}

ALWAYS_INLINE vec2n minus(vec2n a, vec2n b) {
    return make2(a.x - b.x, a.y - b.y);
}

ALWAYS_INLINE vec2n times(floatn factor, vec2n v) {
    return make2(factor * v.x, factor * v.y);
}

ALWAYS_INLINE vec2n left_of(vec2n v) {
    return make2(-v.y, v.x);
}

ALWAYS_INLINE floatn dot2(vec2n a, vec2n b) {
    return a.x * b.x + a.y * b.y;
}

ALWAYS_INLINE floatn cross2(vec2n a, vec2n b) {
    return a.x * b.y - a.y * b.x;
}

ALWAYS_INLINE vec2n choose2(intn mask, vec2n yes, vec2n no) {
    return make2(choose(mask, yes.x, no.x), choose(mask, yes.y, no.y));
}

ALWAYS_INLINE vec2n limit2(vec2n v, floatn most) {
    floatn size = lanes_sqrt(dot2(v, v));
    return choose2(size > most, times(most / size, v), v);
}

ALWAYS_INLINE vec2n unit2(vec2n v) {
    floatn size = lanes_sqrt(dot2(v, v));
    return times(keep(size > spread(NEGLIGIBLE), 1.0F / size), v);
}

/* offset_between, in lanes. */
ALWAYS_INLINE vec2n offset2(global const space *world, vec2n from, vec2n to) {
    if (!world->wraps) {
        return minus(to, from);
    }
    return make2(lanes_offset(from.x, to.x, X(world->period), X(world->half_period)),
                 lanes_offset(from.y, to.y, Y(world->period), Y(world->half_period)));
}

/* Seek a point that jitters over a circle or sphere ahead. The memory is where on it the point is.
 */
static inline steering wander_jitter(const agent *self, global const parameters *given, float dt,
                                     random_draw draw, vec *memory) {
    vec nudge = given->jitter * sqrt(STANDARD_DT * dt) * in_unit_cube(draw);
    *memory = given->radius * unit(*memory + nudge);
    return seek(given->distance * self->facing + *memory, given);
}

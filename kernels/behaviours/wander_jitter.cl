/* Seek a point that jitters over a circle or sphere ahead. The memory is where on it the point is.
 */
static inline steering wander_jitter(const agent *self, global const parameters *given, float dt,
                                     random_draw draw, vec *memory) {
    vec uniforms = make_vec(uniform_from(draw.word[0]), uniform_from(draw.word[1]),
                            DIMS == 2 ? 0.5F : uniform_from(draw.word[2]));
    vec nudge = given->jitter * sqrt(STANDARD_DT * dt) * (2.0F * uniforms - all_axes(1.0F));
    *memory = given->radius * unit(*memory + nudge);
    return seek(given->distance * self->facing + *memory, given);
}

/* The Vicsek model (Vicsek, Czirók, Ben-Jacob, Cohen and Shochet, 1995). Each agent takes the mean
 * heading of all within range, itself included, turned by a random angle. Its speed never changes.
 */

struct throng_params {
    float noise; /* the angle is uniform on [-noise / 2, noise / 2], in radians */
};

struct throng_sums {
    throng_vector_sum headings;
};

void throng_meet(const throng_agent *self, const throng_neighbour *other, throng_sums *sums) {
    throng_add_vector(&sums->headings, throng_unit(other->velocity));
}

throng_steering throng_steer(const throng_agent *self, const throng_sums *sums,
                             throng_state *next) {
    float3 sum = throng_vector_total(&sums->headings) + throng_unit(self->velocity);
    float turn = self->params->noise * (throng_random(self, 0) - 0.5F);
    float angle = throng_atan2(sum.y, sum.x) + turn;
    float3 heading = (float3)(throng_cos(angle), throng_sin(angle), 0.0F);
    return throng_move(self, self->max_speed * heading);
}

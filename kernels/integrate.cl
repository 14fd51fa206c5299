/* The vehicle: limit the speed, turn, and move. */

#define REVERSAL 1e-3F
#define BLEND_THAT_REVERSES 0.6F

static inline vec turned(vec facing, vec heading, float blend) {
    if (is_zero(heading)) {
        return facing;
    }
    if (norm2(facing + heading) < REVERSAL * REVERSAL && blend < BLEND_THAT_REVERSES) {
        heading = side_of(facing);
    }
    return unit(facing + blend * (heading - facing));
}

/* `velocities` and `looks` may be the next columns themselves. `strides` is null unless contacts
 * are to follow. */
kernel void integrate(global const rules *scene, global const float4 *bodies,
                      global const float4 *facings, global const identity *identities,
                      global const float4 *velocities, global const vec *looks,
                      global float4 *next_bodies, global float4 *next_motions,
                      global float4 *next_facings, global identity *next_identities,
                      global stride *strides) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    identity who = identities[slot];
    global const group *kin = groups_of(scene) + who.group;
    float max_speed = W(velocities[slot]);
    vec look = looks[slot];

    vec velocity = limit(xyz(velocities[slot]), max_speed);
    vec facing = turned(facings[slot], is_zero(look) ? unit(velocity) : look, kin->turn_blend);
    mover body = {xyz(bodies[slot]), zero(), velocity, W(bodies[slot]), kin->solid != 0};
    move_body(scene, &body, velocity * scene->dt);

    next_bodies[slot] = body_after(&scene->space, &body);
    next_motions[slot] = with_w(without_dust(body.velocity), max_speed);
    next_facings[slot] = without_dust(facing);
    next_identities[slot] = who;
    if (strides) {
        strides[slot].displacement = with_w(body.moved, body.solid ? max_speed : -1.0F);
    }
}

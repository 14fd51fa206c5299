/* The vehicle: limit the speed, turn, and move. */

#define REVERSAL 1e-3F
#define BLEND_THAT_REVERSES 0.6F

/* Values that decay towards zero would otherwise end as denormals, which are slow. */
static inline vec without_dust(vec v) {
    return where(absolute(v) >= all_axes(1e-12F), v, zero());
}

static inline vec turned(vec facing, vec heading, float blend) {
    if (is_zero(heading)) {
        return facing;
    }
    if (norm2(facing + heading) < REVERSAL * REVERSAL && blend < BLEND_THAT_REVERSES) {
        heading = side_of(facing);
    }
    return unit(facing + blend * (heading - facing));
}

/* The next columns come in holding each agent's wish and look, and go out holding its state. */
kernel void integrate(global const rules *scene, global const float4 *bodies,
                      global const float4 *facings, global const identity *identities,
                      global float4 *next_bodies, global float4 *next_motions,
                      global float4 *next_facings, global identity *next_identities) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    identity who = identities[slot];
    global const group *kin = groups_of(scene) + who.group;
    float4 wish = next_motions[slot];
    vec look = next_facings[slot];

    vec velocity = limit(xyz(wish), W(wish));
    vec facing = turned(facings[slot], is_zero(look) ? unit(velocity) : look, kin->turn_blend);
    mover body = {xyz(bodies[slot]), velocity, W(bodies[slot]), kin->solid != 0};
    move_body(scene, &body, velocity * scene->dt);

    next_bodies[slot] = with_w(without_dust(body.position), body.radius);
    next_motions[slot] = with_w(without_dust(body.velocity), W(wish));
    next_facings[slot] = without_dust(facing);
    next_identities[slot] = who;
}

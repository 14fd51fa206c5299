/* Lays the agents out for drawing, in id order. `neighbours` is read only if `counted`. */
kernel void write_instances(global const rules *scene, global const float4 *bodies,
                            global const float4 *motions, global const float4 *facings,
                            global const identity *identities, ulong counted,
                            global const uint *neighbours, global instance *instances) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    identity who = identities[slot];
    instance drawn = {bodies[slot], with_w(facings[slot], norm(xyz(motions[slot]))), who,
                      counted ? neighbours[who.id] : 0, W(motions[slot])};
    instances[who.id] = drawn;
}

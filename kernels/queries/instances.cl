/* Lays the agents out for drawing, in the order of `roll`, which lists everyone. `neighbours` is
 * read only if `counted`. */
kernel void write_instances(global const rules *scene, global const float4 *bodies,
                            global const float4 *motions, global const float4 *facings,
                            global const identity *identities, global const sought *roll,
                            ulong counted, global const uint *neighbours,
                            global instance *instances) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count || identities[slot].group == NOBODY) {
        return;
    }
    identity who = identities[slot];
    uint place = place_of(roll, scene->agent_count - scene->gone_count, who.id);
    instance drawn = {bodies[slot], with_w(facings[slot], norm(xyz(motions[slot]))), who,
                      counted ? neighbours[place] : 0, W(motions[slot])};
    instances[place] = drawn;
}

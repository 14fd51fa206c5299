/* Finding agents by their ids, and changing them for the host. */

/* Where an id is in a list, or NOBODY. Ids differ by at least one, which in a list with few gaps
 * leaves few places to try. */
static inline uint place_of(global const sought *list, uint count, uint id) {
    if (count == 0 || id < list[0].id || id > list[count - 1].id) {
        return NOBODY;
    }
    uint after = list[count - 1].id - id;
    uint before = id - list[0].id;
    uint low = after < count ? count - 1 - after : 0;
    uint high = before < count ? before : count - 1;
    while (low < high) {
        uint middle = (low + high) / 2;
        bool is_later = list[middle].id < id;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    return list[low].id == id ? low : NOBODY;
}

kernel void locate_agents(global const rules *scene, global const identity *identities, ulong count,
                          global sought *list) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count || identities[slot].group == NOBODY) {
        return;
    }
    uint place = place_of(list, (uint)count, identities[slot].id);
    if (place != NOBODY) {
        list[place].slot = (uint)slot;
    }
}

/* Copies the agents in `count` places of a list, from `first` on, out to rows or in from them. */
kernel void exchange_agents(global const rules *scene, ulong inwards, ulong first, ulong count,
                            global const sought *list, global agent_row *rows,
                            global vec *row_memories, global float4 *bodies, global float4 *motions,
                            global float4 *facings, global identity *identities,
                            global vec *memories) {
    size_t k = get_global_id(0);
    if (k >= count) {
        return;
    }
    size_t slot = list[first + k].slot;
    uint each = scene->memory_count;
    global vec *from = inwards ? row_memories + k * each : memories + slot * each;
    global vec *to = inwards ? memories + slot * each : row_memories + k * each;
    for (uint m = 0; m < each; m++) {
        to[m] = from[m];
    }
    if (inwards) {
        bodies[slot] = rows[k].body;
        motions[slot] = rows[k].motion;
        facings[slot] = rows[k].facing;
        identities[slot] = rows[k].identity;
    } else {
        agent_row row = {bodies[slot], motions[slot], facings[slot], identities[slot]};
        rows[k] = row;
    }
}

static inline void dismiss(global rules *scene, global identity *who) {
    who->group = NOBODY;
    atomic_inc(&scene->gone_count);
}

kernel void dismiss_agents(global rules *scene, ulong count, global const sought *list,
                           global identity *identities) {
    if (get_global_id(0) < count) {
        dismiss(scene, identities + list[get_global_id(0)].slot);
    }
}

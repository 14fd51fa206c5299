/* Measuring the jams on the way to each exit: "Jams" in docs/mathematics/routes.md. */

#define HELD_UP_STEPS 256.0F

/* One walker can add at most this many jam units to the way of those behind it. */
#define MOST_DELAY_EACH 32.0F

/* `tallies` has two zeroed words for each exit and bin: walkers, and how much they are held up. */
kernel void tally_jams(global const rules *scene, global const identity *identities,
                       global const vec *memories, global uint *tallies) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    global const group *kin = groups_of(scene) + identities[slot].group;
    global const behaviour *rule = behaviours_of(scene) + kin->first_behaviour;
    for (uint place = 0; place < kin->behaviour_count; place++, rule++) {
        if (rule->kind != BEHAVIOUR_NAVIGATE || rule->targets[0].kind != TARGET_NONE) {
            continue;
        }
        vec memory = memories[slot * scene->memory_count + rule->memory];
        if (X(memory) >= 0.0F && Y(memory) >= 1.0F && Y(memory) <= (float)rule->destination_count) {
            uint exit = route_maps_of(scene)[rule->first_map + (uint)Y(memory) - 1].exit;
            global uint *tally = tallies + 2 * (exit * JAM_BINS + jam_bin(scene, X(memory)));
            atomic_inc(tally);
            atomic_add(tally + 1, (uint)(HELD_UP_STEPS * clamped(Z(memory), 0.0F, 1.0F)));
        }
    }
}

/* In jam units. A stretch that is crossed at a share 1 - h of full speed seems 1 / (1 - h) times as
 * long. */
static inline uint delay_in_bin(uint bin, uint walkers, uint held_up) {
    float lost = (float)held_up / HELD_UP_STEPS;
    float moving = (float)walkers - lost;
    float stretched = (float)(2 * bin + 1) * lost;
    float most = MOST_DELAY_EACH * lost;
    return (uint)smaller(stretched < most * moving ? stretched / moving : most, 0x1p23F);
}

/* Gives each bin the delay of all that are nearer to the exit, and zeroes the tallies again. */
kernel void publish_jams(global const rules *scene, ulong exits, global uint *tallies,
                         global uint *ledger) {
    size_t exit = get_global_id(0);
    if (exit >= exits || scene->agent_count == 0) {
        return;
    }
    uint delay = 0;
    for (uint bin = 0; bin < JAM_BINS; bin++) {
        global uint *tally = tallies + 2 * (exit * JAM_BINS + bin);
        ledger[scene->jam_ledger + exit * JAM_BINS + bin] = delay;
        delay += delay_in_bin(bin, tally[0], tally[1]);
        tally[0] = 0;
        tally[1] = 0;
    }
}

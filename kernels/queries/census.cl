/* The host's questions about who is near. */

/* Counts each agent's neighbours, in id order. `roll` lists everyone. */
kernel void count_neighbours(global const rules *scene, float range, global const uint *bounds,
                             global const float4 *bodies, global const identity *identities,
                             global const sought *roll, global uint *neighbours) {
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        search around = search_round(scene, bounds, bodies, &agents, range);
        intn found = spread_int(0);
        shortlist list;
        while (next_shortlist(&around, &agents, &list)) {
            for (uint k = 0; k < list.count; k++) {
                pair other = meet(&around, &agents, listed(&list, k));
                found += count_of(other.distance2 < spread(range * range));
            }
        }
        for (uint lane = 0; lane < agents.count; lane++) {
            uint place = place_of(roll, scene->agent_count, identities[agents.first + lane].id);
            neighbours[place] = (uint)int_lane_of(found, lane);
        }
    }
}

/* One work-item lists who is within range of a point, after their number. The point stands first in
 * a column of its own. */
kernel void list_near(global const rules *scene, global const float4 *point, float range,
                      global const uint *bounds, global const float4 *bodies,
                      global const identity *identities, global uint *found) {
    if (get_global_id(0) != 0) {
        return;
    }
    share only = {0, 1};
    packet seeker = take_packet(&scene->grid, point, &only);
    seeker.slot = spread_int(-1);
    search around = search_round(scene, bounds, bodies, &seeker, range);
    uint count = 0;
    shortlist list;
    while (next_shortlist(&around, &seeker, &list)) {
        for (uint k = 0; k < list.count; k++) {
            pair other = meet(&around, &seeker, listed(&list, k));
            if (any_lane(other.distance2 <= spread(range * range))) {
                found[++count] = identities[other.slot].id;
            }
        }
    }
    found[0] = count;
}

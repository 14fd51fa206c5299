/* Counts each agent's neighbours, by id. */
kernel void count_neighbours(global const rules *scene, float range, global const uint *bounds,
                             global const float4 *bodies, global const identity *identities,
                             global uint *neighbours) {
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
            neighbours[identities[agents.first + lane].id] = (uint)int_lane_of(found, lane);
        }
    }
}

/* The contact stage measures the overlap that a step begins with. This measures the last state's.
 */
kernel void measure_overlap(global const rules *scene, global const uint *bounds,
                            global const float4 *bodies, global const identity *identities,
                            global uint *worst_overlap) {
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        search around =
            search_round(scene, bounds, bodies, &agents, 2.0F * scene->largest_solid_radius);
        floatn deepest = spread(0.0F);
        shortlist list;
        while (next_shortlist(&around, &agents, &list)) {
            for (uint k = 0; k < list.count; k++) {
                pair other = meet(&around, &agents, listed(&list, k));
                floatn radii = agents.radius + W(bodies[other.slot]);
                if (groups_of(scene)[identities[other.slot].group].solid) {
                    deepest = lanes_max((radii - lanes_sqrt(other.distance2)) / radii, deepest);
                }
            }
        }
        for (uint lane = 0; lane < agents.count; lane++) {
            bool solid = groups_of(scene)[identities[agents.first + lane].group].solid != 0;
            if (solid && lane_of(deepest, lane) > 0.0F) {
                atomic_max(worst_overlap, as_uint(lane_of(deepest, lane)));
            }
        }
    }
}

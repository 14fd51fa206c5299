/* Going through the pieces of wall near a point, each once:
 *
 *     for (wall_walk walls = walk_walls(scene, point); next_walls(&walls, reach);)
 *         for (uint k = walls.first; k < walls.end; k++)
 *             ... pieces_of(scene)[k] ...
 *
 * The world's edges come first. The rest come from the list of the wall map's nearest point or, if
 * that does not reach far enough, from the tree. Most agents are nowhere near a wall, which
 * near_walls tells for all lanes at once. */

typedef struct wall_walk {
    tree_walk others;
    global const sighting *listed; /* the entry that was looked at last */
    float off_point;               /* how far the list's point is */
    bool by_list;
    uint edges_left;
    uint first, end; /* the pieces that were found last */
} wall_walk;

static inline bool has_walls(global const rules *scene) {
    return scene->edge_count > 0 || scene->walls.leaves > 0;
}

/* A place beyond the map is moved onto it, which brings it no further from any piece. */
static inline wall_walk walk_walls(global const rules *scene, vec from) {
    global const wall_map *map = &scene->wall_map;
    vec place = lower(upper((from - map->corner) * map->points_per_unit, zero()), map->last);
    int4 point = convert_int4(place + all_axes(0.5F));
    uint index = (uint)X(point) + (uint)Y(point) * map->row_size + (uint)Z(point) * map->layer_size;
    vec off_point = place - make_vec((float)X(point), (float)Y(point), (float)Z(point));
    wall_walk walk = {walk_tree(&scene->space, boxes_of(scene), scene->walls, from, false),
                      sightings_of(scene) + wall_lists_of(scene)[index],
                      norm(off_point) * map->spacing,
                      false,
                      scene->edge_count,
                      0,
                      0};
    return walk;
}

static inline bool near_an_edge(global const space *world, vec position, float reach) {
    vec room = lower(position - world->walls.low, world->walls.high - position);
    return any_axis(room <= all_axes(reach + world->rounding));
}

/* Finds more pieces, of which some may be within reach. The reach may shrink from call to call. */
ALWAYS_INLINE bool next_walls(wall_walk *walk, float reach) {
    float padded = 1.001F * reach + 1e-6F;
    walk->first = 0;
    walk->end = walk->edges_left;
    walk->edges_left = 0;
    if (walk->end > 0 && near_an_edge(walk->others.world, walk->others.from, padded)) {
        return true;
    }
    float from_point = padded + walk->off_point;
    bool in_tree = walk->others.node != 0;
    walk->by_list = walk->by_list || (!in_tree && from_point < walk->listed->distance);
    if (walk->by_list) {
        walk->listed++;
        walk->first = walk->listed->piece;
        walk->end = walk->first + 1;
        return walk->listed->distance <= from_point;
    }
    bool found = next_leaf(&walk->others, padded * padded);
    walk->first = walk->others.first;
    walk->end = walk->others.end;
    return found;
}

ALWAYS_INLINE floatn least_of_axes(vecn v) {
    return DIMS == 2 ? lanes_min(v.x, v.y) : lanes_min(lanes_min(v.x, v.y), v.z);
}

ALWAYS_INLINE floatn place_on_map(floatn place, float last) {
    return lanes_clamp(place, spread(0.0F), spread(last));
}

/* No piece in the map is nearer than this. */
ALWAYS_INLINE floatn mapped_clearance(global const rules *scene, vecn position) {
    global const wall_map *map = &scene->wall_map;
    vecn place =
        vecn_scale(vecn_subtract(position, spread_vec(map->corner)), spread(map->points_per_unit));
    place.x = place_on_map(place.x, X(map->last));
    place.y = place_on_map(place.y, Y(map->last));
    place.z = place_on_map(place.z, Z(map->last));
    intn x = convert_intn(place.x + 0.5F);
    intn y = convert_intn(place.y + 0.5F);
    intn z = DIMS == 2 ? spread_int(0) : convert_intn(place.z + 0.5F);
    int_lanes index = {x + y * (int)map->row_size + z * (int)map->layer_size};
    float_lanes closest;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        uint list = wall_lists_of(scene)[index.lane[lane]];
        closest.lane[lane] = sightings_of(scene)[list + 1].distance;
    }
    vecn point = {convert_floatn(x), convert_floatn(y), convert_floatn(z)};
    vecn off_point = vecn_subtract(place, point);
    return closest.all - lanes_sqrt(vecn_dot(off_point, off_point)) * map->spacing;
}

/* The lanes that may have a wall within reach. The others have none. */
ALWAYS_INLINE intn near_walls(global const rules *scene, vecn position, floatn reach) {
    floatn room = spread(INFINITY);
    if (scene->walls.leaves > 0) {
        room = mapped_clearance(scene, position);
    }
    if (scene->edge_count > 0) {
        global const space *world = &scene->space;
        floatn to_edge =
            lanes_min(least_of_axes(vecn_subtract(position, spread_vec(world->walls.low))),
                      least_of_axes(vecn_subtract(spread_vec(world->walls.high), position)));
        room = lanes_min(room, to_edge - world->rounding);
    }
    return room <= 1.001F * reach + 1e-6F;
}

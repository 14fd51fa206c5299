/* Sources propose places, the agents rule out those that they stand on, and the end of the stage
 * fills the rest. So no search of the grid is needed, and the order of the agents does not matter.
 */

static inline global source_account *entries_of(const books *all,
                                                global const source_rules *origin) {
    return account_at(all, origin->account);
}

static inline bool is_short_by(const books *all, global const source_rules *origin, ulong steps) {
    global const source_account *account = entries_of(all, origin);
    return account->passages.agents < agents_due(origin->when, account->forgiven, steps);
}

static inline bool owes(const books *all, global const source_rules *origin) {
    return is_short_by(all, origin, all->steps);
}

/* Spots are clear of every wall but a door. */
static inline bool meets_a_door(global const rules *scene, vec position, float radius) {
    for (wall_walk walls = walk_walls(scene, position); next_walls(&walls, radius);) {
        for (uint k = walls.first; k < walls.end; k++) {
            if (clearance_at(position, pieces_of(scene) + k).distance < 0.99F * radius) {
                return true;
            }
        }
    }
    return false;
}

kernel void propose_entries(global const rules *scene, ulong step, global uint *ledger,
                            global entry_try *tries) {
    books all = open_books(scene, step, ledger, 0, 0);
    size_t index = get_global_id(0);
    if (index >= all.places->try_count) {
        return;
    }
    uint number = ((global const uint *)listed_at(&all, all.places->try_owners))[index];
    global const source_rules *origin = source_of(&all, number);
    if (!owes(&all, origin)) {
        return;
    }
    random_draw draw =
        draw_random(scene->seed, (uint)index - origin->first_try, step, STREAM_SOURCE + number);
    global const spot *spots = listed_at(&all, all.places->spots);
    spot chosen = spots[origin->first_spot + (((ulong)draw.word[3] * origin->spot_count) >> 32)];
    vec position = chosen.centre + chosen.half_sides * in_unit_cube(draw);
    position = storable(&scene->space, wrapped(&scene->space, position));
    tries[index].position = position;
    tries[index].has_room =
        scene->door_layout == 0 || !meets_a_door(scene, position, origin->radius.high);
}

static inline bool is_within(global const space *world, vec a, vec b, float distance) {
    return norm2(offset_between(world, a, b)) < distance * distance;
}

static inline bool stands_on(global const space *world, const squad *agents, vec position,
                             float radius) {
    for (uint k = 0; k < agents->count; k++) {
        const journey *self = &agents->members[k];
        if (self->exit == NOBODY && is_within(world, position, self->to, radius + self->radius)) {
            return true;
        }
    }
    return false;
}

/* A source's piece is the box round its spots, padded by its largest radius. */
static inline void rule_out_entries(const books *all, const squad *agents,
                                    global entry_try *tries) {
    global const space *world = &all->scene->space;
    float margin = 1.001F * agents->largest_radius + world->rounding;
    place_search near =
        search_places(all, all->places->source_tree, agents, margin, world->wraps != 0);
    for (global const piece *region; (region = next_place(all, &near));) {
        global const source_rules *origin = source_of(all, region->number);
        float radius = origin->radius.high;
        uint count = owes(all, origin) ? origin->try_count : 0;
        for (uint k = 0; k < count; k++) {
            global entry_try *entry = tries + origin->first_try + k;
            vec gaps = absolute(offset_between(world, agents->middle, entry->position));
            if (!any_axis(gaps > near.reach + all_axes(1.001F * radius)) &&
                stands_on(world, agents, entry->position, radius)) {
                atomic_xchg(&entry->has_room, 0);
            }
        }
    }
}

/* The agents who enter in this step, in the slots from `first` to `end`. */
typedef struct intake {
    register_of_agents columns;
    uint first, end;
    uint next_id;
    uint travellers;
} intake;

static inline bool is_clear_of(const books *all, const intake *newcomers, vec position,
                               float radius) {
    for (uint slot = newcomers->first; slot < newcomers->end; slot++) {
        float4 other = newcomers->columns.bodies[slot];
        if (is_within(&all->scene->space, position, xyz(other), radius + W(other))) {
            return false;
        }
    }
    return true;
}

static inline void admit_from(const books *all, uint number, global const entry_try *tries,
                              intake *newcomers) {
    global const source_rules *origin = source_of(all, number);
    for (uint k = 0; k < origin->try_count && owes(all, origin); k++) {
        if (newcomers->end >= all->places->most_agents || newcomers->next_id >= FIRST_UNUSED_ID) {
            return;
        }
        entry_try entry = tries[origin->first_try + k];
        if (!entry.has_room || !is_clear_of(all, newcomers, entry.position, origin->radius.high)) {
            continue;
        }
        identity who = {newcomers->next_id++, origin->group};
        write_newcomer(all->scene, origin, who, entry.position, &newcomers->columns,
                       newcomers->end++);
        newcomers->travellers += itinerary_of(all, who.group)->progress_memory != NOBODY ? 1 : 0;
        note_passage(all, &entries_of(all, origin)->passages);
        note_event(all, EVENT_ENTERED, who, number, entry.position);
    }
}

/* A different source goes first in each step, so that none starves another that shares its ground.
 */
static inline void admit_newcomers(const books *all, global const entry_try *tries,
                                   intake *newcomers) {
    uint count = all->places->source_tree.item_count;
    for (uint turn = 0; turn < count; turn++) {
        admit_from(all, (uint)((all->steps - 1 + turn) % count), tries, newcomers);
    }
}

/* The contact stage: holds solid bodies back before they overlap, and parts those that do. */

/* Terms are summed as integers, so that their order does not matter. The largest is two radii. */
#define CONTACT_SUM_SCALE 0x1p34F

typedef struct push_sum {
    long x, y, z;
} push_sum;

/* What all of an agent's contacts ask of it. */
typedef struct demands {
    push_sum giving_way, parting;
    float deepest;
    float worst_overlap; /* as a fraction of the two radii */
    bool held, short_of_room, settles;
} demands;

static inline void add_push(push_sum *sum, vec push, float largest_radius) {
    vec scaled = push * (CONTACT_SUM_SCALE / largest_radius);
    sum->x += (long)X(scaled);
    sum->y += (long)Y(scaled);
    sum->z += (long)Z(scaled);
}

static inline vec total_push(push_sum sum, float largest_radius) {
    return make_vec((float)sum.x, (float)sum.y, (float)sum.z) *
           (largest_radius / CONTACT_SUM_SCALE);
}

/* Bodies on one spot part as if they stood at these points. */
static inline vec scattered(global const rules *scene, uint id, ulong step) {
    return in_unit_cube(draw_random(scene->seed, id, step, STREAM_CONTACT));
}

ALWAYS_INLINE demands gather_demands(const solids *all, const solid_body *self,
                                     const contact_list *contacts, ulong step) {
    global const rules *scene = all->scene;
    demands asked = {{0, 0, 0}, {0, 0, 0}, 0.0F, 0.0F, false, false, false};
    contact_search finder;
    for (uint k = 0; k < contacts->count; k++) {
        contact touch = contact_number(all, self, contacts, &finder, k);
        asked.held |=
            dot3(self->displacement, touch.normal) - touch.bound > contact_tolerance(scene, self);
        asked.settles |= touch.passes_on_rest;
        if (touch.shortfall > 0.0F) {
            asked.short_of_room = true;
            add_push(&asked.giving_way, -0.5F * touch.shortfall * touch.normal,
                     scene->largest_solid_radius);
        }
        if (touch.overlap > 0.0F) {
            vec towards = touch.normal;
            if (is_zero(towards)) {
                towards = unit(scattered(scene, touch.id, step) - scattered(scene, self->id, step));
            }
            asked.deepest = larger(asked.deepest, touch.overlap);
            asked.worst_overlap = larger(asked.worst_overlap, touch.overlap / touch.radii);
            add_push(&asked.parting, -0.5F * touch.overlap * towards, scene->largest_solid_radius);
        }
    }
    return asked;
}

/* Overwrites what the vehicle left in the next state. */
static inline void meet_demands(const solids *all, const solid_body *self,
                                const contact_list *contacts, const demands *asked,
                                global float4 *next_body, global float4 *next_motion) {
    global const rules *scene = all->scene;
    float longest = self->max_speed * scene->dt;
    vec displacement = self->displacement;
    if (asked->held) {
        displacement = nearest_allowed(all, self, contacts, displacement);
        *next_motion = with_w(without_dust(displacement / scene->dt), self->max_speed);
    }
    if (asked->short_of_room) {
        vec giving_way = total_push(asked->giving_way, scene->largest_solid_radius);
        displacement =
            nearest_allowed(all, self, contacts, limit(displacement + giving_way, longest));
    }
    if (asked->deepest > 0.0F) {
        vec parting = total_push(asked->parting, scene->largest_solid_radius);
        displacement = limit(displacement + limit(parting, 0.5F * asked->deepest), longest);
    }
    if (has_walls(scene)) {
        mover body = {self->position, zero(), zero(), self->radius, true};
        move_among_walls(scene, &body, displacement);
        displacement = body.moved;
    }
    *next_body = body_after(&scene->space, with_w(self->position, self->radius), displacement);
}

/* Completes the strides that the vehicle began. */
kernel void declare_strides(global const rules *scene, global const identity *identities,
                            global const float4 *wishes, global const vec *memories,
                            global stride *strides) {
    size_t slot = get_global_id(0);
    if (slot >= scene->agent_count) {
        return;
    }
    identity who = identities[slot];
    uint memory = groups_of(scene)[who.group].settled_memory;
    float settled =
        memory == NOBODY ? 0.0F : X(memories[(size_t)who.id * scene->memory_count + memory]);
    strides[slot].heading = with_w(unit(xyz(wishes[slot])), settled);
}

typedef struct packet_contacts {
    uint slots[LANES][CONTACTS_AT_HAND + 1];
    uint counts[LANES];
} packet_contacts;

ALWAYS_INLINE void find_contacts(const solids *all, const packet *agents, packet_contacts *found) {
    floatn max_speed = gather(&all->strides->displacement, 2, agents->slot).w;
    float reach = 0.0F;
    for (uint lane = 0; lane < LANES; lane++) {
        float own =
            contact_reach(all->scene, lane_of(agents->radius, lane), lane_of(max_speed, lane));
        reach = lane_of(max_speed, lane) < 0.0F ? reach : larger(reach, own);
        found->counts[lane] = 0;
    }
    search around = search_round(all->scene, all->bounds, all->bodies, agents, reach);
    shortlist list;
    while (reach > 0.0F && next_shortlist(&around, agents, &list)) {
        for (uint k = 0; k < list.count; k++) {
            pair other = meet(&around, agents, listed(&list, k));
            intn touching = in_contact(all, agents, max_speed, other);
            int_lanes added = {count_of(touching)};
            UNROLLED for (uint lane = 0; lane < LANES; lane++) {
                uint count = found->counts[lane];
                found->slots[lane][count < CONTACTS_AT_HAND ? count : CONTACTS_AT_HAND] =
                    other.slot;
                found->counts[lane] = count + (uint)added.lane[lane];
            }
        }
    }
}

/* `worst_overlap` holds the bits of a float, which order as it does. */
kernel void resolve_contacts(global const rules *scene, ulong step, global const uint *bounds,
                             global const float4 *bodies, global const identity *identities,
                             global const float4 *goals, global const stride *strides,
                             global vec *memories, global float4 *next_bodies,
                             global float4 *next_motions, global uint *worst_overlap) {
    solids all = {scene, bounds, bodies, identities, goals, strides};
    for (share work = share_of(scene->agent_count); work.next < work.end;) {
        packet agents = take_packet(&scene->grid, bodies, &work);
        packet_contacts found;
        find_contacts(&all, &agents, &found);
        for (uint lane = 0; lane < agents.count; lane++) {
            uint slot = agents.first + lane;
            solid_body self = solid_in(&all, slot);
            contact_list contacts = {found.slots[lane], found.counts[lane], slot};
            demands asked = gather_demands(&all, &self, &contacts, step);
            if (asked.held || asked.short_of_room || asked.deepest > 0.0F) {
                meet_demands(&all, &self, &contacts, &asked, next_bodies + slot,
                             next_motions + slot);
            }
            if (asked.worst_overlap > 0.0F) {
                atomic_max(worst_overlap, as_uint(asked.worst_overlap));
            }
            uint memory = groups_of(scene)[identities[slot].group].settled_memory;
            if (memory != NOBODY) {
                bool settles =
                    self.has_goal && (asked.settles || norm(self.goal) < 2.0F * self.radius);
                memories[(size_t)self.id * scene->memory_count + memory] =
                    make_vec(settles ? 1.0F : 0.0F, 0.0F, 0.0F);
            }
        }
    }
}

/* Counting at lines and in areas. */

#define FASTEST_MEASURED 0x1p30F

static inline int move_crosses(const journey *self, global const piece *line) {
    if (!self->wrapped) {
        return crossing_of(line, self->from, self->to);
    }
    int way = crossing_of(line, self->from, self->from + self->moved);
    return way != 0 ? way : crossing_of(line, self->to - self->moved, self->to);
}

/* Sets the line's bit, and says whether it was clear. */
static inline bool crosses_anew(global vec *line_memories, uint line) {
    global float *number =
        (global float *)(line_memories + line / LINES_PER_MEMORY) + line / LINES_PER_NUMBER % 3;
    uint crossed = (uint)clamped(*number, 0.0F, (float)((1U << LINES_PER_NUMBER) - 1));
    uint bit = 1U << (line % LINES_PER_NUMBER);
    *number = (float)(crossed | bit);
    return (crossed & bit) == 0;
}

static inline void count_at_lines(const books *all, const squad *agents, global vec *memories) {
    place_search near = search_places(all, all->places->line_tree, agents, 0.0F, false);
    for (global const piece *line; (line = next_place(all, &near));) {
        global line_account *account =
            account_at(all, place_in(all, all->places->lines, line->number)->account);
        for (uint k = 0; k < agents->count; k++) {
            const journey *self = &agents->members[k];
            int way = move_crosses(self, line);
            if (way == 0) {
                continue;
            }
            add_wide(way > 0 ? &account->forward : &account->backward, 1);
            global vec *own = memories + (size_t)(agents->first + k) * all->scene->memory_count;
            if (crosses_anew(own + itinerary_of(all, self->who.group)->line_memory, line->number)) {
                note_passage(all, &account->passages);
            }
        }
    }
}

static inline bool is_measuring(const books *all, global const place_rules *area) {
    return area->start < all->steps && all->steps <= area->end;
}

static inline void count_in_areas(const books *all, const squad *agents) {
    place_search near = search_places(all, all->places->area_tree, agents, 0.0F, false);
    for (global const piece *shape; (shape = next_place(all, &near));) {
        global const place_rules *area = place_in(all, all->places->areas, shape->number);
        uint present = 0;
        ulong speeds = 0;
        for (uint k = 0; k < agents->count; k++) {
            const journey *self = &agents->members[k];
            if (self->exit == NOBODY && touches_zone(all, shape, area, self->to, zero())) {
                float speed = smaller(norm(self->moved) / all->scene->dt, FASTEST_MEASURED);
                speeds += (ulong)(speed * SPEED_SCALE);
                present++;
            }
        }
        if (present > 0) {
            atomic_add(area_gauge(all, shape->number), present);
        }
        if (speeds > 0 && is_measuring(all, area)) {
            global area_account *account = account_at(all, area->account);
            add_wide(&account->speeds, speeds);
        }
    }
}

static inline void close_area(const books *all, uint number) {
    global const place_rules *area = place_in(all, all->places->areas, number);
    global area_account *account = account_at(all, area->account);
    uint present = *area_gauge(all, number);
    *area_gauge(all, number) = 0;
    account->present = present;
    if (is_measuring(all, area)) {
        account->peak = present > account->peak ? present : account->peak;
        account->steps = wide_from(wide_value(account->steps) + 1);
        account->presence = wide_from(wide_value(account->presence) + present);
    }
    ulong speeds = wide_value(account->speeds);
    if (speeds >= SPEEDS_IN_A_LAP) {
        global area_archive *archive = account_at(all, area->archive);
        account->speeds = wide_from(speeds - SPEEDS_IN_A_LAP);
        archive->laps++;
    }
}

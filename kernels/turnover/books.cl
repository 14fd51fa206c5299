/* Turnover's tables, and the books that it writes in. */

typedef struct books {
    global const rules *scene;
    global const turnover *places;
    ulong steps; /* taken, with this one */
    global uint *ledger;
    global gauges *gauges;
    global event *events; /* null if nobody wants them */
} books;

// NOLINTNEXTLINE(readability-non-const-parameter): it misses what goes into an initialiser
static inline books open_books(global const rules *scene, ulong step, global uint *ledger,
                               global gauges *readings, global event *events) {
    books opened = {scene, table_at(scene, scene->turnover), step + 1, ledger, readings, events};
    return opened;
}

static inline global const void *listed_at(const books *all, ulong offset) {
    return (global const char *)all->places + offset;
}

static inline global const itinerary *itinerary_of(const books *all, uint kin) {
    return (global const itinerary *)listed_at(all, all->places->itineraries) + kin;
}

static inline global const place_rules *place_in(const books *all, ulong list, uint number) {
    return (global const place_rules *)listed_at(all, list) + number;
}

static inline global const source_rules *source_of(const books *all, uint number) {
    return (global const source_rules *)listed_at(all, all->places->sources) + number;
}

static inline global const piece *place_piece(const books *all, uint item) {
    return (global const piece *)listed_at(all, all->places->pieces) + item;
}

static inline tree_walk walk_places(const books *all, tree kind, vec from, bool wraps) {
    return walk_tree(&all->scene->space, listed_at(all, all->places->boxes), kind, from, wraps);
}

static inline global void *account_at(const books *all, uint word) {
    return all->ledger + word;
}

static inline global uint *area_gauge(const books *all, uint area) {
    return (global uint *)(all->gauges + 1) + area;
}

static inline global uint *gathering_gauge(const books *all, uint gathering) {
    return area_gauge(all, all->places->area_tree.item_count) + gathering;
}

static inline global uint *gathering_account(const books *all, uint gathering) {
    return all->ledger + ((global const uint *)listed_at(all, all->places->gatherings))[gathering];
}

/* All who pass in one step write the same steps, so their order does not matter. */
static inline void note_passage(const books *all, global passage_account *account) {
    if (atomic_inc(&account->agents) == 0) {
        account->first = wide_from(all->steps);
    }
    wide now = wide_from(all->steps);
    atomic_xchg(&account->last.low, now.low);
    atomic_xchg(&account->last.high, now.high);
}

/* The host puts them in order. */
static inline void note_event(const books *all, uint kind, identity who, uint place, vec position) {
    if (all->events) {
        event noted = {position, who, kind, place};
        all->events[atomic_inc(&all->gauges->events)] = noted;
    }
}

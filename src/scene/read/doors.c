/* Doors, and the layouts that their schedules take them through. */
#include "scene/read/reader.h"

#include "scene/doors.h"
#include "scene/scene_limits.h"

#include <stdlib.h>
#include <string.h>

typedef struct door_event {
    uint64_t step;
    uint32_t order; /* as written */
    uint32_t door;
    bool is_open;
} door_event;

typedef struct door_events {
    door_event *at;
    uint32_t count;
} door_events;

/* The first step that begins no earlier than a moment. */
static uint64_t first_step_from(const throng_scene *scene, double time) {
    double from_clock = ceil((time - scene->clock.time) / scene->dt - 1e-6);
    return (uint64_t)greater((double)scene->clock.step + from_clock, 0);
}

static throng_status read_schedule(const scene_reader *reader, const node *list, uint32_t door,
                                   door_events *events) {
    throng_error *error = reader->error;
    TRY(check_list(list, "a list such as [{at: 10, open: false}]", error));
    double latest = -1;
    for (const node *item = list->first; item; item = item->next) {
        TRY(check_keys(item, NAMES("at", "open"), error));
        TRY(require_keys(item, NAMES("at", "open"), error));
        double time = 0;
        door_event event = {.order = events->count, .door = door};
        TRY(read_number(node_get(item, "at"), &size_number, &time, error));
        TRY(read_switch(node_get(item, "open"), &event.is_open, error));
        if (time <= latest) {
            return FAIL_AT(error, node_get(item, "at"),
                           "expected a time after the one before, which is %g", latest);
        }
        latest = time;
        event.step = first_step_from(reader->scene, time);
        events->at[events->count++] = event;
    }
    return THRONG_OK;
}

static throng_status read_door(const scene_reader *reader, const node *map, uint32_t number,
                               door_events *events) {
    throng_error *error = reader->error;
    scene_door *door = &reader->scene->doors[number];
    TRY(check_keys(map, NAMES("from", "to", "open", "schedule"), error));
    TRY(require_keys(map, NAMES("from", "to"), error));
    TRY(read_point(reader, node_get(map, "from"), door->ends[0]));
    TRY(read_point(reader, node_get(map, "to"), door->ends[1]));
    if (squared_distance(door->ends[0], door->ends[1]) < 1e-8) {
        return FAIL_EXPECTED(error, node_get(map, "to"), "a point at least 0.0001 from \"from\"");
    }
    door_event at_first = {.order = events->count, .door = number, .is_open = true};
    TRY(read_switch(node_get(map, "open"), &at_first.is_open, error));
    events->at[events->count++] = at_first;
    const node *schedule = node_get(map, "schedule");
    return schedule ? read_schedule(reader, schedule, number, events) : THRONG_OK;
}

static int compare_events(const void *left, const void *right) {
    const door_event *a = left;
    const door_event *b = right;
    return a->step != b->step ? (a->step > b->step) - (a->step < b->step)
                              : (a->order > b->order) - (a->order < b->order);
}

static throng_status list_layouts(const scene_reader *reader, const node *map, door_events events,
                                  door_schedule *out) {
    size_t doors = reader->scene->door_count;
    size_t most = events.count < MAX_DOOR_LAYOUTS ? events.count + 1 : MAX_DOOR_LAYOUTS;
    bool *layouts = arena_allocate(reader->scene->storage, most, doors * sizeof(bool));
    bool *closed = arena_allocate(reader->scratch, doors, sizeof(bool));
    door_change *changes = arena_allocate(reader->scene->storage, events.count, sizeof *changes);
    if (!layouts || !closed || !changes) {
        return fail_memory(reader->error);
    }
    *out = (door_schedule){.closed = layouts, .layout_count = 1, .changes = changes};
    qsort(events.at, events.count, sizeof *events.at, compare_events);
    uint64_t digests[MAX_DOOR_LAYOUTS] = {0}; /* to spare most comparisons */
    uint64_t digest = 0;
    for (uint32_t i = 0; i < events.count; i++) {
        uint32_t door = events.at[i].door;
        digest ^= closed[door] == events.at[i].is_open ? digest_word(0, door) : 0;
        closed[door] = !events.at[i].is_open;
        if (i + 1 < events.count && events.at[i + 1].step == events.at[i].step) {
            continue;
        }
        uint32_t layout = 0;
        while (
            layout < out->layout_count &&
            (digests[layout] != digest || memcmp(layouts + layout * doors, closed, doors) != 0)) {
            layout++;
        }
        if (layout == MAX_DOOR_LAYOUTS) {
            return FAIL_AT(reader->error, map,
                           "the schedules make more sets of closed doors than the limit of %d",
                           MAX_DOOR_LAYOUTS);
        }
        if (layout == out->layout_count) {
            digests[layout] = digest;
            memcpy(layouts + out->layout_count++ * doors, closed, doors);
        }
        if (out->change_count == 0 || changes[out->change_count - 1].layout != layout) {
            changes[out->change_count++] = (door_change){events.at[i].step, layout};
        }
    }
    return THRONG_OK;
}

throng_status read_doors(const scene_reader *reader, const node *map) {
    if (!map) {
        return THRONG_OK;
    }
    throng_scene *scene = reader->scene;
    name_index names = {0};
    void *places = NULL;
    TRY(read_places(reader, map, sizeof *scene->doors, &places, &names));
    scene->doors = places;
    if (map->first && scene->dims != 2) {
        return FAIL_AT(reader->error, map, "doors work in 2D only, and dims is 3");
    }
    size_t most_events = 0;
    for (const node *entry = map->first; entry; entry = entry->next) {
        const node *schedule = node_get(entry, "schedule");
        most_events += 1 + (schedule ? node_count(schedule) : 0);
    }
    if (most_events - node_count(map) > MAX_DOOR_CHANGES) {
        return FAIL_AT(reader->error, map, "the schedules have more entries than the limit of %d",
                       MAX_DOOR_CHANGES);
    }
    door_events events = {arena_allocate(reader->scratch, most_events, sizeof(door_event)), 0};
    scene->schedule = arena_allocate(scene->storage, 1, sizeof *scene->schedule);
    if (!events.at || !scene->schedule) {
        return fail_memory(reader->error);
    }
    for (const node *entry = map->first; entry; entry = entry->next) {
        TRY(read_door(reader, entry, scene->door_count++, &events));
    }
    return scene->door_count > 0 ? list_layouts(reader, map, events, scene->schedule) : THRONG_OK;
}

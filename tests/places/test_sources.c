/* Sources, and what must hold of any world whose agents come and go. */
#include "scene/timetable.h"
#include "support/outcomes.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CPU THRONG_BACKEND_CPU

TEST(a_source_keeps_to_its_timetable) {
    throng_world *world = make_world("dt: 0.05\nworld: {min: [0, 0], max: [90, 90]}\n"
                                     "sources:\n"
                                     "  window: {group: a, rate: 2, start: 1, end: 11}\n"
                                     "  burst: {group: a, rate: 1000, total: 130}\n"
                                     "  slow: {group: a, rate: 0.1}\n"
                                     "groups: [name: a]",
                                     CPU);
    step_world(world, 20);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 0).agents, 0);
    assert_near(tally_of(world, THRONG_PLACE_SOURCE, 1).last_time, 0.15, 1e-12);
    step_world(world, 100);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 0).agents, 10);
    step_world(world, 480);
    throng_tally window = tally_of(world, THRONG_PLACE_SOURCE, 0);
    assert_int_equal(window.agents, 20);
    assert_near(window.first_time, 1.05, 1e-12);
    assert_near(window.last_time, 10.55, 1e-12);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 1).agents, 130);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 2).agents, 3);
    assert_int_equal(outcome_of(world).entered, 153);
    throng_world_destroy(world);
}

TEST(blocked_sources_wait_and_then_share_the_room_until_they_have_caught_up) {
    throng_world *world =
        make_world("dt: 0.1\nsources:\n"
                   "  one: &door {group: a, box: {min: [0, 0], max: [0, 0]}, rate: 2, end: 10}\n"
                   "  two: *door\n"
                   "groups:\n"
                   "- {name: a, radius: 0.2, behaviours: &go [move: {velocity: [1.5, 0]}]}\n"
                   "- {name: plug, agents: [position: [0, 0]], start_delay: 12, behaviours: *go}",
                   CPU);
    step_world(world, 120);
    assert_int_equal(outcome_of(world).entered, 0);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 0).waiting, 20);
    step_world(world, 60);
    assert_between((double)tally_of(world, THRONG_PLACE_SOURCE, 0).agents, 8, 12);
    assert_between((double)tally_of(world, THRONG_PLACE_SOURCE, 1).agents, 8, 12);
    step_world(world, 100);
    assert_int_equal(outcome_of(world).entered, 40);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 1).waiting, 0);
    throng_world_destroy(world);
}

TEST(a_source_fills_its_region_and_keeps_clear_of_walls_and_bodies) {
    throng_world *world =
        make_world("world: {min: [0, 0], max: [10, 10], edges: [wrap, bounce]}\n"
                   "obstacles: [sphere: {centre: [2, 3], radius: 1}]\n"
                   "sources: {s: {group: a, sphere: {centre: [1, 2], radius: 3}, rate: 500}}\n"
                   "groups: [{name: a, radius: {min: 0.09, max: 0.1}}]",
                   CPU);
    step_world(world, 200);
    population all = read_agents(world);
    assert_between(all.count, 300, 500);
    for (uint32_t i = 0; i < all.count; i++) {
        const double *at = all.agents[i].position;
        double radius = all.agents[i].radius;
        assert_between(at[0], 0, 10);
        assert_between(at[1], radius, 10);
        assert_between(hypot(remainder(at[0] - 1, 10), at[1] - 2), 0, 3);
        assert_between(hypot(at[0] - 2, at[1] - 3), 1 + radius, 10);
        for (uint32_t j = 0; j < i; j++) {
            const double *other = all.agents[j].position;
            assert_between(hypot(remainder(at[0] - other[0], 10), at[1] - other[1]),
                           radius + all.agents[j].radius - 1e-6, 10);
        }
    }
    population_destroy(&all);
    throng_world_destroy(world);
}

#define BIRDS                                                                                      \
    "dims: 3\nworld: {min: [0, 0, 0], max: [50, 50, 50]}\n"                                        \
    "groups: [{name: a, radius: {mean: 0.3, sd: 0.05}, max_speed: {min: 2, max: 4},\n"             \
    "  start_delay: {mean: 9, sd: 2}, spawn: {speed: 1.5}, behaviours: [wander_jitter], count: "

TEST(newcomers_are_drawn_as_the_first_agents_are) {
    throng_world *spawned = make_world(BIRDS "200}]", CPU);
    throng_world *entered = make_world(BIRDS "0}]\nsources: {s: {group: a, rate: 10000}}", CPU);
    step_world(entered, 1);
    population first = read_agents(spawned);
    population later = read_agents(entered);
    assert_int_equal(later.count, 200);
    assert_int_equal(later.memory_count, first.memory_count);
    for (uint32_t i = 0; i < 200; i++) {
        assert_near(later.agents[i].radius, first.agents[i].radius, 1e-6);
        assert_near(later.agents[i].max_speed, first.agents[i].max_speed, 1e-6);
        assert_near(distance_between(later.agents[i].velocity, first.agents[i].velocity), 0, 1e-5);
    }
    for (uint32_t k = 0; k < 200 * first.memory_count; k++) {
        assert_near(distance_between(later.memories[k].value, first.memories[k].value), 0, 1e-5);
    }
    population_destroy(&first);
    population_destroy(&later);
    throng_world_destroy(spawned);
    throng_world_destroy(entered);
}

static char *random_flow(uint64_t seed) {
    text_builder scene = {0};
    append(&scene, "dt: %f\nseed: %u\n", random_between(&seed, 0.05, 0.2), random_below(&seed, 99));
    append(&scene, "world: {min: [0, 0], max: [12, 8], edges: [bounce, %s]}\n",
           random_below(&seed, 2) ? "wrap" : "bounce");
    append(&scene, "exits: {a: {box: {min: [10, 0], max: [12, %f]}},\n",
           random_between(&seed, 4, 8));
    append(&scene, "  b: {sphere: {centre: [6, 6], radius: %f}}}\n", random_between(&seed, 0.3, 2));
    append(&scene, "sources: {s: {group: walkers, box: {min: [0, 0], max: [2, 8]}, rate: %f},\n",
           random_between(&seed, 5, 60));
    append(&scene, "  t: {group: strays, rate: %f, total: 40, velocity: [1, 1]}}\n",
           random_between(&seed, 1, 30));
    append(&scene,
           "lines: {l: {from: [5, 0], to: [5, 8]}}\n"
           "areas: {m: {sphere: {centre: [5, 4], radius: 3}, start: 1}}\n"
           "groups:\n"
           "- {name: walkers, count: %u, radius: {mean: 0.2, sd: 0.02}, solid: true, exits: a,\n"
           "   start_delay: {min: 0, max: 1}, behaviours: [seek: {target: [11, 2]}]}\n"
           "- {name: strays, exits: [a, b], behaviours: [wander_jitter, separation,\n"
           "   arrive: {target: walkers, weight: 0.1}]}",
           random_below(&seed, 40));
    return scene.data;
}

/* Everything that a host can learn of a run, as text. */
typedef struct chronicle {
    text_builder text;
    uint64_t next_id;
    bool present[4096];
} chronicle;

static void follow_events(throng_world *world, chronicle *story) {
    event_list events = events_of(world);
    for (const throng_event *one = events.at; one < events.at + events.count; one++) {
        append(&story->text, "%u %u %d %u %a\n", (unsigned)one->step, (unsigned)one->agent,
               one->kind, one->place, one->position[0]);
        assert_true(one->agent < COUNT_OF(story->present));
        assert_int_equal(story->present[one->agent], one->kind != THRONG_EVENT_ENTERED);
        story->present[one->agent] = one->kind != THRONG_EVENT_EXITED;
        if (one->kind == THRONG_EVENT_ENTERED) {
            assert_int_equal(one->agent, story->next_id++);
        }
    }
}

static void assert_conserved(throng_world *world, const chronicle *story, uint64_t initial) {
    throng_outcome outcome = outcome_of(world);
    population all = read_agents(world);
    assert_int_equal(all.count, initial + outcome.entered - outcome.exited);
    assert_int_equal(story->next_id, initial + outcome.entered);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_true(story->present[all.agents[i].id]);
        assert_true(i == 0 || all.agents[i].id > all.agents[i - 1].id);
    }
    population_destroy(&all);
}

static char *tell(const char *scene, throng_backend kind, uint32_t batch) {
    throng_world *world = make_eventful_world(scene, kind);
    const uint64_t initial = info_of(world).agents;
    chronicle story = {.next_id = initial};
    memset(story.present, true, initial);
    for (uint32_t done = 0; done < 120; done += batch) {
        step_world(world, batch);
        follow_events(world, &story);
        assert_conserved(world, &story, initial);
    }
    throng_tally area = tally_of(world, THRONG_PLACE_AREA, 0);
    assert_true(outcome_of(world).exited > 10 && area.mean_speed > 0);
    append(&story.text, "%a %a %u\n", area.mean_density, area.mean_speed,
           (unsigned)tally_of(world, THRONG_PLACE_LINE, 0).agents);

    throng_world *unwatched = make_world(scene, kind);
    step_world(unwatched, 120);
    uint64_t hash = summarise_world(world).hash;
    assert_int_equal(summarise_world(unwatched).hash, hash);
    append(&story.text, "%llx\n", (unsigned long long)hash);
    throng_world_destroy(unwatched);
    throng_world_destroy(world);
    return story.text.data;
}

TEST(agents_are_conserved_and_a_run_is_the_same_however_and_wherever_it_is_stepped) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        char *scene = random_flow(seed);
        char *expected = tell(scene, CPU, 1);
        for (size_t k = 0; k < kernel_backend_count; k++) {
            char *found = tell(scene, test_backends[k], seed % 2 ? 120 : 8);
            assert_true(strcmp(found, expected) == 0);
            free(found);
        }
        free(expected);
        free(scene);
    }
}

/* 0 under a sanitizer, which has a heap of its own. */
static size_t bytes_on_heap(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(buffers_stay_flat_while_thousands_pass_through) {
    throng_world *world = make_world(
        "dt: 0.1\nexits: {out: {box: {min: [3, 0], max: [4, 40]}}}\n"
        "sources: {s: {group: a, box: {min: [0, 0], max: [1, 40]}, rate: 50, velocity: [3, 0]}}\n"
        "groups: [{name: a, radius: 0.1, exits: out}]",
        CPU);
    step_world(world, 200);
    size_t early = bytes_on_heap();
    step_world(world, 4000);
    assert_int_equal(bytes_on_heap(), early);
    assert_int_equal(outcome_of(world).entered, 21000);
    assert_between(info_of(world).agents, 30, 60);
    throng_world_destroy(world);
}

TEST(an_edited_timetable_owes_nothing_for_the_past) {
    throng_scene *old = make_scene(BIRDS "0}]\nsources: {s: {group: a, rate: 1}}");
    throng_scene *fresh = make_scene(
        BIRDS "0}]\nsources: {t: {group: a, rate: 2, end: 110}, s: {group: a, rate: 50}}");
    uint32_t *ledger = calloc(fresh->ledger_words, sizeof *ledger);
    carry_timetables_over(old, fresh, 5000, ledger);
    const uint32_t expected[2][2] = {{0, 20}, {100, 1100}};
    for (int k = 0; k < 2; k++) {
        const source_account *account = (const void *)(ledger + fresh->sources[k].account);
        timetable when = timetable_of(fresh, &fresh->sources[k]);
        assert_int_equal(agents_due(when, account->forgiven, 5000), expected[k][0]);
        assert_int_equal(agents_due(when, account->forgiven, 6000), expected[k][1]);
    }
    free(ledger);
    throng_scene_destroy(old);
    throng_scene_destroy(fresh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_keeps_to_its_timetable),
        cmocka_unit_test(blocked_sources_wait_and_then_share_the_room_until_they_have_caught_up),
        cmocka_unit_test(a_source_fills_its_region_and_keeps_clear_of_walls_and_bodies),
        cmocka_unit_test(buffers_stay_flat_while_thousands_pass_through),
        cmocka_unit_test(an_edited_timetable_owes_nothing_for_the_past),
        cmocka_unit_test(newcomers_are_drawn_as_the_first_agents_are),
        cmocka_unit_test(
            agents_are_conserved_and_a_run_is_the_same_however_and_wherever_it_is_stepped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

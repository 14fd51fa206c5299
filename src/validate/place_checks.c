/* The checks of exits, lines and areas. */
#include "validate/turnover.h"

#include "support/error.h"
#include "support/memory.h"

static const scene_group *group_at(const audit *review, uint32_t index) {
    return &review->scene->groups[review->step->before.agents[index].group];
}

/* ---- Exits ----------------------------------------------------------------------------------- */

static void check_leaving(const audit *review, uint32_t index) {
    const observed_step *step = review->step;
    const scene_journey *journey = &group_at(review, index)->journey;
    span touched = {0};
    for (uint32_t k = 0; k < journey->exit_count; k++) {
        const scene_zone *exit = &review->scene->exits[journey->exits[k]];
        add_span(&touched, span_of(touches_zone(review->scene, exit, &review->moves[index])));
    }
    comparison all = {.check = &review->checks[CHECK_EXITS]};
    span leaves = {touched.least > 0, touched.most > 0};
    compare_exactly(&all, "leaves", settle(&all, leaves, step->has_left[index]),
                    step->has_left[index]);
    record_comparison(&all, step->before.step, step->before.agents[index].id);
}

/* Adds a leaver to each exit that it may have left by. False if there is none. */
static bool count_leaver(const audit *review, uint32_t index, span *by_exit) {
    uint32_t candidates = 0;
    for (uint32_t exit = 0; exit < review->scene->exit_count; exit++) {
        if (!is_bound_for(group_at(review, index), exit)) {
            continue;
        }
        span touched = span_of(
            touches_zone(review->scene, &review->scene->exits[exit], &review->moves[index]));
        add_span(&by_exit[exit], (span){candidates == 0 ? touched.least : 0, touched.most});
        candidates += touched.most > 0;
        if (touched.least > 0) {
            break;
        }
    }
    return candidates > 0;
}

throng_status check_exits(const audit *review, throng_error *error) {
    const observed_step *step = review->step;
    const throng_scene *scene = review->scene;
    span *by_exit = memory_zeroed((size_t)scene->exit_count + 1, sizeof *by_exit);
    if (!by_exit) {
        return fail_memory(error);
    }
    double leavers = 0;
    for (uint32_t index = 0; index < step->before.count; index++) {
        if (group_at(review, index)->journey.exit_count > 0) {
            check_leaving(review, index);
        }
        leavers += step->has_left[index] && count_leaver(review, index, by_exit);
    }
    double counted = 0;
    for (uint32_t exit = 0; exit < scene->exit_count; exit++) {
        passage_account expected =
            *(passage_account *)account_in(&step->before, scene->exits[exit].account);
        const passage_account *found = account_in(&step->after, scene->exits[exit].account);
        comparison all = {.check = &review->checks[CHECK_EXITS]};
        double more = (double)found->agents - expected.agents;
        add_passages(&expected, settle(&all, by_exit[exit], more), review->steps);
        compare_passages(&all, exit, expected, *found);
        counted += more;
        if (exit + 1 == scene->exit_count) {
            compare_exactly(&all, "agents counted at all exits", leavers, counted);
        }
        record_comparison(&all, step->before.step, 0);
    }
    memory_release(by_exit);
    return THRONG_OK;
}

/* ---- Lines ----------------------------------------------------------------------------------- */

typedef struct line_tally {
    span forward, backward, first_crossings;
} line_tally;

static void tally_crossing(const audit *review, uint32_t line, uint32_t index, line_tally *tally) {
    const observed_step *step = review->step;
    const scene_group *group = group_at(review, index);
    crossing made = cross_line(&review->scene->lines[line], &review->moves[index]);
    span forward = span_of(made.forward);
    span backward = span_of(made.backward);
    add_span(&tally->forward, forward);
    add_span(&tally->backward, backward);

    bool had_crossed = has_crossed(group, memories_at(&step->before, index), line);
    span crosses = {fmax(forward.least, backward.least), fmax(forward.most, backward.most)};
    if (step->has_left[index]) {
        add_span(&tally->first_crossings, had_crossed ? (span){0} : crosses);
        return;
    }
    bool found = has_crossed(group, memories_at(&step->moved, index), line);
    if (crosses.most > 0 || found != had_crossed) {
        comparison all = {.check = &review->checks[CHECK_LINES]};
        bool expected = had_crossed || settle(&all, crosses, found) > 0;
        compare_count(&all, "has crossed", line, expected, found);
        record_comparison(&all, step->before.step, step->before.agents[index].id);
        add_span(&tally->first_crossings, (span){expected - had_crossed, expected - had_crossed});
    }
}

static void check_line(const audit *review, uint32_t line) {
    const observed_step *step = review->step;
    line_tally tally = {0};
    for (uint32_t index = 0; index < step->before.count; index++) {
        tally_crossing(review, line, index, &tally);
    }
    uint32_t word = review->scene->lines[line].account;
    line_account expected = *(line_account *)account_in(&step->before, word);
    const line_account *found = account_in(&step->after, word);
    comparison all = {.check = &review->checks[CHECK_LINES]};
    double more = (double)found->passages.agents - expected.passages.agents;
    add_passages(&expected.passages, settle(&all, tally.first_crossings, more), review->steps);
    uint32_t forward = settle(&all, tally.forward, growth(expected.forward, found->forward));
    uint32_t backward = settle(&all, tally.backward, growth(expected.backward, found->backward));
    add_crossings(&expected, forward, backward);

    compare_passages(&all, line, expected.passages, found->passages);
    compare_wide(&all, "forward crossings", line, expected.forward, found->forward);
    compare_wide(&all, "backward crossings", line, expected.backward, found->backward);
    record_comparison(&all, step->before.step, 0);
}

void check_lines(const audit *review) {
    for (uint32_t line = 0; line < review->scene->line_count; line++) {
        check_line(review, line);
    }
}

/* ---- Areas ----------------------------------------------------------------------------------- */

/* The ends of a move are exact, so only a wrapped one is as coarse as the grain. */
static span speed_span(const throng_scene *scene, const agent_move *move) {
    double distance = length(move->delta);
    double blur = rounding_of(distance) + (move->part_count > 1 ? move->grain : 0);
    return (span){speed_in_units(scene, distance - blur), speed_in_units(scene, distance + blur)};
}

static void check_area(const audit *review, uint32_t number) {
    const observed_step *step = review->step;
    const scene_area *area = &review->scene->areas[number];
    span present = {0};
    span speeds = {0};
    for (uint32_t index = 0; index < step->before.count; index++) {
        span inside = span_of(ends_in_zone(review->scene, &area->zone, &review->moves[index]));
        if (inside.most > 0 && !step->has_left[index]) {
            span speed = speed_span(review->scene, &review->moves[index]);
            add_span(&present, inside);
            add_span(&speeds, (span){inside.least * speed.least, speed.most});
        }
    }
    area_account expected = *(area_account *)account_in(&step->before, area->zone.account);
    const area_account *found = account_in(&step->after, area->zone.account);
    comparison all = {.check = &review->checks[CHECK_AREAS]};
    double sum = clamp(growth(expected.speeds, found->speeds), speeds.least, speeds.most);
    add_presence(review->scene, area, &expected, settle(&all, present, found->present),
                 (uint64_t)sum, review->steps);

    compare_count(&all, "agents present", number, expected.present, found->present);
    compare_count(&all, "peak", number, expected.peak, found->peak);
    compare_wide(&all, "steps measured", number, expected.steps, found->steps);
    compare_wide(&all, "sum of agents", number, expected.presence, found->presence);
    compare_wide(&all, "sum of speeds", number, expected.speeds, found->speeds);
    record_comparison(&all, step->before.step, 0);
}

void check_areas(const audit *review) {
    for (uint32_t number = 0; number < review->scene->area_count; number++) {
        check_area(review, number);
    }
}

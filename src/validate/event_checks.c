/* The check of events: each must tell of something that the back end did, and none may be missing.
 * Whether it should have done it is for the other checks. */
#include "validate/turnover.h"

#include "backend/reference/step.h"
#include "backend/reference/turnover/progress.h"

/* The events that are still to be accounted for, which are in order of agent and then kind. */
typedef struct event_reader {
    const audit *review;
    const throng_event *next;
    size_t left;
} event_reader;

/* Where an event has no place that can be told, or may have any. */
#define ANY_PLACE NOT_FOUND

static void expect_event(event_reader *reader, throng_event_kind kind, const agent_state *agent,
                         span due, uint32_t place) {
    const throng_event *event = reader->next;
    bool is_given = reader->left > 0 && event->agent == agent->id && event->kind == kind;
    if (!is_given && due.most == 0) {
        return;
    }
    comparison all = {.check = &reader->review->checks[CHECK_EVENTS]};
    compare_count(&all, "events of a kind", kind, settle(&all, due, is_given), is_given);
    if (is_given) {
        compare_exactly(&all, "step", (double)reader->review->steps, (double)event->step);
        compare_exactly(&all, "group", agent->group, event->group);
        compare_exactly(&all, "place", place == ANY_PLACE ? event->place : place, event->place);
        compare(&all, "position", vec_load(agent->position), vec_load(event->position), 1);
        reader->next++;
        reader->left--;
    }
    record_comparison(&all, reader->review->step->before.step, agent->id);
}

/* Without passages, an agent's goal is known only if it is in the sample. */
static bool find_its_goal(const observed_step *step, situation *at, bool *has_goal, vec *goal) {
    if (step->has_passages) {
        *has_goal = step->around.passages[at->index].has_goal;
        *goal = vec_load(step->around.passages[at->index].goal);
        return true;
    }
    id_list sample = {step->ids, sizeof *step->ids, step->sample_count};
    uint32_t sampled = id_list_find(sample, at->id);
    if (sampled != NOT_FOUND) {
        recall(at, memories_at(&step->moved, at->index));
        *has_goal = find_goal(at, step->traces[sampled].tier, goal);
    }
    return sampled != NOT_FOUND;
}

/* Memories show an arrival, unless the agent set off afresh and arrived again in one step. */
static finding ends_its_route(const audit *review, situation *at) {
    const agent_memory *moved = memories_at(&review->step->moved, at->index);
    bool has = has_arrived(at->group, moved);
    if (!has || !has_arrived(at->group, memories_at(at->everyone, at->index))) {
        return (finding){.holds = has};
    }
    bool arrives = review_progress(at, &review->moves[at->index], moved).arrives;
    return (finding){arrives, at->calls.count > 0};
}

static void expect_arrival(event_reader *reader, situation *at) {
    const observed_step *step = reader->review->step;
    const agent_state *agent = &step->moved.agents[at->index];
    finding arrives = {0};
    bool has_goal = false;
    vec goal;
    if (at->group->journey.route_memory != NO_MEMORY) {
        arrives = ends_its_route(reader->review, at);
    } else if (find_its_goal(step, at, &has_goal, &goal)) {
        arrives.holds = has_goal && comes_within_reach(at, &reader->review->moves[at->index], goal);
        arrives.is_close = at->calls.count > 0;
    } else {
        const throng_event *event = reader->next;
        arrives.holds =
            reader->left > 0 && event->agent == agent->id && event->kind == THRONG_EVENT_ARRIVED;
    }
    expect_event(reader, THRONG_EVENT_ARRIVED, agent, span_of(arrives), 0);
}

static void expect_departure(event_reader *reader, situation *at) {
    const observed_step *step = reader->review->step;
    bool has_left = step->has_left[at->index];
    at->calls = (close_calls){0};
    uint32_t exit = has_left ? exit_taken(at, &reader->review->moves[at->index]) : NO_EXIT;
    expect_event(reader, THRONG_EVENT_EXITED, &step->moved.agents[at->index],
                 (span){has_left, has_left},
                 exit == NO_EXIT || at->calls.count > 0 ? ANY_PLACE : exit);
}

void check_events(const audit *review) {
    const observed_step *step = review->step;
    event_reader reader = {review, step->events->items, step->events->count};
    for (uint32_t index = 0; index < step->before.count; index++) {
        situation at;
        situate_alone(&at, &step->around, &step->before, index);
        expect_arrival(&reader, &at);
        expect_departure(&reader, &at);
    }
    for (uint32_t index = review->first_entrant; index < step->after.count; index++) {
        expect_event(&reader, THRONG_EVENT_ENTERED, &step->after.agents[index], (span){1, 1},
                     review->origins[index]);
    }
    comparison all = {.check = &review->checks[CHECK_EVENTS]};
    compare_exactly(&all, "events left over", 0, (double)reader.left);
    record_comparison(&all, step->before.step, reader.left > 0 ? (uint32_t)reader.next->agent : 0);
}

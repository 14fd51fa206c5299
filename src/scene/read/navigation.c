/* Gives each `navigate` its routes, and refuses goals that cannot be reached. */
#include "scene/read/reader.h"

#include "routing/planner.h"
#include "scene/geometry/outlines.h"
#include "scene/spawn/ground.h"
#include "support/array.h"
#include "support/list.h"
#include "support/memory.h"

#include <stdio.h>

/* What all of a scene's navigators share. */
typedef struct navigation {
    route_planner planner;
    free_space space; /* made when it is first needed */
    allowance draws;
    growing_array navigators;
} navigation;

typedef struct navigator {
    const scene_reader *reader;
    navigation *shared;
    const group_entry *entry;
    scene_behaviour *behaviour;
    route_request request;
} navigator;

/* The key that names the goal, or else the behaviour itself. */
static const node *goal_node(const navigator *self) {
    const node *item = self->behaviour->written;
    const node *goal = node_get(item->first, self->behaviour->exit_count > 0 ? "to" : "target");
    return goal ? goal : item;
}

static bool has_own_targets(const navigator *self) {
    return self->behaviour->targets[0].kind == TARGET_OWN;
}

static void find_radii(navigator *self) {
    const scene_group *group = self->entry->group;
    const group_origin *origin = group->origin;
    bool uses_groups = !origin->listed || group->count == 0 || group->has_source ||
                       node_get(self->entry->map, "radius");
    double smallest = INFINITY;
    double largest = 0;
    for (uint32_t i = 0; origin->listed && i < group->count; i++) {
        double own = origin->listed[i].radius;
        uses_groups |= own == 0;
        smallest = own > 0 ? lesser(smallest, own) : smallest;
        largest = greater(largest, own);
    }
    self->request.smallest_radius = uses_groups ? lesser(smallest, origin->radius.low) : smallest;
    self->request.largest_radius = uses_groups ? greater(largest, origin->radius.high) : largest;
}

/* ---- Destinations ---------------------------------------------------------------------------- */

static route_destination destination_at(const throng_scene *scene, const double point[3]) {
    /* Adding zero makes one zero of two. */
    return (route_destination){
        {(float)(point[0] - scene->origin[0]) + 0.0F, (float)(point[1] - scene->origin[1]) + 0.0F}};
}

static int compare_destinations(const void *left, const void *right) {
    const float *a = ((const route_destination *)left)->point;
    const float *b = ((const route_destination *)right)->point;
    return a[0] != b[0] ? compare_numbers(a[0], b[0]) : compare_numbers(a[1], b[1]);
}

/* Those of the agents that the scene lists, and those that the group keeps ready. */
static throng_status list_own_targets(const navigator *self, route_destination *list,
                                      uint32_t *distinct) {
    const scene_group *group = self->entry->group;
    const node *ready = node_get(self->entry->map, "targets");
    uint32_t count = 0;
    for (; count < group->count; count++) {
        list[count] = destination_at(self->reader->scene, group->origin->listed[count].target);
    }
    for (const node *item = ready ? ready->first : NULL; item; item = item->next) {
        double point[3] = {0};
        TRY(read_point(self->reader, item, point));
        list[count++] = destination_at(self->reader->scene, point);
    }
    list_sort(list, count, sizeof *list, compare_destinations);
    *distinct = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (*distinct == 0 || compare_destinations(&list[i], &list[*distinct - 1]) != 0) {
            list[(*distinct)++] = list[i];
        }
    }
    return THRONG_OK;
}

static throng_status list_destinations(navigator *self) {
    const throng_scene *scene = self->reader->scene;
    const scene_behaviour *behaviour = self->behaviour;
    uint32_t count = behaviour->exit_count;
    if (count == 0 && scene_has_walls(scene)) {
        const node *ready = node_get(self->entry->map, "targets");
        uint32_t own = self->entry->group->count + (ready ? (uint32_t)node_count(ready) : 0);
        count = has_own_targets(self) ? own : 1;
    }
    route_destination *list = arena_allocate(scene->storage, count, sizeof *list);
    if (!list) {
        return fail_memory(self->reader->error);
    }
    if (count > 0 && has_own_targets(self)) {
        TRY(list_own_targets(self, list, &count));
    } else if (count > 0 && behaviour->exit_count == 0) {
        list[0] = destination_at(scene, behaviour->targets[0].point);
    }
    self->request.exits = behaviour->exit_count > 0 ? behaviour->exits : NULL;
    self->request.destinations = list;
    self->request.destination_count = count;
    return THRONG_OK;
}

/* ---- Refusals -------------------------------------------------------------------------------- */

static throng_status blame_goal(const navigator *self, throng_status status) {
    return node_blame(self->reader->error, goal_node(self), status);
}

static throng_status survey_region(const navigator *self, const spawn_region *region,
                                   arena *storage, ground *on) {
    const scene_reader *reader = self->reader;
    navigation *shared = self->shared;
    if (!shared->space.scene) {
        TRY(free_space_create(reader->scene, reader->scratch, &shared->space, reader->error));
    }
    return ground_survey(&shared->space, region, 0, &shared->draws, storage, on, reader->error);
}

/* An exit that covers a whole room has no outline to walk to, but has room inside it. */
static throng_status exit_admits(const navigator *self, uint32_t exit, double radius,
                                 bool *is_open) {
    const scene_reader *reader = self->reader;
    TRY(blame_goal(self, planner_reaches(&self->shared->planner, exit, radius, is_open)));
    if (*is_open) {
        return THRONG_OK;
    }
    const scene_outlines *outlines = &reader->scene->exits[exit].outlines;
    spawn_region inside = {
        .kind = REGION_AREA, .box = outlines_bounds(outlines), .area = *outlines};
    arena survey = {0};
    ground on;
    throng_status status = survey_region(self, &inside, &survey, &on);
    *is_open = status == THRONG_OK && ground_yield(&on, radius) > 0;
    arena_destroy(&survey);
    return status;
}

static throng_status check_exits(const navigator *self) {
    const scene_behaviour *behaviour = self->behaviour;
    double radius = self->request.largest_radius;
    bool some_has_room = false;
    for (uint32_t i = 0; i < behaviour->exit_count; i++) {
        bool is_open = false;
        TRY(exit_admits(self, behaviour->exits[i], radius, &is_open));
        some_has_room |= is_open;
        if (!is_open) {
            TRY(exit_admits(self, behaviour->exits[i], radius / 1024, &is_open));
        }
        if (!is_open) {
            return FAIL_AT(self->reader->error, goal_node(self),
                           "the exit \"%s\" cannot be reached: all of it is outside the "
                           "walkable area or the world, or in a wall",
                           self->reader->scene->exits[behaviour->exits[i]].name);
        }
    }
    if (!some_has_room) {
        return FAIL_AT(self->reader->error, goal_node(self),
                       "the exit cannot be reached: the walls keep the centre of a body of radius "
                       "%g out of it; make it reach further from the wall",
                       radius);
    }
    return THRONG_OK;
}

static throng_status check_targets(const navigator *self) {
    static const char outside[] = "is outside the walkable area or the world, or in an obstacle";
    const scene_group *group = self->entry->group;
    bool is_own = has_own_targets(self);
    if (is_own && !group->origin->listed) {
        return THRONG_OK;
    }
    for (uint32_t i = 0; i < (is_own ? group->count : 1); i++) {
        const double *point =
            is_own ? group->origin->listed[i].target : self->behaviour->targets[0].point;
        bool is_free = false;
        TRY(blame_goal(self, planner_admits(&self->shared->planner, point, &is_free)));
        if (is_free) {
            continue;
        }
        char problem[192];
        (void)snprintf(problem, sizeof problem, "%s (%.12g, %.12g)%s %s",
                       is_own ? "has the target" : "the target", point[0], point[1],
                       is_own ? ", which" : "", outside);
        if (is_own) {
            return fail_agent(self->reader, self->entry, i, problem);
        }
        return FAIL_AT(self->reader->error, goal_node(self), "%s", problem);
    }
    return THRONG_OK;
}

static throng_status check_listed_agents(const navigator *self) {
    const throng_scene *scene = self->reader->scene;
    const scene_group *group = self->entry->group;
    const route_set *routes = self->behaviour->routes;
    for (uint32_t i = 0; i < group->count; i++) {
        const listed_agent *listed = &group->origin->listed[i];
        agent_state agent = {.id = group->first_id + i, .group = (uint32_t)(group - scene->groups)};
        agent_memory memories[MOST_MEMORIES];
        scene_make_agent(scene, listed, &agent, memories);
        bool has_route =
            has_own_targets(self)
                ? routes_lead_to(scene, routes, routes_find_target(scene, routes, listed->target),
                                 listed->position, agent.radius)
                : routes_serve(scene, routes, listed->position, agent.radius);
        if (!has_route) {
            char problem[256];
            (void)snprintf(problem, sizeof problem,
                           "cannot reach %s on line %u from (%.12g, %.12g): no way there is wide "
                           "enough for a body of radius %g",
                           has_own_targets(self) ? "its target, for navigate" : "the goal",
                           goal_node(self)->line, listed->position[0], listed->position[1],
                           agent.radius);
            return fail_agent(self->reader, self->entry, i, problem);
        }
    }
    return THRONG_OK;
}

/* If no body fits in the region at all, or in too little of it, spawning says so. */
static throng_status check_ground(const navigator *self, ground *on) {
    double radius = self->request.smallest_radius;
    double position[3];
    dice from = dice_for(self->reader->scene, 0, DICE_SURVEY);
    if (!ground_place(on, &from, radius, position)) {
        return THRONG_OK;
    }
    on->routes = self->behaviour->routes;
    if (!ground_place(on, &from, radius, position) && !is_spent(on->draws)) {
        return FAIL_AT(self->reader->error, goal_node(self),
                       "cannot be reached from anywhere in the spawn region: no way there is wide "
                       "enough for a body of radius %g",
                       radius);
    }
    return THRONG_OK;
}

static throng_status check_spawn_region(const navigator *self) {
    arena scratch = {0};
    ground on;
    throng_status status = survey_region(self, &self->entry->group->origin->region, &scratch, &on);
    if (status == THRONG_OK) {
        status = check_ground(self, &on);
    }
    arena_destroy(&scratch);
    return status;
}

/* An edit may cut walkers off, or bury their goal, in a world that runs. They then wait. */
static throng_status plan_navigator(const navigator *self) {
    const scene_reader *reader = self->reader;
    const scene_group *group = self->entry->group;
    scene_behaviour *behaviour = self->behaviour;
    if (is_newly_given(reader, goal_node(self))) {
        TRY(behaviour->exit_count > 0 ? check_exits(self) : check_targets(self));
    }
    TRY(blame_goal(self,
                   plan_route_set(&self->shared->planner, &self->request, &behaviour->routes)));
    if (behaviour->exit_count > 1 && behaviour->parameters.congestion > 0) {
        reader->scene->jam_radius =
            greater(reader->scene->jam_radius, self->request.largest_radius);
    }
    if (reader->is_live || group->count == 0 || self->request.destination_count == 0) {
        return THRONG_OK;
    }
    return group->origin->listed ? check_listed_agents(self) : check_spawn_region(self);
}

static throng_status check_ready_targets(const scene_reader *reader, const group_entry *entry) {
    const node *ready = node_get(entry->map, "targets");
    if (!ready) {
        return THRONG_OK;
    }
    TRY(check_list(ready, "a list of points", reader->error));
    for (const node *item = ready->first; item; item = item->next) {
        double point[3];
        TRY(read_vector(item, reader->scene->dims, point, reader->error));
    }
    return THRONG_OK;
}

static throng_status add_navigator(navigator self) {
    find_radii(&self);
    TRY(list_destinations(&self));
    TRY(blame_goal(&self, planner_expect(&self.shared->planner, &self.request)));
    navigator *kept = array_push(&self.shared->navigators, sizeof *kept);
    if (!kept) {
        return fail_memory(self.reader->error);
    }
    *kept = self;
    return THRONG_OK;
}

static throng_status plan_navigators(const scene_reader *reader, navigation *shared) {
    throng_scene *scene = reader->scene;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        scene_group *group = &scene->groups[g];
        TRY(check_ready_targets(reader, &reader->entries[g]));
        for (uint32_t i = 0; i < group->behaviour_count; i++) {
            if (group->behaviours[i].kind == BEHAVIOUR_NAVIGATE) {
                TRY(add_navigator(
                    (navigator){reader, shared, &reader->entries[g], &group->behaviours[i], {0}}));
            }
        }
    }
    for (size_t k = 0; k < shared->navigators.count; k++) {
        TRY(plan_navigator((const navigator *)shared->navigators.items + k));
    }
    return THRONG_OK;
}

throng_status read_routes(const scene_reader *reader) {
    throng_scene *scene = reader->scene;
    navigation shared = {.planner = {.scene = scene,
                                     .earlier = reader->previous ? &reader->previous->parts : NULL,
                                     .error = reader->error},
                         .draws = allowance_for_draws()};
    throng_status status = plan_navigators(reader, &shared);
    planner_destroy(&shared.planner);
    memory_release(shared.navigators.items);
    scene->jam_ledger = scene->ledger_words;
    for (uint32_t i = 0; scene->jam_radius > 0 && i < scene->exit_count; i++) {
        scene_claim_ledger(scene, JAM_BINS, "jams", scene->exits[i].name);
    }
    return status;
}

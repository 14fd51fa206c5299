/* Live edits. Each changes the document of the world's scene, reads it again, and goes on under
 * the result; or else takes the change back. */
#include "scene/edit/carry_clock.h"
#include "scene/edit/draft.h"
#include "scene/edit/revision.h"
#include "scene/scene_limits.h"
#include "world/world.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Only a reading tells the new dt. A second one here spares a copy of the document later. */
static throng_status read_on_clock(const throng_world *world, revision *work, throng_scene **scene,
                                   throng_error *error) {
    TRY(revision_read(work, scene, error));
    if ((*scene)->dt == world->scene->dt) {
        return THRONG_OK;
    }
    work->clock = clock_after(world->scene, (*scene)->dt, world->steps);
    throng_scene_destroy(*scene);
    *scene = NULL;
    return revision_read(work, scene, error);
}

/* Ends a revision whose changes have gone in with `status`. */
static throng_status finish_edit(throng_world *world, revision *work, throng_status status,
                                 throng_error *error) {
    throng_scene *scene = NULL;
    if (status == THRONG_OK) {
        status = read_on_clock(world, work, &scene, error);
    }
    if (status == THRONG_OK) {
        status = throng_world_set_scene(world, scene, error);
    }
    throng_scene_destroy(scene);
    return revision_end(work, status);
}

throng_status throng_world_edit(throng_world *world, const throng_draft *draft,
                                throng_error *error) {
    ENTER_WORLD(world);
    NEED(draft);
    revision work;
    TRY(revision_begin_live(world->scene, &work, error));
    return finish_edit(world, &work, revision_apply_draft(&work, draft, error), error);
}

static throng_status spend_draft(throng_world *world, throng_draft *draft, throng_error *error) {
    throng_status status = throng_world_edit(world, draft, error);
    throng_draft_destroy(draft);
    return status;
}

throng_status throng_world_set(throng_world *world, const char *path, const char *yaml,
                               throng_error *error) {
    ENTER_WORLD(world);
    throng_draft *draft = NULL;
    TRY(draft_create(&draft, error));
    (void)throng_draft_set_yaml(draft, path, yaml);
    return spend_draft(world, draft, error);
}

/* ---- Targets --------------------------------------------------------------------------------- */

static bool is_sound_point(const double point[3], uint32_t dims) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(fabs(point[axis]) <= (axis < dims ? MAX_MAGNITUDE : 0))) {
            return false;
        }
    }
    return true;
}

/* The point target that is written at `at`, if nothing else in the scene follows from it. */
static bool find_plain_target(const throng_scene *scene, const node *at, target_address *found) {
    for (uint32_t g = 0; at && g < scene->group_count; g++) {
        for (uint32_t place = 0; place < scene->groups[g].behaviour_count; place++) {
            const scene_behaviour *behaviour = &scene->groups[g].behaviours[place];
            if (behaviour->targets[0].written == at || behaviour->targets[1].written == at) {
                *found = (target_address){g, place, behaviour->targets[1].written == at};
                return behaviour->kind != BEHAVIOUR_NAVIGATE;
            }
        }
    }
    return false;
}

/* So that the digits can be written over, however often the target moves. */
static throng_status make_room_for_digits(node *vector, arena *storage, throng_error *error) {
    for (node *component = vector->first; component; component = component->next) {
        if (component->has_room) {
            continue;
        }
        size_t size = strlen(component->text) + 1;
        char *room = arena_allocate(storage, size > NUMBER_ROOM ? size : NUMBER_ROOM, 1);
        if (!room) {
            return fail_memory(error);
        }
        component->text = memcpy(room, component->text, size);
        component->has_room = true;
    }
    return THRONG_OK;
}

static throng_status move_in_place(throng_world *world, node *vector, target_address address,
                                   const double point[3], throng_error *error) {
    throng_scene *scene = world->scene;
    TRY(make_room_for_digits(vector, &scene->document->storage, error));
    if (world->backend->ops->move_target) {
        TRY(world->backend->ops->move_target(world->backend, address, point, error));
    }
    double *kept =
        scene->groups[address.group].behaviours[address.place].targets[address.which].point;
    for (node *component = vector->first; component; component = component->next) {
        *kept++ = *point;
        text_from_number(*point++, (char *)component->text);
        component->source = &from_edit;
        node_forget_digest(component);
    }
    (void)node_digest(scene->document->root);
    return THRONG_OK;
}

throng_status throng_world_set_target(throng_world *world, const char *path, const double point[3],
                                      throng_error *error) {
    ENTER_WORLD(world);
    const throng_scene *scene = world->scene;
    bool may_move = path && point && scene_is_private(scene) && is_sound_point(point, scene->dims);
    node *vector = may_move ? tree_find(scene->document->root, path) : NULL;
    target_address address;
    if (find_plain_target(scene, vector, &address)) {
        callers_habits callers;
        TRY(plain_numbers_enter(&callers, error));
        throng_status status = move_in_place(world, vector, address, point, error);
        plain_numbers_leave(&callers);
        return status;
    }
    throng_draft *draft = NULL;
    TRY(draft_create(&draft, error));
    (void)throng_draft_set_vector(draft, path, point);
    return spend_draft(world, draft, error);
}

/* ---- Doors ----------------------------------------------------------------------------------- */

static throng_status fix_door(revision *work, const char *name, bool open, throng_error *error) {
    node *door = node_get(work->document->root, "doors");
    door = door ? door->first : NULL;
    name_hint hint = {.written = name};
    for (; door && strcmp(door->key, name) != 0; door = door->next) {
        hint_offer(&hint, door->key);
    }
    if (!door) {
        return FAIL_INPUT(error, "there is no door \"%.80s\"%s", name, hint_text(&hint));
    }
    const node state = {.text = open ? "true" : "false", .source = &from_edit, .kind = NODE_TEXT};
    work->edit.root = door;
    TRY(tree_edit_set(&work->edit, "open", &state, error));
    return tree_edit_set(&work->edit, "schedule", &(node){.source = &from_edit}, error);
}

throng_status throng_world_set_door(throng_world *world, const char *name, bool open,
                                    throng_error *error) {
    ENTER_WORLD(world);
    NEED(name);
    revision work;
    TRY(revision_begin_live(world->scene, &work, error));
    return finish_edit(world, &work, fix_door(&work, name, open, error), error);
}

/* ---- Obstacles ------------------------------------------------------------------------------- */

throng_status throng_world_add_obstacles(throng_world *world, const throng_shape *shapes,
                                         size_t count, throng_obstacle_handle *handles,
                                         throng_error *error) {
    ENTER_WORLD(world);
    if (count == 0) {
        return THRONG_OK;
    }
    if (!shapes || count > MAX_OBSTACLES) {
        return FAIL_INPUT(error, "expected an array of at most %d shapes", MAX_OBSTACLES);
    }
    throng_draft *draft = NULL;
    TRY(draft_create(&draft, error));
    for (size_t i = 0; i < count; i++) {
        const void *shape = (const char *)shapes + i * shapes->size;
        (void)throng_draft_add_obstacle(draft, shape);
    }
    TRY(spend_draft(world, draft, error));
    const scene_obstacle *added = world->scene->obstacles + world->scene->obstacle_count - count;
    for (size_t i = 0; handles && i < count; i++) {
        handles[i] = added[i].handle;
    }
    return THRONG_OK;
}

static throng_status remove_in_order(revision *work, const throng_obstacle_handle *handles,
                                     size_t count, throng_error *error) {
    const node *list = node_get(work->document->root, "obstacles");
    node *before = NULL;
    node *item = list ? list->first : NULL;
    for (size_t i = 0; i < count; i++) {
        for (; item && item->handle < handles[i]; item = item->next) {
            before = item;
        }
        if (!item || item->handle != handles[i]) {
            bool is_repeated = i > 0 && handles[i] == handles[i - 1];
            return is_repeated
                       ? FAIL_INPUT(error, "obstacle %" PRIu64 " is given twice", handles[i])
                       : FAIL_INPUT(error, "there is no obstacle %" PRIu64, handles[i]);
        }
        TRY(tree_edit_remove(&work->edit, before, item, error));
        item = item->next;
    }
    return THRONG_OK;
}

static throng_status remove_obstacles(revision *work, const throng_obstacle_handle *handles,
                                      size_t count, throng_error *error) {
    arena scratch = {0};
    throng_obstacle_handle *sorted = arena_copy(&scratch, handles, count, sizeof *handles);
    if (!sorted) {
        return fail_memory(error);
    }
    qsort(sorted, count, sizeof *sorted, compare_wide_ids);
    throng_status status = remove_in_order(work, sorted, count, error);
    arena_destroy(&scratch);
    return status;
}

throng_status throng_world_remove_obstacles(throng_world *world,
                                            const throng_obstacle_handle *handles, size_t count,
                                            throng_error *error) {
    ENTER_WORLD(world);
    if (count == 0) {
        return THRONG_OK;
    }
    if (!handles) {
        return FAIL_INPUT(error, "expected the handles of the obstacles to remove");
    }
    revision work;
    TRY(revision_begin_live(world->scene, &work, error));
    return finish_edit(world, &work, remove_obstacles(&work, handles, count, error), error);
}

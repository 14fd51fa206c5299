#include "scene/input/tree_edit.h"

#include "scene/scene_limits.h"
#include "support/array.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_LIST = 32
};

/* ---- History --------------------------------------------------------------------------------- */

typedef struct old_node {
    node *place;
    node was;
} old_node;

/* Call this before changing a node. */
static throng_status touch(tree_edit *edit, node *at, throng_error *error) {
    old_node *entry = array_push(&edit->history, sizeof *entry);
    if (!entry) {
        return fail_memory(error);
    }
    *entry = (old_node){at, *at};
    node_forget_digest(at);
    return THRONG_OK;
}

void tree_edit_keep(tree_edit *edit) {
    memory_release(edit->history.items);
    edit->history = (growing_array){0};
}

void tree_edit_undo(tree_edit *edit) {
    const old_node *history = edit->history.items;
    for (size_t i = edit->history.count; i > 0; i--) {
        *history[i - 1].place = history[i - 1].was;
        node_forget_digest(history[i - 1].place);
    }
    tree_edit_keep(edit);
}

throng_status tree_edit_remove(tree_edit *edit, node *before, node *item, throng_error *error) {
    TRY(touch(edit, before ? before : item->parent, error));
    *(before ? &before->next : &item->parent->first) = item->next;
    edit->long_list = NULL;
    return THRONG_OK;
}

/* ---- Walking a path -------------------------------------------------------------------------- */

typedef struct path_walk {
    const char *rest; /* of the path */
    node place;       /* stands for the change in messages, and is what new nodes start as */
    tree_edit *edit;
    bool only_looks;
    node *new_key; /* the first that was not there, or NULL */
    throng_error *error;
} path_walk;

static void skip(path_walk *walk, size_t length) {
    walk->rest += length;
    walk->rest += strspn(walk->rest, ".[]");
}

static throng_status take_step(path_walk *walk, const char **step) {
    size_t length = strcspn(walk->rest, ".[]");
    *step = arena_copy_text(walk->edit->storage, walk->rest, length);
    skip(walk, length);
    return *step ? THRONG_OK : fail_memory(walk->error);
}

static throng_status prepare_to_add(const path_walk *walk, node *at) {
    return walk->only_looks ? THRONG_ERROR_INPUT : touch(walk->edit, at, walk->error);
}

/* The child at `index`, or else the last, or NULL. `*reached` counts the children up to it. */
static node *child_up_to(tree_edit *edit, const node *parent, size_t index, size_t *reached) {
    bool resumes = edit->long_list == parent && edit->index <= index;
    node *child = resumes ? edit->item : parent->first;
    size_t at = resumes ? edit->index : 0;
    for (; child && child->next && at < index; at++) {
        child = child->next;
    }
    if (at >= LONG_LIST) {
        edit->long_list = parent;
        edit->item = child;
        edit->index = at;
    }
    *reached = child ? at + 1 : 0;
    return child;
}

static throng_status append_child(path_walk *walk, node *parent, const char *key, node **child) {
    size_t count = 0;
    node *last = child_up_to(walk->edit, parent, SIZE_MAX, &count);
    TRY(prepare_to_add(walk, last ? last : parent));
    *child = arena_copy(walk->edit->storage, &walk->place, 1, sizeof(node));
    if (!*child) {
        return fail_memory(walk->error);
    }
    (*child)->parent = parent;
    (*child)->key = key;
    *(last ? &last->next : &parent->first) = *child;
    return THRONG_OK;
}

/* Goes from a behaviour's item in its list to its parameters. A bare name gains an empty set. */
static throng_status enter_behaviour(path_walk *walk, node **at) {
    node *item = *at;
    if (item->kind != NODE_TEXT) {
        *at = item->first ? item->first : item;
        return THRONG_OK;
    }
    TRY(prepare_to_add(walk, item));
    const char *name = item->text;
    item->kind = NODE_MAP;
    item->text = NULL;
    return append_child(walk, item, name, at);
}

/* Counts the behaviours called `name` in the first tier that has any. */
static size_t find_behaviour(const node *list, const char *name, name_hint *hint, node **found) {
    size_t matches = 0;
    const node *fall_back = NULL;
    for (node *item = list->first; item; item = item->next) {
        const char *own = node_name(item);
        if (own) {
            hint_offer(hint, own);
        }
        if (own && strcmp(own, name) == 0) {
            *found = item;
            matches++;
        }
        fall_back = node_get(item, "otherwise");
    }
    return matches == 0 && fall_back ? find_behaviour(fall_back, name, hint, found) : matches;
}

static throng_status step_to_behaviour(path_walk *walk, const char *name, node **at) {
    name_hint hint = {.written = name};
    size_t matches = find_behaviour(*at, name, &hint, at);
    if (matches == 0) {
        return FAIL_AT(walk->error, &walk->place, "the group has no behaviour \"%.80s\"%s", name,
                       hint_text(&hint));
    }
    if (matches > 1) {
        return FAIL_AT(walk->error, &walk->place,
                       "the list has \"%.80s\" %zu times; name one by its index, from 0", name,
                       matches);
    }
    return enter_behaviour(walk, at);
}

static bool is_relative(const char *step, size_t length) {
    return (length == 1 && *step == '+') || (length == 2 && strncmp(step, "-1", 2) == 0);
}

/* One past the last index adds an item. */
static throng_status step_to_index(path_walk *walk, const char *step, node **at) {
    node *list = *at;
    bool is_last = *step == '-';
    size_t index = is_last || *step == '+' ? SIZE_MAX : strtoull(step, NULL, 10);
    size_t count = 0;
    *at = child_up_to(walk->edit, list, index, &count);
    if (*step == '+' || index == count) {
        return append_child(walk, list, NULL, at);
    }
    if (!*at || (index > count && !is_last)) {
        return FAIL_AT(walk->error, &walk->place,
                       "there is no item %.80s: the list has %zu, counted from 0", step, count);
    }
    const char *name = node_lists_behaviours(list) ? node_name(*at) : NULL;
    if (!name || !*walk->rest) {
        return THRONG_OK;
    }
    if (strcspn(walk->rest, ".[]") == strlen(name) && strstr(walk->rest, name) == walk->rest) {
        skip(walk, strlen(name));
    }
    return enter_behaviour(walk, at);
}

/* How much of the path the name takes up, or 0 if the path does not start with it. */
static size_t length_in_path(const char *path, const char *name) {
    normal_name room;
    const char *const spellings[] = {name, name_in_form(name, FORM_JOINED, &room)};
    for (size_t i = 0; i < 2; i++) {
        size_t length = strlen(spellings[i]);
        if (strncmp(path, spellings[i], length) == 0 && strchr(".[]", path[length])) {
            return length;
        }
    }
    return 0;
}

/* A name may hold dots, so take the longest that the path starts with. */
static bool step_to_named_child(path_walk *walk, node **at) {
    size_t longest = 0;
    for (node *child = (*at)->first; child; child = child->next) {
        const char *name = child->key ? child->key : node_name(child);
        size_t length = name ? length_in_path(walk->rest, name) : 0;
        if (length > longest) {
            longest = length;
            *at = child;
        }
    }
    skip(walk, longest);
    return longest > 0;
}

static throng_status step_into_list(path_walk *walk, node **at) {
    bool lists_behaviours = node_lists_behaviours(*at);
    size_t length = strcspn(walk->rest, ".[]");
    bool is_number = strspn(walk->rest, "0123456789") == length;
    bool is_index = is_number || is_relative(walk->rest, length);
    bool may_be_name = !is_index || (is_number && (*at)->first && node_name((*at)->first));
    if (!lists_behaviours && may_be_name && step_to_named_child(walk, at)) {
        return THRONG_OK;
    }
    const char *step = NULL;
    TRY(take_step(walk, &step));
    if (is_index) {
        return step_to_index(walk, step, at);
    }
    if (lists_behaviours) {
        return step_to_behaviour(walk, step, at);
    }
    name_hint hint = {.written = step};
    for (const node *item = (*at)->first; item; item = item->next) {
        if (node_name(item)) {
            hint_offer(&hint, node_name(item));
        }
    }
    return FAIL_AT(walk->error, &walk->place, "nothing in the list is named \"%.80s\"%s", step,
                   hint.offered ? hint_text(&hint) : "; expected an index, from 0");
}

static throng_status step_down(path_walk *walk, node **at) {
    node *parent = *at;
    if (parent->kind == NODE_TEXT) {
        return FAIL_AT(walk->error, &walk->place,
                       "\"%.80s\" is a single value, with no \"%.80s\" inside; set it as a whole",
                       parent->key ? parent->key : parent->text, walk->rest);
    }
    if (parent->kind == NODE_EMPTY) {
        TRY(prepare_to_add(walk, parent));
        parent->kind = strchr("0+", *walk->rest) ? NODE_LIST : NODE_MAP;
    }
    if (parent->kind == NODE_LIST) {
        return step_into_list(walk, at);
    }
    if (step_to_named_child(walk, at)) {
        return THRONG_OK;
    }
    const char *key = NULL;
    TRY(take_step(walk, &key));
    *at = node_get(parent, key);
    if (!*at) {
        TRY(append_child(walk, parent, key, at));
        walk->new_key = walk->new_key ? walk->new_key : *at;
    }
    return THRONG_OK;
}

static throng_status walk_path(path_walk *walk, node **at) {
    *at = walk->edit->root;
    skip(walk, 0);
    for (unsigned depth = 0; *walk->rest; depth++) {
        if (depth == MAX_NESTING) {
            return FAIL_AT(walk->error, &walk->place, "the path has more than %d steps",
                           MAX_NESTING);
        }
        TRY(step_down(walk, at));
    }
    return THRONG_OK;
}

node *tree_find(node *root, const char *path) {
    arena scratch = {0};
    tree_edit edit = {.root = root, .storage = &scratch};
    path_walk walk = {
        .rest = path, .place.source = root->source, .edit = &edit, .only_looks = true};
    node *found = NULL;
    throng_status status = walk_path(&walk, &found);
    arena_destroy(&scratch);
    return status == THRONG_OK ? found : NULL;
}

/* ---- Changes --------------------------------------------------------------------------------- */

static throng_status remove_node(tree_edit *edit, node *unwanted, throng_error *error) {
    node *parent = unwanted->parent;
    node *before = NULL;
    for (node *sibling = parent->first; sibling && sibling != unwanted; sibling = sibling->next) {
        before = sibling;
    }
    TRY(tree_edit_remove(edit, before, unwanted, error));
    bool was_behaviour = !parent->first && node_lists_behaviours(parent->parent);
    return was_behaviour ? remove_node(edit, parent, error) : THRONG_OK;
}

static throng_status replace_node(tree_edit *edit, node *old, const node *value,
                                  throng_error *error) {
    TRY(touch(edit, old, error));
    edit->long_list = old == edit->long_list ? NULL : edit->long_list;
    old->kind = value->kind;
    old->text = value->text;
    old->has_room = false;
    old->first = value->first;
    old->source = value->source;
    for (node *child = old->first; child; child = child->next) {
        child->parent = old;
    }
    return THRONG_OK;
}

/* Removing a key that is not there does no harm, unless one that is there was meant. */
static throng_status check_removal(const node *absent, throng_error *error) {
    name_hint hint = {.written = absent->key};
    for (const node *other = absent->parent->first; other != absent; other = other->next) {
        hint_offer(&hint, other->key);
    }
    return hint.nearest && hint.distance <= 2
               ? FAIL_AT(error, absent, "there is no such key to remove%s", hint_text(&hint))
               : THRONG_OK;
}

throng_status tree_edit_set(tree_edit *edit, const char *path, const node *value,
                            throng_error *error) {
    path_walk walk = {.rest = path, .place.source = value->source, .edit = edit, .error = error};
    if (!text_is_utf8(path, strlen(path))) {
        return FAIL_AT(error, &walk.place, "expected a path in UTF-8");
    }
    normal_name room;
    walk.rest = name_in_form(path, FORM_JOINED, &room);
    node *at = NULL;
    TRY(walk_path(&walk, &at));
    bool removes = value->kind == NODE_EMPTY && at->parent;
    if (removes && walk.new_key) {
        at = walk.new_key; /* even an empty map on the way would mean something */
        TRY(check_removal(at, error));
    }
    return removes ? remove_node(edit, at, error) : replace_node(edit, at, value, error);
}

/* YAML takes blanks or a comment for null, which would remove a key that was meant to be set. */
static bool says_nothing(const char *yaml) {
    yaml += strspn(yaml, " \t\r\n");
    return !*yaml || (*yaml == '#' && !strchr(yaml, '\n'));
}

throng_status tree_edit_override(tree_edit *edit, const char *override, throng_error *error) {
    const char *equals = strchr(override, '=');
    size_t path_length = equals ? (size_t)(equals - override) : 0;
    while (path_length > 0 && override[path_length - 1] == ' ') {
        path_length--;
    }
    const char *path = arena_copy_text(edit->storage, override, path_length);
    node place = {.source = tree_source_create(override, SOURCE_OVERRIDE, edit->storage)};
    if (!path || !place.source) {
        return fail_memory(error);
    }
    if (!equals || !path[strspn(path, ".[]")] || says_nothing(equals + 1)) {
        return FAIL_AT(error, &place, "expected path=value, such as groups.birds.max_speed=5");
    }
    node *value = NULL;
    TRY(tree_parse(equals + 1, place.source, edit->storage, &value, error));
    return tree_edit_set(edit, path, value, error);
}

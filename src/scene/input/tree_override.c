/* Applies "path=value" to a tree. A step of the path is a key, a name or an index. */
#include "scene/input/tree.h"

#include "scene/scene_limits.h"

#include <stdlib.h>
#include <string.h>

typedef struct path_walk {
    const char *rest; /* of the path */
    node place;       /* stands for the override in messages, and is what new nodes start as */
    arena *storage;
    throng_error *error;
} path_walk;

static void skip(path_walk *walk, size_t length) {
    walk->rest += length;
    walk->rest += strspn(walk->rest, ".[]");
}

static throng_status take_step(path_walk *walk, const char **step) {
    size_t length = strcspn(walk->rest, ".[]");
    *step = arena_copy_text(walk->storage, walk->rest, length);
    skip(walk, length);
    return *step ? THRONG_OK : fail_memory(walk->error);
}

static throng_status append_child(path_walk *walk, node *parent, const char *key, node **child) {
    node **link = &parent->first;
    while (*link) {
        link = &(*link)->next;
    }
    *link = *child = arena_copy(walk->storage, &walk->place, 1, sizeof(node));
    if (!*child) {
        return fail_memory(walk->error);
    }
    (*child)->parent = parent;
    (*child)->key = key;
    return THRONG_OK;
}

/* Goes from a behaviour's item in its list to its parameters. A bare name gains an empty set. */
static throng_status enter_behaviour(path_walk *walk, node **at) {
    node *item = *at;
    if (item->kind != NODE_TEXT) {
        *at = item->first ? item->first : item;
        return THRONG_OK;
    }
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

/* One past the last index adds an item. */
static throng_status step_to_index(path_walk *walk, const char *digits, node **at) {
    node *list = *at;
    size_t count = node_count(list);
    unsigned long long index = strtoull(digits, NULL, 10);
    if (index > count) {
        return FAIL_AT(walk->error, &walk->place,
                       "there is no item %.80s: the list has %zu, counted from 0", digits, count);
    }
    if (index == count) {
        return append_child(walk, list, NULL, at);
    }
    *at = node_item(list, (size_t)index);
    const char *name = node_lists_behaviours(list) ? node_name(*at) : NULL;
    if (!name || !*walk->rest) {
        return THRONG_OK;
    }
    if (strcspn(walk->rest, ".[]") == strlen(name) && strstr(walk->rest, name) == walk->rest) {
        skip(walk, strlen(name));
    }
    return enter_behaviour(walk, at);
}

/* A name may hold dots, so take the longest that the path starts with. */
static bool step_to_named_item(path_walk *walk, node **at) {
    size_t longest = 0;
    for (node *item = (*at)->first; item; item = item->next) {
        const char *name = node_name(item);
        size_t length = name ? strlen(name) : 0;
        if (length > longest && strncmp(walk->rest, name, length) == 0 &&
            strchr(".[]", walk->rest[length])) {
            longest = length;
            *at = item;
        }
    }
    skip(walk, longest);
    return longest > 0;
}

static throng_status step_into_list(path_walk *walk, node **at) {
    bool lists_behaviours = node_lists_behaviours(*at);
    if (!lists_behaviours && step_to_named_item(walk, at)) {
        return THRONG_OK;
    }
    const char *step = NULL;
    TRY(take_step(walk, &step));
    if (step[strspn(step, "0123456789")] == '\0') {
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
        parent->kind = *walk->rest == '0' ? NODE_LIST : NODE_MAP;
    }
    if (parent->kind == NODE_LIST) {
        return step_into_list(walk, at);
    }
    const char *key = NULL;
    TRY(take_step(walk, &key));
    *at = node_get(parent, key);
    return *at ? THRONG_OK : append_child(walk, parent, key, at);
}

static void remove_node(node *unwanted) {
    node *parent = unwanted->parent;
    node **link = &parent->first;
    while (*link != unwanted) {
        link = &(*link)->next;
    }
    *link = unwanted->next;
    if (!parent->first && node_lists_behaviours(parent->parent)) {
        remove_node(parent);
    }
}

static void replace_node(node *old, const node *value) {
    old->kind = value->kind;
    old->text = value->text;
    old->first = value->first;
    old->source = value->source;
    for (node *child = old->first; child; child = child->next) {
        child->parent = old;
    }
}

throng_status tree_override(node *root, const char *override, arena *storage, throng_error *error) {
    const char *equals = strchr(override, '=');
    size_t path_length = equals ? (size_t)(equals - override) : 0;
    while (path_length > 0 && override[path_length - 1] == ' ') {
        path_length--;
    }
    tree_source source = {.name = override, .is_override = true};
    path_walk walk = {
        .rest = arena_copy_text(storage, override, path_length),
        .place = {.source = arena_copy(storage, &source, 1, sizeof source)},
        .storage = storage,
        .error = error,
    };
    if (!walk.rest || !walk.place.source) {
        return fail_memory(error);
    }
    skip(&walk, 0);
    if (!equals || !*walk.rest || !equals[1]) {
        return FAIL_AT(error, &walk.place, "expected path=value, such as groups.birds.max_speed=5");
    }
    node *value = NULL;
    TRY(tree_parse(equals + 1, walk.place.source, storage, &value, error));

    node *at = root;
    for (unsigned depth = 0; *walk.rest; depth++) {
        if (depth == MAX_NESTING) {
            return FAIL_AT(error, &walk.place, "the path has more than %d steps", MAX_NESTING);
        }
        TRY(step_down(&walk, &at));
    }
    if (value->kind == NODE_EMPTY) {
        remove_node(at);
    } else {
        replace_node(at, value);
    }
    return THRONG_OK;
}

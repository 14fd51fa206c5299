#include "scene/input/tree.h"

#include "support/digest.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const tree_source from_draft = {.name = "", .kind = SOURCE_DRAFT};
const tree_source from_edit = {.name = "", .kind = SOURCE_EDIT};

tree_source *tree_source_create(const char *name, source_kind kind, arena *storage) {
    tree_source source = {.name = arena_copy_text(storage, name, strlen(name)), .kind = kind};
    return source.name ? arena_copy(storage, &source, 1, sizeof source) : NULL;
}

static const tree_source *copy_source(const node *original, const node *new_parent,
                                      const tree_source *file, arena *storage) {
    switch (original->source->kind) {
    case SOURCE_FILE:
        return file;
    case SOURCE_DRAFT:
        return &from_draft;
    case SOURCE_EDIT:
        return &from_edit;
    default:
        return new_parent && original->source == original->parent->source
                   ? new_parent->source
                   : tree_source_create(original->source->name, SOURCE_OVERRIDE, storage);
    }
}

static bool copy_in_place(const char **text, arena *storage) {
    if (!*text) {
        return true;
    }
    *text = arena_copy_text(storage, *text, strlen(*text));
    return *text != NULL;
}

static node *copy_under(node *parent, const node *original, const tree_source *file,
                        arena *storage) {
    node *copy = arena_copy(storage, original, 1, sizeof *copy);
    if (!copy || !copy_in_place(&copy->key, storage) || !copy_in_place(&copy->text, storage)) {
        return NULL;
    }
    copy->parent = parent;
    copy->next = NULL;
    copy->has_room = false;
    copy->source = copy_source(original, parent, file, storage);
    node **link = &copy->first;
    for (const node *child = original->first; child && copy->source; child = child->next) {
        *link = copy_under(copy, child, file, storage);
        if (!*link) {
            return NULL;
        }
        link = &(*link)->next;
    }
    return copy->source ? copy : NULL;
}

node *tree_copy(const node *root, const tree_source *file, arena *storage) {
    return copy_under(NULL, root, file, storage);
}

uint64_t node_digest(const node *at) {
    if (!at || at->digest) {
        return at ? at->digest : 0;
    }
    uint64_t digest = digest_word(at->handle, at->kind);
    digest = digest_word(digest, at->source->kind == SOURCE_EDIT);
    digest = digest_text(digest_text(digest, at->key), at->text);
    for (const node *child = at->first; child; child = child->next) {
        digest = digest_word(digest, node_digest(child));
    }
    ((node *)at)->digest = digest | 1;
    return at->digest;
}

void node_forget_digest(node *at) {
    for (; at; at = at->parent) {
        at->digest = 0;
    }
}

node *node_get(const node *map, const char *key) {
    if (!map || map->kind != NODE_MAP) {
        return NULL;
    }
    node *child = map->first;
    while (child && !same_key(child->key, key)) {
        child = child->next;
    }
    return child;
}

size_t node_count(const node *parent) {
    size_t count = 0;
    for (const node *child = parent->first; child; child = child->next) {
        count++;
    }
    return count;
}

node *node_item(const node *list, size_t index) {
    node *item = list->first;
    for (; item && index > 0; index--) {
        item = item->next;
    }
    return item;
}

bool node_lists_behaviours(const node *list) {
    return list && list->kind == NODE_LIST && list->key &&
           (same_key(list->key, "behaviours") || same_key(list->key, "otherwise"));
}

const char *node_name(const node *item) {
    if (node_lists_behaviours(item->parent)) {
        return item->first ? item->first->key : item->text;
    }
    const node *name = node_get(item, "name");
    return name ? name->text : NULL;
}

__attribute__((format(printf, 2, 3))) static void add(node_place *place, const char *format, ...) {
    size_t used = strlen(place->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place->text + used, sizeof place->text - used, format, arguments);
    va_end(arguments);
}

static size_t index_in_parent(const node *item) {
    size_t index = 0;
    for (const node *other = item->parent->first; other && other != item; other = other->next) {
        index++;
    }
    return index;
}

/* The path is spelt as an override would spell it. */
static void add_path(node_place *place, const node *at) {
    const node *parent = at->parent;
    if (!parent) {
        return;
    }
    add_path(place, parent);
    if (at->key && at == parent->first && node_lists_behaviours(parent->parent)) {
        return; /* the item above has given this behaviour's name already */
    }
    const char *separator = parent->parent ? "." : ": ";
    const char *name = at->key ? at->key : node_name(at);
    if (name && (*name || at->key)) {
        add(place, "%s%s", separator, excerpt_of(name).text);
    } else {
        add(place, "%s%zu", separator, index_in_parent(at));
    }
}

node_place node_locate(const node *at) {
    node_place place = {""};
    const tree_source *source = at->source;
    if (source->kind == SOURCE_FILE) {
        add(&place, "%.1024s:%u", source->name, at->line);
    } else if (source->kind == SOURCE_OVERRIDE) {
        add(&place, "override \"%.200s\"", source->name);
    } else {
        add(&place, "%s", source->kind == SOURCE_DRAFT ? "draft" : "edit");
        if (!at->parent && *source->name) {
            add(&place, ": %.200s", source->name);
        }
    }
    add_path(&place, at);
    return place;
}

void node_error(throng_error *error, const node *at, const char *format, ...) {
    char problem[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    node_place place = node_locate(at);
    input_error(error, "%s: %s", place.text, problem);
}

throng_status node_blame(throng_error *error, const node *at, throng_status status) {
    if (error && status == THRONG_ERROR_INPUT) {
        node_error(error, at, "%s", error->message);
    }
    return status;
}

#include "scene/input/tree.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
    if (name) {
        add(place, "%s%.80s", separator, name);
    } else {
        add(place, "%s%zu", separator, index_in_parent(at));
    }
}

node_place node_locate(const node *at) {
    node_place place = {""};
    if (at->source->is_override) {
        add(&place, "override \"%.200s\"", at->source->name);
    } else {
        add(&place, "%.1024s:%u", at->source->name, at->line);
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

/* A YAML document as a tree that can be edited, in which every value knows where it was written. */
#ifndef THRONG_SCENE_INPUT_TREE_H
#define THRONG_SCENE_INPUT_TREE_H

#include "scene/input/names.h"
#include "scene/input/text.h"

typedef struct tree_source {
    const char *name; /* a file's name, or the text of an override */
    bool is_override;
} tree_source;

typedef enum node_kind {
    NODE_EMPTY,
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP
} node_kind;

typedef struct node {
    struct node *parent, *first, *next;
    const char *key;  /* NULL unless the parent is a map */
    const char *text; /* NULL unless the kind is NODE_TEXT */
    const tree_source *source;
    uint32_t line;
    node_kind kind;
} node;

/* Aliases and merge keys are expanded. The nodes live in `storage` and point to `source`. */
throng_status tree_parse(const char *text, const tree_source *source, arena *storage, node **root,
                         throng_error *error);

/* Applies one "path=value". */
throng_status tree_override(node *root, const char *override, arena *storage, throng_error *error);

/* The value of `key`, or NULL. `map` may be NULL or of another kind. */
node *node_get(const node *map, const char *key);
size_t node_count(const node *parent);
node *node_item(const node *list, size_t index);

/* The `name` of a list's item, the name of a behaviour, or NULL. */
const char *node_name(const node *item);
bool node_lists_behaviours(const node *list);

/* "file:line: key.path", cut short if need be. */
typedef struct node_place {
    char text[1536];
} node_place;

node_place node_locate(const node *at);

/* Sets THRONG_ERROR_INPUT, with the node's place in front of the message. */
__attribute__((format(printf, 3, 4))) void node_error(throng_error *error, const node *at,
                                                      const char *format, ...);

#define FAIL_AT(error, at, ...) (node_error(error, at, __VA_ARGS__), THRONG_ERROR_INPUT)

/* Passes `status` on. If it is bad input in a file that `at` names, the message gains its place. */
throng_status node_blame(throng_error *error, const node *at, throng_status status);

#endif

/* A YAML document as a tree that can be edited, in which every value knows where it was written. */
#ifndef THRONG_SCENE_INPUT_TREE_H
#define THRONG_SCENE_INPUT_TREE_H

#include "scene/input/names.h"
#include "scene/input/text.h"

typedef enum source_kind {
    SOURCE_FILE,
    SOURCE_OVERRIDE,
    SOURCE_DRAFT,
    SOURCE_EDIT /* of a running world, so its coordinates are never scaled */
} source_kind;

typedef struct tree_source {
    const char *name; /* a file's name, the text of an override, or the path that was set */
    source_kind kind;
    uint64_t edit; /* of a running world's edits, which one this was */
} tree_source;

/* For values whose path tells all that a message needs. */
extern const tree_source from_draft, from_edit;

/* Copies `name`. NULL if memory has run out. */
tree_source *tree_source_create(const char *name, source_kind kind, arena *storage);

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
    uint64_t digest; /* 0 until node_digest has worked it out */
    uint64_t handle; /* of an item of `obstacles`, else 0 */
    uint32_t line;
    uint8_t kind;  /* a node_kind */
    bool has_room; /* its text is its own, and has room for NUMBER_ROOM bytes */
} node;

/* Aliases and merge keys are expanded. The nodes live in `storage` and point to `source`. */
throng_status tree_parse(const char *text, const tree_source *source, arena *storage, node **root,
                         throng_error *error);

/* A copy that needs nothing of the original. Values from a file get the source `file`. NULL if
 * memory has run out. */
node *tree_copy(const node *root, const tree_source *file, arena *storage);

/* A digest of all that a value says, wherever it was written. The node remembers it, so whoever
 * changes one must call node_forget_digest. */
uint64_t node_digest(const node *at);
void node_forget_digest(node *at);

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

#include "scene/kernel/recursion.h"

#include "scene/input/names.h"

#include <stdio.h>

typedef struct function {
    struct function *earlier; /* in the file */
    struct function *caller;  /* on the path that is being followed */
    token cursor;             /* how far its body has been read */
    bool is_on_path, is_cleared;
} function;

typedef struct functions {
    arena storage;
    name_index by_name;
    function *last;
} functions;

static bool is_before_bracket(const token *name) {
    token after = token_after(*name);
    return name->is_name && !name->in_directive && token_is(&after, "(");
}

static bool list_functions(const char *text, functions *all) {
    token name = {0};
    token before = {.text = text};
    for (token at = before; next_token(&at); before = at) {
        name = at.depth == 0 && is_before_bracket(&at) ? at : name;
        if (at.depth == 0 && token_is(&at, "{") && token_is(&before, ")") && name.text &&
            !at.in_directive) {
            function *found = arena_allocate(&all->storage, 1, sizeof *found);
            const char *key = arena_copy_text(&all->storage, name.text, name.length);
            if (!found || !key || !name_index_set(&all->by_name, &all->storage, key, found)) {
                return false;
            }
            *found = (function){.earlier = all->last, .cursor = at};
            all->last = found;
            name = (token){0}; /* or a long one would be copied for every stray "() {}" */
        }
    }
    return true;
}

/* The next of the file's own functions that this one calls, or NULL at the end of its body. */
static function *next_callee(const functions *all, function *caller) {
    token *at = &caller->cursor;
    while (next_token(at) && at->depth > 0) {
        if (is_before_bracket(at)) {
            char name[256];
            (void)snprintf(name, sizeof name, "%.*s", (int)at->length, at->text);
            function *callee = name_index_get(&all->by_name, name);
            if (callee) {
                return callee;
            }
        }
    }
    return NULL;
}

/* Depth first. */
static token follow_calls(const functions *all, function *here) {
    while (here) {
        here->is_on_path = true;
        function *callee = next_callee(all, here);
        if (!callee) {
            here->is_on_path = false;
            here->is_cleared = true;
            here = here->caller;
        } else if (callee->is_on_path) {
            return here->cursor;
        } else if (!callee->is_cleared) {
            callee->caller = here;
            here = callee;
        }
    }
    return (token){0};
}

bool find_recursion(const char *text, token *call) {
    functions all = {0};
    bool has_room = list_functions(text, &all);
    *call = (token){0};
    for (function *first = all.last; has_room && first && !call->text; first = first->earlier) {
        *call = first->is_cleared ? *call : follow_calls(&all, first);
    }
    arena_destroy(&all.storage);
    return has_room;
}

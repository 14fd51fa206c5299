/* Just enough of reading OpenCL C to find the names in it. */
#ifndef THRONG_SCENE_KERNEL_TOKENS_H
#define THRONG_SCENE_KERNEL_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

/* A name, a number, a quoted text or one other character. Start from {.text = source}. */
typedef struct token {
    const char *text;
    size_t length;
    bool is_name;
    bool in_directive; /* on a preprocessor's line, whose first token is "#" */
    bool starts_line;
    int depth; /* of the braces and brackets round it, leaving out those in directives */
} token;

/* Moves on, past spaces and closed comments. False at the end of the text. */
bool next_token(token *at);

/* The token after `at`, which is empty at the end of the text. */
token token_after(token at);

bool token_is(const token *at, const char *text);
bool token_begins(const token *at, const char *prefix);

/* Whether it is the "#" of a directive with this name, such as "define". */
bool opens_directive(const token *at, const char *name);

#endif

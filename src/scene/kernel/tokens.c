#include "scene/kernel/tokens.h"

#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool is_splice(const char *text) {
    return text[0] == '\\' && text[1] == '\n';
}

static const char *end_of_line(const char *text) {
    while (*text && *text != '\n') {
        text += is_splice(text) ? 2 : 1;
    }
    return text;
}

static const char *skip_blanks(const char *text, bool *met_line_end) {
    for (;;) {
        if (*text && strchr(" \t\n\v\f\r", *text)) {
            *met_line_end |= *text++ == '\n';
        } else if (is_splice(text)) {
            text += 2;
        } else if (text[0] == '/' && text[1] == '/') {
            text = end_of_line(text);
        } else if (text[0] == '/' && text[1] == '*' && strstr(text + 2, "*/")) {
            text = strstr(text + 2, "*/") + 2;
        } else {
            return text;
        }
    }
}

static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '\n' && text[length] != text[0]) {
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    }
    return length + (text[length] == text[0]);
}

static size_t length_at(const char *text) {
    if (*text == '"' || *text == '\'') {
        return quoted_length(text);
    }
    size_t length = 0;
    while (is_letter(text[length]) || is_digit(text[length]) ||
           (text[length] == '.' && is_digit(*text))) {
        length++;
    }
    return length > 0 ? length : *text != '\0';
}

static bool is_bracket(const token *at, const char *brackets) {
    return !at->in_directive && at->length == 1 && strchr(brackets, *at->text);
}

bool next_token(token *at) {
    at->depth += is_bracket(at, "{([");
    at->starts_line = at->length == 0;
    at->text = skip_blanks(at->text + at->length, &at->starts_line);
    at->length = length_at(at->text);
    at->is_name = is_letter(*at->text);
    at->in_directive = at->starts_line ? *at->text == '#' : at->in_directive;
    at->depth -= is_bracket(at, "})]");
    return at->length > 0;
}

token token_after(token at) {
    (void)next_token(&at);
    return at;
}

bool token_begins(const token *at, const char *prefix) {
    return at->length >= strlen(prefix) && strncmp(at->text, prefix, strlen(prefix)) == 0;
}

bool token_is(const token *at, const char *text) {
    return at->length == strlen(text) && token_begins(at, text);
}

bool opens_directive(const token *at, const char *name) {
    if (!at->starts_line || !at->in_directive) {
        return false;
    }
    token word = token_after(*at);
    return !word.starts_line && token_is(&word, name);
}

/* Builds a tree from libyaml's events. */
#include "scene/input/tree.h"

#include "scene/scene_limits.h"
#include "support/memory_room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#define VALUES_BETWEEN_LOOKS 200000 /* at the memory that is left */

typedef struct tree_builder {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text;
    const tree_source *source;
    arena *storage;
    name_index anchors;
    size_t values;
    size_t depths; /* added up, since libyaml goes through every open bracket for each value */
    size_t repeated_bytes; /* of text, by aliases */
    throng_error *error;
} tree_builder;

static uint32_t line_of(yaml_mark_t mark) {
    return (uint32_t)mark.line + 1;
}

static throng_status fail_on_line(const tree_builder *builder, uint32_t line, const char *problem) {
    node place = {.source = builder->source, .line = line};
    return FAIL_AT(builder->error, &place, "%s", problem);
}

static const char *start_of_line(const char *text, uint32_t line) {
    for (; line > 1 && *text; text++) {
        line -= *text == '\n';
    }
    return text;
}

/* libyaml's own words for these slips do not say what to do. NULL if it is none of them. */
static const char *common_slip(const char *text, uint32_t line) {
    const char *start = start_of_line(text, line);
    const char *first = start + strspn(start, " ");
    if (*first == '\t') {
        return "indent with spaces, not tabs";
    }
    if (*first == '`') {
        return "remove the lines of backticks";
    }
    const char *above = start_of_line(text, line - 1);
    const char *slashes = strstr(above, "//");
    if (slashes && slashes < start + strcspn(start, "\n") &&
        (slashes == text || slashes[-1] != ':')) {
        return "a comment starts with #";
    }
    const char *odd_space = strstr(above, NO_BREAK_SPACE);
    if (odd_space && odd_space < start + strcspn(start, "\n")) {
        return "replace the no-break space (U+00A0) on this line or the last by a plain one";
    }
    return NULL;
}

static throng_status fail_syntax(const tree_builder *builder) {
    const yaml_parser_t *parser = &builder->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) {
        return fail_memory(builder->error);
    }
    node place = {.source = builder->source, .line = line_of(parser->problem_mark)};
    if (parser->error == YAML_READER_ERROR) {
        place.line = text_line_at(builder->text, builder->text + parser->problem_offset);
    }
    const char *slip = common_slip(builder->text, place.line);
    if (!slip && (strstr(parser->problem, "unknown escape") || strstr(parser->problem, "hex"))) {
        slip = "a backslash in double quotes starts an escape, so write a path with / or in single "
               "quotes";
    }
    if (slip) {
        return FAIL_AT(builder->error, &place, "not valid YAML: %s", slip);
    }
    if (!parser->context) {
        return FAIL_AT(builder->error, &place, "not valid YAML: %s", parser->problem);
    }
    return FAIL_AT(builder->error, &place, "not valid YAML: %s %s that starts on line %u",
                   parser->problem, parser->context, line_of(parser->context_mark));
}

static throng_status next_event(tree_builder *builder) {
    yaml_event_delete(&builder->event);
    return yaml_parser_parse(&builder->parser, &builder->event) ? THRONG_OK : fail_syntax(builder);
}

static throng_status new_node(tree_builder *builder, unsigned depth, node **out) {
    node fresh = {.source = builder->source, .line = line_of(builder->event.start_mark)};
    if (depth > MAX_NESTING) {
        return FAIL_AT(builder->error, &fresh, "nested deeper than the limit of %d", MAX_NESTING);
    }
    if (++builder->values > MAX_VALUES) {
        return FAIL_AT(builder->error, &fresh,
                       "more values than the limit of %d, counting all that aliases repeat",
                       MAX_VALUES);
    }
    shortage why;
    if (builder->values % VALUES_BETWEEN_LOOKS == 0 &&
        memory_is_short(written_bytes(2 * sizeof fresh * VALUES_BETWEEN_LOOKS), &why)) {
        return FAIL_AT(builder->error, &fresh, "too large: reading on needs a further %s",
                       why.text);
    }
    *out = arena_copy(builder->storage, &fresh, 1, sizeof fresh);
    return *out ? THRONG_OK : fail_memory(builder->error);
}

/* Copies share their text, but each is read, saved and digested by itself. */
static throng_status count_repeated(tree_builder *builder, const char *text) {
    builder->repeated_bytes += text ? strlen(text) : 0;
    if (builder->repeated_bytes > MAX_TEXT_BYTES) {
        node place = {.source = builder->source, .line = line_of(builder->event.start_mark)};
        return FAIL_AT(builder->error, &place, "aliases repeat more text than the limit of %zu MiB",
                       MAX_TEXT_BYTES / MEBIBYTE);
    }
    return THRONG_OK;
}

/* An alias becomes a copy, so that an override of one use leaves the others alone. */
static throng_status copy_node(tree_builder *builder, const node *original, unsigned depth,
                               node *copy) {
    TRY(count_repeated(builder, original->key));
    TRY(count_repeated(builder, original->text));
    copy->kind = original->kind;
    copy->text = original->text;
    node **link = &copy->first;
    for (const node *child = original->first; child; child = child->next) {
        TRY(new_node(builder, depth + 1, link));
        **link =
            (node){.parent = copy, .key = child->key, .source = child->source, .line = child->line};
        TRY(copy_node(builder, child, depth + 1, *link));
        link = &(*link)->next;
    }
    return THRONG_OK;
}

static throng_status expand_alias(tree_builder *builder, unsigned depth, node *out) {
    const char *anchor = (const char *)builder->event.data.alias.anchor;
    const node *original = name_index_get(&builder->anchors, anchor);
    if (!original) {
        return FAIL_AT(builder->error, out, "no complete value above has the anchor &%.80s",
                       anchor);
    }
    return copy_node(builder, original, depth, out);
}

static throng_status copy_scalar(tree_builder *builder, const char **text) {
    const char *value = (const char *)builder->event.data.scalar.value;
    size_t length = builder->event.data.scalar.length;
    if (memchr(value, '\0', length)) {
        return fail_on_line(builder, line_of(builder->event.start_mark),
                            "text cannot hold the character \\0");
    }
    *text = arena_copy_text(builder->storage, value, length);
    return *text ? THRONG_OK : fail_memory(builder->error);
}

static throng_status build_scalar(tree_builder *builder, node *out) {
    const char *value = (const char *)builder->event.data.scalar.value;
    if (builder->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        (!*value || strcmp(value, "~") == 0 || strcasecmp(value, "null") == 0)) {
        return THRONG_OK;
    }
    out->kind = NODE_TEXT;
    return copy_scalar(builder, &out->text);
}

/* Moves into `map` the entries of `donor` whose keys it lacks. */
static throng_status merge_map(tree_builder *builder, node *map, node *donor) {
    if (donor->kind != NODE_MAP || node_count(map) + node_count(donor) > MAX_MERGED_KEYS) {
        node place = {.source = builder->source, .line = donor->line};
        return FAIL_AT(builder->error, &place, "<< expects maps, with at most %d keys in all",
                       MAX_MERGED_KEYS);
    }
    node **link = &map->first;
    while (*link) {
        link = &(*link)->next;
    }
    for (const node *entry = donor->first; entry; entry = entry->next) {
        if (node_get(donor, entry->key) != entry) {
            return fail_on_line(builder, entry->line, "duplicate key in a map that << joins");
        }
        if (node_get(map, entry->key)) {
            continue;
        }
        node *copy = NULL;
        TRY(new_node(builder, 0, &copy));
        TRY(copy_node(builder, entry, 0, copy));
        copy->parent = map;
        copy->key = entry->key;
        copy->line = entry->line;
        *link = copy;
        link = &copy->next;
    }
    return THRONG_OK;
}

static throng_status apply_merge_key(tree_builder *builder, node *map) {
    node **link = &map->first;
    while (*link && strcmp((*link)->key, "<<") != 0) {
        link = &(*link)->next;
    }
    node *merged = *link;
    if (!merged) {
        return THRONG_OK;
    }
    *link = merged->next;
    if (merged->kind != NODE_LIST) {
        return merge_map(builder, map, merged);
    }
    for (node *donor = merged->first; donor; donor = donor->next) {
        TRY(merge_map(builder, map, donor));
    }
    return THRONG_OK;
}

static throng_status build_value(tree_builder *builder, unsigned depth, node **out);

static throng_status build_children(tree_builder *builder, unsigned depth, node *parent) {
    for (node **link = &parent->first;; link = &(*link)->next) {
        TRY(next_event(builder));
        yaml_event_type_t type = builder->event.type;
        if (type == YAML_SEQUENCE_END_EVENT) {
            return THRONG_OK;
        }
        if (type == YAML_MAPPING_END_EVENT) {
            return apply_merge_key(builder, parent);
        }
        uint32_t line = line_of(builder->event.start_mark);
        const char *key = NULL;
        if (parent->kind == NODE_MAP) {
            if (type != YAML_SCALAR_EVENT) {
                return fail_on_line(builder, line, "expected a word as the key");
            }
            TRY(copy_scalar(builder, &key));
            TRY(next_event(builder));
        }
        TRY(build_value(builder, depth + 1, link));
        (*link)->parent = parent;
        (*link)->key = key;
        (*link)->line = line;
    }
}

static const char *anchor_of(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    default:
        return (const char *)event->data.mapping_start.anchor;
    }
}

/* Builds the value that starts with the present event. */
static throng_status build_value(tree_builder *builder, unsigned depth, node **out) {
    TRY(new_node(builder, depth, out));
    yaml_event_type_t type = builder->event.type;
    if (type == YAML_ALIAS_EVENT) {
        return expand_alias(builder, depth, *out);
    }
    builder->depths += depth;
    if (builder->depths > MAX_DEPTHS) {
        return FAIL_AT(builder->error, *out,
                       "so many values are nested so deep that their levels add up to more than "
                       "the limit of %d",
                       MAX_DEPTHS);
    }
    const char *anchor = anchor_of(&builder->event);
    if (anchor && builder->anchors.count >= MAX_ANCHORS) {
        return FAIL_AT(builder->error, *out, "more anchors than the limit of %d", MAX_ANCHORS);
    }
    if (anchor) {
        anchor = arena_copy_text(builder->storage, anchor, strlen(anchor));
        if (!anchor) {
            return fail_memory(builder->error);
        }
    }
    if (type == YAML_SCALAR_EVENT) {
        TRY(build_scalar(builder, *out));
    } else {
        (*out)->kind = type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
        TRY(build_children(builder, depth, *out));
    }
    if (anchor && !name_index_set(&builder->anchors, builder->storage, anchor, *out)) {
        return fail_memory(builder->error);
    }
    return THRONG_OK;
}

/* Empty documents, as a stray "---" leaves, do not count. */
static throng_status build_document(tree_builder *builder, node **root) {
    TRY(new_node(builder, 0, root));
    do {
        TRY(next_event(builder));
        if (builder->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        node *document = NULL;
        TRY(next_event(builder));
        TRY(build_value(builder, 0, &document));
        if ((*root)->kind == NODE_EMPTY) {
            *root = document;
        } else if (document->kind != NODE_EMPTY) {
            return fail_on_line(builder, document->line, "expected only one YAML document");
        }
    } while (builder->event.type != YAML_STREAM_END_EVENT);
    return THRONG_OK;
}

/* The code in an escape such as \uD83D, or 0 if `at` is none. */
static unsigned long escaped_code(const char *at) {
    char digits[5] = "";
    if (strncmp(at, "\\u", 2) == 0 && strnlen(at + 2, 4) == 4) {
        memcpy(digits, at + 2, 4);
    }
    return strspn(digits, DECIMAL_DIGITS "abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) : 0;
}

/* JSON escapes a character above U+FFFF as a pair of surrogates, which libyaml refuses. Gives the
 * text with YAML's escape in their place, or NULL if memory has run out. */
static const char *join_surrogates(const char *text, arena *storage) {
    if (text[strspn(text, " \n")] != '{' || !(strstr(text, "\\ud8") || strstr(text, "\\uD8"))) {
        return text;
    }
    const size_t escape = strlen("\\uD83D");
    char *joined = arena_allocate(storage, strlen(text) + 1, 1);
    for (char *to = joined; joined && *text;) {
        unsigned long high = escaped_code(text) - 0xD800;
        unsigned long low = (high < 0x400 ? escaped_code(text + escape) : 0) - 0xDC00;
        if (low < 0x400) {
            to += snprintf(to, 2 * escape, "\\U%08lX", 0x10000 + (high << 10 | low));
            text += 2 * escape;
            continue;
        }
        if (text[0] == '\\' && text[1]) {
            *to++ = *text++;
        }
        *to++ = *text++;
    }
    return joined;
}

/* To libyaml, a line also ends at U+0085, U+2028 and U+2029. */
static bool starts_line(const char *text, const char *at) {
    static const char *const breaks[] = {"\n", "\r", "\xC2\x85", "\u2028", "\u2029"};
    for (size_t k = 0; k < sizeof breaks / sizeof *breaks; k++) {
        size_t length = strlen(breaks[k]);
        if ((size_t)(at - text) >= length && memcmp(at - length, breaks[k], length) == 0) {
            return true;
        }
    }
    return at == text;
}

/* libyaml compares each %TAG directive with all before it. */
static throng_status check_directives(const tree_builder *builder) {
    int count = 0;
    for (const char *at = strstr(builder->text, "%TAG"); at; at = strstr(at + 1, "%TAG")) {
        count += starts_line(builder->text, at);
        if (count > MAX_DIRECTIVES) {
            node place = {.source = builder->source, .line = text_line_at(builder->text, at)};
            return FAIL_AT(builder->error, &place, "more %%TAG directives than the limit of %d",
                           MAX_DIRECTIVES);
        }
    }
    return THRONG_OK;
}

throng_status tree_parse(const char *text, const tree_source *source, arena *storage, node **root,
                         throng_error *error) {
    text = join_surrogates(text, storage);
    tree_builder builder = {.text = text, .source = source, .storage = storage, .error = error};
    if (!text || !yaml_parser_initialize(&builder.parser)) {
        return fail_memory(error);
    }
    yaml_parser_set_encoding(&builder.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&builder.parser, (const unsigned char *)text, strlen(text));
    throng_status status = check_directives(&builder);
    if (status == THRONG_OK) {
        status = build_document(&builder, root);
    }
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.parser);
    return status;
}

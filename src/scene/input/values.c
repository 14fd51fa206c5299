#include "scene/input/values.h"

#include "scene/scene_limits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const number_range any_number = {-MAX_MAGNITUDE, MAX_MAGNITUDE, "a number from -1e9 to 1e9"};
const number_range positive_number = {MIN_POSITIVE, MAX_MAGNITUDE,
                                      "a positive number, from 1e-9 to 1e9"};
const number_range size_number = {0, MAX_MAGNITUDE, "a number from 0 to 1e9"};
const number_range size_or_infinity = {0, INFINITY, "a number from 0 to 1e9, or .inf"};

bool range_holds(const number_range *range, double number) {
    return number >= range->low && number <= range->high;
}

void expectation_error(throng_error *error, const node *at, const char *expected) {
    if (at->kind == NODE_TEXT) {
        node_error(error, at, "expected %s, found \"%s\"", expected, excerpt_of(at->text).text);
    } else if (at->kind == NODE_LIST) {
        node_error(error, at, "expected %s, found a list of %zu", expected, node_count(at));
    } else {
        node_error(error, at, "expected %s, found %s", expected,
                   at->kind == NODE_MAP ? "a map" : "nothing");
    }
}

static name_hint hint_among(const char *written, const char *const *names) {
    name_hint hint = {.written = written};
    for (; *names; names++) {
        hint_offer(&hint, *names);
    }
    return hint;
}

/* What made a key out of something that was meant otherwise, or NULL. */
static const char *slip_in_key(const node *entry) {
    if (strstr(entry->key, NO_BREAK_SPACE)) {
        return "; replace the no-break space by a plain one";
    }
    if (strncmp(entry->key, "//", 2) == 0) {
        return "; a comment starts with #";
    }
    if (entry->kind != NODE_EMPTY) {
        return NULL;
    }
    if (strspn(entry->key, DECIMAL_DIGITS) > 0) {
        return "; a comma ends a value, so write numbers with a decimal point and WKT in quotes";
    }
    return strchr(entry->key, ':') ? "; put a space after the colon" : NULL;
}

static throng_status check_key(const node *entry, const char *const *keys, throng_error *error) {
    const char *const *known = keys;
    while (*known && !same_key(entry->key, *known)) {
        known++;
    }
    if (!*known) {
        name_hint hint = hint_among(entry->key, keys);
        const char *slip = slip_in_key(entry);
        return FAIL_AT(error, entry, "unknown key%s", slip ? slip : hint_text(&hint));
    }
    const node *first = node_get(entry->parent, entry->key);
    if (first != entry) {
        return FAIL_AT(error, entry, "duplicate key, given first on line %u", first->line);
    }
    return THRONG_OK;
}

throng_status check_keys(const node *map, const char *const *keys, throng_error *error) {
    if (!map || map->kind == NODE_EMPTY) {
        return THRONG_OK;
    }
    if (map->kind != NODE_MAP) {
        name_hint all = hint_among("", keys);
        (void)snprintf(all.text, sizeof all.text, "a map with keys among %s", all.list);
        return FAIL_EXPECTED(error, map, all.text);
    }
    for (const node *entry = map->first; entry; entry = entry->next) {
        TRY(check_key(entry, keys, error));
    }
    return THRONG_OK;
}

throng_status require_keys(const node *map, const char *const *keys, throng_error *error) {
    for (; *keys; keys++) {
        if (!node_get(map, *keys)) {
            return FAIL_AT(error, map, "expected the key \"%s\", which is missing", *keys);
        }
    }
    return THRONG_OK;
}

throng_status check_list(const node *at, const char *expected, throng_error *error) {
    if (at && at->kind != NODE_LIST && at->kind != NODE_EMPTY) {
        return FAIL_EXPECTED(error, at, expected);
    }
    return THRONG_OK;
}

static bool is_one_of(const char *text, const char *const *words) {
    for (; text && *words; words++) {
        if (strcasecmp(text, *words) == 0) {
            return true;
        }
    }
    return false;
}

throng_status read_number(const node *at, const number_range *range, double *number,
                          throng_error *error) {
    if (!at) {
        return THRONG_OK;
    }
    double value = INFINITY;
    bool is_number = at->text && text_to_number(at->text, &value);
    if (!(is_number || is_one_of(at->text, NAMES(".inf", "+.inf", "inf", "infinity"))) ||
        !range_holds(range, value)) {
        return FAIL_EXPECTED(error, at, range->text);
    }
    /* Only a range that is open above gets here with more, and then more means no limit. */
    *number = value > MAX_MAGNITUDE ? INFINITY : value;
    return THRONG_OK;
}

throng_status read_whole(const node *at, uint64_t low, uint64_t high, uint64_t *number,
                         throng_error *error) {
    if (at && !(at->text && text_to_whole(at->text, number) && *number >= low && *number <= high)) {
        char expected[128];
        bool is_grouped = at->text && (may_be_thousands(at->text) || strchr(at->text, ','));
        (void)snprintf(expected, sizeof expected,
                       "a whole number from %" PRIu64 " to %" PRIu64 "%s", low, high,
                       is_grouped ? ", with no decimals or thousands separator" : "");
        return FAIL_EXPECTED(error, at, expected);
    }
    return THRONG_OK;
}

throng_status read_switch(const node *at, bool *on, throng_error *error) {
    if (!at) {
        return THRONG_OK;
    }
    *on = is_one_of(at->text, NAMES("true", "yes", "on"));
    if (!*on && !is_one_of(at->text, NAMES("false", "no", "off"))) {
        return FAIL_EXPECTED(error, at, "true or false");
    }
    return THRONG_OK;
}

throng_status read_choice(const node *at, const char *const *choices, unsigned *index,
                          throng_error *error) {
    if (!at) {
        return THRONG_OK;
    }
    for (unsigned i = 0; at->text && choices[i]; i++) {
        if (strcmp(at->text, choices[i]) == 0) {
            *index = i;
            return THRONG_OK;
        }
    }
    name_hint hint = hint_among(at->text ? at->text : "", choices);
    if (!at->text) {
        return FAIL_AT(error, at, "expected one of %s", hint.list);
    }
    return FAIL_AT(error, at, "unknown value \"%s\"%s", excerpt_of(at->text).text,
                   hint_text(&hint));
}

throng_status read_vector(const node *at, uint32_t dims, double vector[3], throng_error *error) {
    if (!at) {
        return THRONG_OK;
    }
    if (at->kind != NODE_LIST || node_count(at) != dims) {
        return FAIL_EXPECTED(error, at,
                             dims == 2 ? "2 numbers [x, y], as dims is 2"
                                       : "3 numbers [x, y, z], as dims is 3");
    }
    for (const node *component = at->first; component; component = component->next) {
        TRY(read_number(component, &any_number, vector++, error));
    }
    return THRONG_OK;
}

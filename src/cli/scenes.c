/* throng scenes */
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/usage/suggestion.h"

#include <stdlib.h>
#include <string.h>

/* The comment on the scene's first line. Free it. */
static char *summary_of(const char *name) {
    const char *text = throng_builtin_scene_text(name);
    const char *start = text + strspn(text, "# ");
    size_t length = text[0] == '#' ? strcspn(start, "\r\n") : 0;
    return memcpy(allocate(length + 1, 1), start, length);
}

static void add_scene(cJSON *object, const char *name) {
    char *summary = summary_of(name);
    cJSON_AddStringToObject(object, "name", name);
    cJSON_AddStringToObject(object, "summary", summary);
    free(summary);
}

static void list_as_json(void) {
    cJSON *root = json_begin();
    cJSON *scenes = cJSON_AddArrayToObject(root, "scenes");
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        add_scene(json_append_object(scenes), throng_builtin_scene_name(i));
    }
    json_print(root);
}

static void list_as_text(void) {
    int width = 0;
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        int length = (int)strlen(throng_builtin_scene_name(i));
        width = length > width ? length : width;
    }
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        char *summary = summary_of(throng_builtin_scene_name(i));
        print("%-*s  %s\n", width, throng_builtin_scene_name(i), summary);
        free(summary);
    }
}

static exit_status refuse_name(const char *name) {
    suggestion guess = suggestion_for(name, strlen(name));
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        suggestion_offer(&guess, throng_builtin_scene_name(i));
    }
    if (guess.best) {
        return FAIL_WITH(STATUS_BAD_INPUT, "no built-in scene is called '%s'; did you mean '%s'?",
                         name, guess.best);
    }
    return FAIL_WITH(STATUS_BAD_INPUT, "no built-in scene is called '%s'; see 'throng scenes'",
                     name);
}

static exit_status show_scene(const char *name, bool as_json) {
    const char *text = throng_builtin_scene_text(name);
    if (!text) {
        return refuse_name(name);
    }
    if (as_json) {
        cJSON *root = json_begin();
        add_scene(root, name);
        cJSON_AddStringToObject(root, "text", text);
        json_print(root);
    } else {
        print("%s", text);
    }
    return STATUS_OK;
}

static exit_status scenes(const arguments *given) {
    bool as_json = option_given(given, &json_option);
    if (given->operand_count > 0) {
        return show_scene(given->operands[0], as_json);
    }
    if (as_json) {
        list_as_json();
    } else {
        list_as_text();
    }
    return STATUS_OK;
}

const command scenes_command = {
    .name = "scenes",
    .operands = "[NAME]",
    .most_operands = 1,
    .summary = "List the built-in scenes, or print one to start from",
    .options = (const option *const[]){&json_option, NULL},
    .run = scenes,
};

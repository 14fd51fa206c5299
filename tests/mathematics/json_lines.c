#include "mathematics/json_lines.h"

#include "support/testing.h"

#include <stdlib.h>

const cJSON *field(const cJSON *object, const char *name) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, name);
    assert_non_null(found);
    return found;
}

double number(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(field(object, name));
}

void for_each_json_line(const char *name, size_t count, line_visitor *visitor, void *context) {
    text_builder path = {0};
    append(&path, "%s/tests/vectors/%s", SOURCE_DIR, name);
    FILE *file = fopen(path.data, "r");
    free(path.data);
    assert_non_null(file);
    char *line = NULL;
    size_t room = 0;
    size_t lines = 0;
    for (; getline(&line, &room, file) > 0; lines++) {
        cJSON *json = cJSON_Parse(line);
        assert_non_null(json);
        visitor(json, context);
        cJSON_Delete(json);
    }
    free(line);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(lines, count);
}

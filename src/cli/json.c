#include "cli/json.h"

#include <inttypes.h>
#include <stdlib.h>

const option json_option = {.name = "json", .help = "Print one JSON object, and nothing else"};

static void *allocate_bytes(size_t size) {
    return allocate(size, 1);
}

cJSON *json_begin(void) {
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate_bytes, .free_fn = free});
    return cJSON_CreateObject();
}

void json_print(cJSON *root) {
    char *text = cJSON_PrintUnformatted(root);
    if (!text) {
        notice("the JSON would be longer than 2 GiB, which is the most that can be printed");
        exit(STATUS_FAILED);
    }
    restore_output();
    print_name(stdout, "", text);
    print("\n");
    divert_output();
    free(text);
    cJSON_Delete(root);
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_add_integer(cJSON *object, const char *key, uint64_t number) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    cJSON_AddRawToObject(object, key, digits);
}

number_text hash_text(uint64_t hash) {
    number_text result;
    (void)snprintf(result.text, sizeof result.text, "%016" PRIx64, hash);
    return result;
}
